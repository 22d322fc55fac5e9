"""Nested lists, as JSON, Python and NumPy print them. Parsed a row at a time to bound memory."""

import ast
import json
import re
import warnings
from collections.abc import Iterator

from .._board.position import MAX_SIDE, check_shape
from .._support.errors import BoardError
from .decoding import Note
from .tokens import Marks, Table, Token, token

STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
OPENING = re.compile(
    r"^[ \t]*+(?:\w++ *+= *+)?(?:[\w.]++\()?"  # as in `grid = np.array(`
    r"(?:(?P<outer>\[)\s*+(?=\[)"  # a list of rows
    r"|(?=\[ *+[-\d'\"].*+\n\s*+\[))",  # or rows printed one by one
    re.MULTILINE,
)
ROW = re.compile(rf"\[((?:[^\[\]\"']++|{STRING})*+)\]")
CELL = re.compile(rf"{STRING}|[^\s,\"']++|(?<=,)\s*+(?=,)")
BETWEEN_ROWS = re.compile(r"\s*+,?\s*+")
CLOSING = re.compile(r"(?:,[\s\w=.,'<>|()]*+|\))?;?\s*+")  # as in `, dtype=uint8)`


def opening_of(text: str) -> re.Match[str] | None:
    return OPENING.search(text, 0, 1 << 18)


def read_bracketed(text: str, opening: re.Match[str], marks: Marks, note: Note) -> Table:
    for number, line in enumerate(text[: opening.start()].split("\n"), 1):
        if "[" in line or "]" in line:
            raise BoardError(f"line {number} is not a row of the list below it")
        if line.strip():
            note(f"skipped line {number} as a title: {line.strip()!r:.60}")
    return Table(_rows(text, opening), _typed_token, marks, typed=True)


def _rows(text: str, opening: re.Match[str]) -> Iterator[tuple[int, list[str]]]:
    position, rows = opening.end(), 0
    line = text.count("\n", 0, position) + 1
    while row := ROW.match(text, position):
        cells = _cells(row[1])
        rows += 1
        check_shape(rows, max(min(len(cells), MAX_SIDE), 1))
        yield line, cells
        gap = BETWEEN_ROWS.match(text, row.end()) or row
        line, position = line + text.count("\n", position, gap.end()), gap.end()
    if text.startswith("...", position):
        raise BoardError(f"line {line}: NumPy left rows out when it printed this; use np.save")
    if text.startswith("[", position):
        raise BoardError(f"line {line}: expected a flat row; it is unclosed, or nested too deeply")
    if opening["outer"]:
        if not text.startswith("]", position):
            raise BoardError(f"line {line}: expected a row or a closing bracket")
        position += 1
    if not CLOSING.fullmatch(text, position):
        raise BoardError(f"line {line}: there is more after the board's last row")


def _cells(row: str) -> list[str]:
    if "'" in row or '"' in row:
        return CELL.findall(row)
    if "," in row:
        return row.rstrip().removesuffix(",").split(",", MAX_SIDE + 1)
    return row.split(None, MAX_SIDE + 1)


def _typed_token(text: str) -> Token:
    text = text.strip()
    if text in ("null", "None"):
        return token("")
    if text.startswith(("'", '"')):
        try:
            with warnings.catch_warnings(action="ignore"):  # about unknown escapes
                string = json.loads(text) if text[0] == '"' else ast.literal_eval(text)
        except (ValueError, SyntaxError):
            raise BoardError(f"{text!r} is not a valid string") from None
        return token(string, is_string=True)
    if text == "...":
        raise BoardError("NumPy left cells out when it printed this; use np.save")
    cell = token(text)
    if cell.number is None:
        raise BoardError(f"{text!r} is neither a number nor a quoted string")
    return cell
