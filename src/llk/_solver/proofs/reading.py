"""A proof's format, and its limits."""

import reprlib
from collections.abc import Mapping
from typing import Any

from ..._support.errors import BoardError

FORMAT, VERSION = "llk-proof", 1
MAX_LEMMAS, MAX_CONDITIONS = 500_000, 5_000_000

Cell = tuple[int, int]
Fact = tuple[Cell, Cell, bool]  # two cells in reading order, and whether they are paired
Lemma = frozenset[Fact]  # facts that no solution has all of


def fact(a: Cell, b: Cell, is_paired: bool) -> Fact:
    return (a, b, is_paired) if a < b else (b, a, is_paired)


def read_lemmas(proof: Any) -> list[Lemma]:
    fields = proof if isinstance(proof, Mapping) else {}
    name, version = fields.get("format"), fields.get("version")
    if not isinstance(name, str) or name != FORMAT or type(version) is not int or version < 1:
        raise BoardError(f'a proof is an object with "format": "{FORMAT}" and a version')
    if version > VERSION:
        raise BoardError(f"the proof is from a newer llk (format version {version}): upgrade")
    lemmas = proof.get("lemmas")
    if not isinstance(lemmas, list | tuple):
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
