"""A proof's format, and its limits."""

import itertools
import reprlib
from collections.abc import Mapping, Sequence
from typing import Any, TypeGuard

from ..._board.board import Cell
from ..._support.errors import BoardError
from ..._support.file_kinds import FORMAT_NAMES, NEWEST_VERSIONS, FileKind
from .scope import MAX_ACROSS, MAX_ALONG

FORMAT, VERSION = FORMAT_NAMES[FileKind.PROOF], NEWEST_VERSIONS[FileKind.PROOF]
MAX_LEMMAS, MAX_CONDITIONS = 500_000, 5_000_000
MAX_EDGES = 500_000
STATES = range(1 << MAX_ALONG)

Fact = tuple[Cell, Cell, bool]  # two cells in reading order, and whether they are paired
Lemma = frozenset[Fact]  # facts that no solution has all of
NodeRows = list[list[dict[int, int]]]  # by row and node: for each state, the node below


def fact(a: Cell, b: Cell, is_paired: bool) -> Fact:
    return (a, b, is_paired) if a < b else (b, a, is_paired)


def check_format(proof: object) -> Mapping[str, object]:
    fields = proof if isinstance(proof, Mapping) else {}
    name, version = fields.get("format"), fields.get("version")
    if not isinstance(name, str) or name != FORMAT or type(version) is not int or version < 1:
        raise BoardError(f'a proof is an object with "format": "{FORMAT}" and a version')
    if version > VERSION:
        raise BoardError(f"the proof is from a newer llk (format version {version}): upgrade")
    return fields


def read_part(cell: object) -> Cell:
    match cell:
        case [row, col] if type(row) is type(col) is int:
            return row, col
    raise BoardError(f'the proof\'s "part" is {reprlib.repr(cell)}, and not [row, col]')


def read_diagram(rows: object) -> NodeRows:
    if not _is_list(rows) or not all(map(_is_list, rows)) or not rows or not rows[0]:
        raise BoardError('the proof\'s "diagram" is not a list of rows that each list their nodes')
    if len(rows) > MAX_ACROSS:
        raise BoardError(f"the proof has more than the limit of {MAX_ACROSS} rows")
    edge_count = 0
    for node in itertools.chain.from_iterable(rows):
        if not _is_list(node):
            raise BoardError(f"the proof has {reprlib.repr(node)} for a node's list of edges")
        edge_count += len(node) or 1
        if edge_count > MAX_EDGES:
            raise BoardError(f"the proof has more than the limit of {MAX_EDGES:,} edges")
    counts_below = [len(nodes) for nodes in rows[1:]] + [1]
    return [
        [dict(_edge(row, edge, counts_below[row]) for edge in node) for node in nodes]
        for row, nodes in enumerate(rows)
    ]


def _is_list(value: object) -> TypeGuard[Sequence[Any]]:
    return isinstance(value, list | tuple)


def _edge(row: int, edge: object, nodes_below: int) -> tuple[int, int]:
    match edge:
        case [state, below] if type(state) is type(below) is int:
            if state in STATES and below in range(nodes_below):
                return state, below
    raise BoardError(f"row {row} of the diagram has {reprlib.repr(edge)} for [state, node below]")


def read_lemmas(lemmas: object) -> list[Lemma]:
    if not _is_list(lemmas):
        raise BoardError('the proof has no list of "lemmas"')
    if len(lemmas) > MAX_LEMMAS:
        raise BoardError(f"the proof has more than the limit of {MAX_LEMMAS:,} lemmas")
    sides = [_sides(number, lemma) for number, lemma in enumerate(lemmas)]
    if sum(len(paired) + len(apart) for paired, apart in sides) > MAX_CONDITIONS:
        raise BoardError(f"the proof has more than the limit of {MAX_CONDITIONS:,} conditions")
    return [_lemma(number, *both) for number, both in enumerate(sides)]


def _sides(number: int, lemma: Any) -> tuple[Any, Any]:
    match lemma:
        case {"paired": list() | tuple() as paired, "apart": list() | tuple() as apart}:
            return paired, apart
    raise BoardError(f'lemma {number} is not an object with the lists "paired" and "apart"')


def _lemma(number: int, paired: Any, apart: Any) -> Lemma:
    conditions = {}
    for is_paired, pairs in ((True, paired), (False, apart)):
        for pair in pairs:
            match pair:
                case [[r, c], [y, x]] if type(r) is type(c) is type(y) is type(x) is int:
                    found = fact((r, c), (y, x), is_paired)
                    conditions[found[:2]] = found
                case _:
                    shown = reprlib.repr(pair)
                    raise BoardError(f"lemma {number} has {shown} for [[row, col], [row, col]]")
    return frozenset(conditions.values())
