"""Reading a board in whichever format it turns out to be."""

import io
import os
import re
import sys
from collections.abc import Iterable
from typing import Any, BinaryIO

import numpy as np

from .._board.board import Board
from .._board.groups import checked_groups
from .._board.inside import tile_labels
from .._board.labels import wall_labels
from .._board.legend import Label
from .._board.position import MAX_CELLS, MAX_SIDE
from .._board.rules import Rules, rules_or_standard
from .._support.errors import BoardError
from .._support.files import FilePath, parse_json
from .block import read_block
from .bracketed import STRING, read_bracketed
from .decoding import MAX_LINES, NPY_MAGIC, Note, decode, read_bytes
from .decoration import saved_separator, undecorated
from .delimited import likeliest_separator, numbered_lines
from .labelling import to_board
from .tokens import Marks, token

OVERLONG_ROW = re.compile(rf'\[(?:(?:{STRING}|[^,\[\]"])*+,){{{MAX_SIDE}}}+')
OTHER_FILES = {
    r'\{.*"format":\s*"llk-game"': "a saved game: open it with `llk play` or llk.Game.load",
    r'\{.*"format":\s*"llk-levels"': "a level pack: open it with `llk play` or llk.load_levels",
    r'\{.*"format":\s*"llk-proof"': "a proof: check it with `llk verify` or llk.verify",
    r'\{\s*"status":\s*"(solved|unsolvable|unknown)"': "a solution, which holds no board",
    r'\[[\s\[]*\{\s*"[^"]*"\s*:[^\[]*\}': "a JSON list of objects, and a board needs rows",
    r"(<\?xml.{0,99}\s*)?<svg": "an SVG image, and a board needs rows of labels",
    r"<[?!][-\w]|<\w.*</\w+>|<\w.*/>": "XML or HTML, and a board needs plain rows of labels",
}


def load(
    path: FilePath,
    rules: Rules | None = None,
    *,
    empty: Label = None,
    wall: Label | Iterable[Label] = None,
    groups: Iterable[Iterable[Label]] = (),
    encoding: str | None = None,
) -> Board:
    """Read a board from text, CSV, JSON or .npy. Says on standard error what it skips."""
    name, rules = os.fsdecode(path), rules_or_standard(rules)
    walls = None if wall is None else [*map(str, wall_labels(wall))]
    texts = [[*map(str, group)] for group in checked_groups(groups)]
    marks = Marks(None if empty is None else str(empty), walls, texts)
    with open(name, "rb") as stream:
        return read(stream, name, rules, marks, encoding)


def read(file: BinaryIO, name: str, rules: Rules, marks: Marks, codec: str | None = None) -> Board:
    def note(message: str) -> None:
        print(f"llk: {name}: {message}", file=sys.stderr)

    try:
        board = parse(read_bytes(file), os.path.splitext(name)[1].lower(), marks, codec, note)
        labels = [*tile_labels(board).values()]
        return Board(board, rules, groups=[_labels(group, labels) for group in marks.groups])
    except BoardError as error:
        raise BoardError(f"{name}: {error}") from None


def parse(data: bytes, extension: str, marks: Marks, encoding: str | None, note: Note) -> Board:
    if data.startswith(NPY_MAGIC) or extension == ".npy":
        try:
            array = np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
        except Exception as error:  # NumPy lets through whatever its parser of Python raises
            raise BoardError(f"not a .npy file that is safe to load: {error!s:.99}") from None
        return Board(array, **_named_labels(marks, [""] if array.dtype.kind == "U" else []))
    text = decode(data, encoding, note)
    del data  # the text is as large again
    if not (separator := saved_separator(text)):
        for pattern, what in OTHER_FILES.items():
            if re.match(pattern, text[:4096].lstrip(), re.DOTALL):
                raise BoardError(f"this is {what}")
        text = undecorated(text, note)
        is_object = bool(re.match(r'\s*+\{\s*+"[^"\n]*+"\s*+:', text))
        if is_object and (board := _board_in_object(text, marks)) is not None:
            return board
        found = read_bracketed(text, is_object or extension == ".json", marks, note)
        if not isinstance(found, str):
            return to_board(found, True, marks, note)
        text = found
    if text.count("\n") > MAX_LINES:
        raise BoardError(f"there are too many rows: the limit is {MAX_SIDE:,}")
    lines = numbered_lines(text, saved := bool(separator))
    separator = separator or likeliest_separator(lines.values(), extension == ".csv")
    return to_board(read_block(lines, separator, saved, marks, note), False, marks, note)


def _labels(texts: Iterable[str], labels: list[Label]) -> list[Label]:
    """Those of `labels` that the texts name; or else labels of their sort."""
    known = {key: label for label in labels for key in token(str(label))}
    numeric = not any(isinstance(label, str) for label in labels)
    return [known.get(t.text, known.get(t.value, t.label(numeric))) for t in map(token, texts)]


def _named_labels(marks: Marks, labels: list[Label]) -> dict[str, Any]:
    named: dict[str, Any] = {} if marks.walls is None else {"wall": _labels(marks.walls, labels)}
    return named if marks.empty is None else named | {"empty": _labels([marks.empty], labels)[0]}


def _board_in_object(text: str, marks: Marks) -> Board | None:
    """The JSON form that holds any labels, and may name its own for empty and wall."""
    is_deep = text.count("[") + text.count("{") > MAX_LINES
    if is_deep or text.count(",") > MAX_CELLS + MAX_LINES or OVERLONG_ROW.search(text):
        raise BoardError("the JSON is too large, or nested too deeply, to be a board")
    fields = parse_json(text)
    if "grid" in fields and fields.keys() <= {"grid", "empty", "wall"}:
        return Board(**fields | _named_labels(marks, []))
    if fields.keys() & {"empty", "wall"}:
        raise BoardError('JSON that names "empty" or "wall" must have only "grid", its rows, too')
    return None
