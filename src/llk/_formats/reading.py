"""Reading a board in whichever format it turns out to be."""

import io
import os
import re
import sys
import warnings
from tokenize import TokenError
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from .._board.board import Board
from .._board.position import MAX_CELLS, MAX_SIDE, check_shape
from .._board.rules import Rules, rules_or_standard
from .._support.errors import BoardError
from .._support.files import FilePath, parse_json
from .bracketed import STRING, opening_of, read_bracketed
from .decoding import MAX_LINES, NPY_MAGIC, Note, decode, read_bytes
from .delimited import read_delimited
from .tokens import Marks, token

CODE_FENCE = re.compile(r"^```[a-z]* *$", re.MULTILINE)
JSON_OBJECT = re.compile(r'\s*+\{\s*+"')
OVERLONG_ROW = re.compile(rf'\[(?:(?:{STRING}|[^,\[\]"])*+,){{{MAX_SIDE}}}+')


def load(path: FilePath, rules: Rules | None = None) -> Board:
    """Read a board from text, CSV, JSON or .npy. Says on standard error what it skips."""
    name, rules = os.fsdecode(path), rules_or_standard(rules)
    with open(name, "rb") as stream:
        return read(stream, name, rules, Marks())


def read(stream: BinaryIO, name: str, rules: Rules, marks: Marks) -> Board:
    def note(message: str) -> None:
        print(f"llk: {name}: {message}", file=sys.stderr)

    try:
        return parse(read_bytes(stream), os.path.splitext(name)[1].lower(), rules, marks, note)
    except BoardError as error:
        raise BoardError(f"{name}: {error}") from None


def parse(data: bytearray, extension: str, rules: Rules, marks: Marks, note: Note) -> Board:
    if data.startswith(NPY_MAGIC):
        array = _npy_array(data)
        return Board(array, rules, **_named_labels(marks, strings=array.dtype.kind == "U"))
    if extension == ".npy":
        raise BoardError("it does not begin as a .npy file does")
    text = decode(data, note)
    data.clear()  # the text is as large again
    if "```" in text:
        text, fences = CODE_FENCE.subn("", text)
        if fences:
            note("skipped the Markdown fence around the board")
    if JSON_OBJECT.match(text):
        return _board_in_object(text, rules, marks)
    if opening := opening_of(text):
        return read_bracketed(text, opening, marks, note).to_board(rules, note)
    if extension == ".json" or re.match(r"\s*+\[[-\d\s,.]*+\]?\s*+\Z", text):
        raise BoardError("line 1: expected a list of rows, such as [[1, 2], [2, 1]]")
    return read_delimited(text, extension == ".csv", marks, note).to_board(rules, note)


def _named_labels(marks: Marks, *, strings: bool) -> dict[str, Any]:
    def label(text: str) -> str | int:
        number = token(text).number
        return text if strings or number is None else int(number)

    labels: dict[str, Any] = {} if marks.empty is None else {"empty": label(marks.empty)}
    return labels if marks.walls is None else labels | {"wall": [*map(label, marks.walls)]}


def _npy_array(data: bytearray) -> NDArray[Any]:
    """Read by hand, so that the header is checked before anything is allocated for it."""
    head = io.BytesIO(data[: 1 << 16])
    try:
        with warnings.catch_warnings(action="ignore"):
            if np.lib.format.read_magic(head) == (1, 0):
                shape, by_columns, dtype = np.lib.format.read_array_header_1_0(head)
            else:
                shape, by_columns, dtype = np.lib.format.read_array_header_2_0(head)
    except (
        ValueError,
        TypeError,
        LookupError,
        SyntaxError,
        TokenError,
        RecursionError,
        MemoryError,
    ):
        raise BoardError("its .npy header is damaged") from None
    if dtype.hasobject:
        raise BoardError("it holds pickled objects, which are not safe to load")
    if len(shape) != 2 or dtype.shape or not dtype.itemsize:
        raise BoardError(f"a board is a 2-D array of labels, and this is {shape} of {dtype}")
    check_shape(*shape)
    if len(data) - head.tell() < shape[0] * shape[1] * dtype.itemsize:
        raise BoardError("it is shorter than its header says")
    cells = np.frombuffer(data, dtype, shape[0] * shape[1], head.tell())
    return cells.reshape(shape, order="F" if by_columns else "C")


def _board_in_object(text: str, rules: Rules, marks: Marks) -> Board:
    """The JSON form that names its own empty and wall labels."""
    if re.match(r'\s*+\{\s*+"format":\s*+"llk-game"', text):
        raise BoardError("this is a saved game: open it with `llk play` or llk.Game.load")
    if (
        text.count("[") + text.count("{") > MAX_LINES
        or text.count(",") > MAX_CELLS + MAX_LINES
        or OVERLONG_ROW.search(text)
    ):
        raise BoardError("the JSON is too large, or nested too deeply, to be a board")
    fields = parse_json(text)
    if "grid" not in fields or not fields.keys() <= {"grid", "empty", "wall"}:
        raise BoardError('expected a list of rows, or an object of "grid", "empty" and "wall"')
    return Board(rules=rules, **fields | _named_labels(marks, strings=False))
