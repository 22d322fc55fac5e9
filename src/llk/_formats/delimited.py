"""Grids with a line a row: cells between separators, or one character each."""

import csv
import re
from collections.abc import Callable, Iterator

from .._board.position import MAX_SIDE, check_shape
from .._support.errors import BoardError
from .decoding import MAX_LINES, Note
from .margins import drop_header_and_index, drop_titles
from .tokens import Marks, Table, Token, token

FULL_WIDTH = str.maketrans("，；", ",;")
# With the accents, variation selectors and joined emoji that belong to it.
CHARACTER = re.compile(r".(?:[\u0300-\u036f\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff]|\u200d.)*")
# A spreadsheet would take these for a formula, a number or a date, but for an apostrophe.
NEEDS_APOSTROPHE = re.compile(r"[-=+@'\d]")


def read_delimited(text: str, is_csv: bool, marks: Marks, note: Note) -> Table:
    if text.count("\n") > MAX_LINES:
        raise BoardError(f"there are too many rows: the limit is {MAX_SIDE:,}")
    lines = text.split("\n")
    written = [line for line in lines if line and not line.isspace()]
    if not written:
        raise BoardError("there is no board in it")
    separator = _separator(written, is_csv)
    split = _splitter(separator)
    # Refuse a board that is too large before parsing it. The slack is for margins.
    middle = written[len(written) // 2]
    rough_width = len(middle.strip()) if separator == "" else len(split(middle))
    if len(written) > 20 and rough_width > 1:
        _check_rough_shape(len(written), rough_width)

    interpret = _spreadsheet_token if separator.strip(" ") else token
    table = Table(_rows(lines, separator, split), interpret, marks)
    drop_titles(table, lines, separator == "", note)
    for above, below in zip(table.rows, table.rows[1:], strict=False):
        if below.line > above.line + 1:
            raise BoardError(
                f"line {above.line + 1} is blank, inside the board: "
                "delete it, or write a 0 for each cell of an empty row"
            )
    if separator:
        drop_header_and_index(table, note)
        _note_blank_edges(table, note)
    return table


def _note_blank_edges(table: Table, note: Note) -> None:
    """Spreadsheets pad their exports, but an empty row or column changes what can be linked."""
    blank = [index for index, cell in enumerate(table.tokens) if not cell.text]
    for line, cells in {row.line: row.cells for row in (table.rows[0], table.rows[-1])}.items():
        if all(cell in blank for cell in cells):
            note(f"line {line} has only blank cells, and is read as an empty row")
    if all(row.cells[-1] in blank for row in table.rows):
        note("every line ends with a blank cell, which is read as an empty column")


def _check_rough_shape(rows: int, cols: int) -> None:
    try:
        check_shape(rows - 20, cols - 1)
    except BoardError:
        check_shape(rows, cols)


def _separator(written: list[str], is_csv: bool) -> str:
    """A space stands for any white space, and nothing for one character a cell."""
    sample = [re.sub('"[^"]*"', "x", line[:4096]).translate(FULL_WIDTH) for line in written[-9:]]

    def is_usual(found: list[bool]) -> bool:
        # The last line is a row and the first few may be titles, so it has the most say.
        return sum(found[-3:]) * 2 + found[-1] > len(found[-3:])

    for separator in "\t;,":
        # A tab beside a comma, or ending lines of spaced cells, is only white space.
        cores = [_without_idle_tabs(line) for line in sample] if separator == "\t" else sample
        if is_usual([separator in line for line in cores]):
            return separator
    if is_usual([len(line.split()) > 1 for line in sample]):
        return " "
    return "," if is_csv or written[-1].startswith('"') else ""


def _without_idle_tabs(line: str) -> str:
    if re.search(r"[,;]", line) and not re.search(r"[^,;\s] *\t\s*[^,;\s]", line):
        return ""
    return line.strip() if len(line.split()) > 1 and "\t" not in line.strip() else line


def _splitter(separator: str) -> Callable[[str], list[str]]:
    def characters(line: str) -> list[str]:
        line = line.strip()[: 16 * MAX_SIDE]
        return list(line) if line.isascii() else CHARACTER.findall(line)

    def words(line: str) -> list[str]:
        return line.split(None, MAX_SIDE + 1)

    def fields(line: str) -> list[str]:
        if '"' not in line:
            return line.translate(FULL_WIDTH).split(separator, MAX_SIDE + 1)
        pieces = line.split('"')
        pieces[::2] = [piece.translate(FULL_WIDTH) for piece in pieces[::2]]
        reader = csv.reader(['"'.join(pieces)], delimiter=separator, skipinitialspace=True)
        try:
            return next(reader)
        except csv.Error:
            return [line]

    return {"": characters, " ": words}.get(separator, fields)


def _rows(
    lines: list[str], separator: str, split: Callable[[str], list[str]]
) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines, 1):
        if (line and not line.isspace()) or (separator == "\t" and "\t" in line):
            yield number, split(line)


def _spreadsheet_token(text: str) -> Token:
    text = text.strip()
    if text.startswith("'") and NEEDS_APOSTROPHE.match(text, 1):
        return token(text[1:], is_string=True)
    return token(text)
