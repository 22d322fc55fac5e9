"""A board in brackets: source code, or a list or an array as a program prints it."""

import ast
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any, NamedTuple

from .._support.errors import BoardError
from . import margins
from .cells import CellValue, Marks, Spelling, read_item, read_word
from .decoding import line_at, lines_at
from .grids import read_as_it_stands
from .header import check_no_setting_in
from .options import Note, ReadOptions, quoted
from .separators import CHARACTERS, LONGEST_LINE, MOST_LINES, TextLine, commonest_separator, split
from .transcript import Transcript

ROWS_ARE_NEEDED = "this JSON or list is flat; rows are needed, as in [[1, 2], [2, 1]]"

HIDDEN_STRING = re.compile(r"\0(\d+)s")  # stands for the string of that number; no text has a NUL
STRING_OR_COMMENT = re.compile(
    r"""(?P<string>"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|(?<!\w)'[^'\\\n]*(?:\\.[^'\\\n]*)*'?)"""
    r"|//.*|/\*(?s:.*?)(?:\*/|\Z)|(?<!\S)(?:#|--)(?![ \t]*[,\])}]).*"
)
NUMPY_SCALAR = re.compile(r"\bnp\.(?:u?int|float|str_)\d*\(([^()]{1,40})\)")
INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")

# What may stand before a row or after it, within a list of rows: `new int[]`, `vec!`, `array(`.
_MAKER = r"(?:new \w+\[\] ?|[\w.]{1,20}[!(]?)?"
_DTYPE = r"(?:(?:, dtype=[^()]{1,20})?\))?"
LIST_OPENING = re.compile(rf"[\[({{]\s*{_MAKER}\Z")
BETWEEN_ROWS = re.compile(rf"{_DTYPE}[\s,;]*{_MAKER}")
LIST_CLOSING = re.compile(r"(?:, dtype=[^()]{1,20}\)|\)(?=[\s,]*\]))?[\s,;]*[\])}]")
NEARBY = 4096  # characters, within which a list's opening bracket lies before its first row

LITERAL = r"(?:\0\d+s|[-+]?\.?\d[\w.+-]*|True|False|None|nan|\.\.\.)"
NOT_A_LITERAL = re.compile(rf"(?<![^\s,;])(?!{LITERAL}(?![^\s,;]))[^\s,;]")
STRAY_ROW = re.compile(rf"^\W*[\[({{]\s*{LITERAL}[\s,\])}}]|[\[{{]\s*{LITERAL}\s*,")
ROW_OF_FLAT_LIST = re.compile(r"[^\s;][^\n;]*")
PRINTED_START = re.compile(r"\s*(?:array\()?")
TYPE_SUFFIX = re.compile(r"(?<=[\d.])[uUlLf]{1,3}\Z")  # as in 7u
HEXADECIMAL = re.compile(r"0[xX][\da-fA-F]{1,32}")
BARE_LABEL = re.compile(r"[\w.]+|#")
CONSTANTS = {
    **dict.fromkeys(["null", "None", "nil", "NULL", "nullptr", "undefined"]),
    **dict.fromkeys(["true", "True", "TRUE", "np.True_"], 1),
    **dict.fromkeys(["false", "False", "FALSE", "np.False_"], 0),
}


class ListInText(NamedTuple):
    """Where a list stands in the code, and where each of its rows does, without the brackets."""

    start: int
    end: int
    rows: Sequence[tuple[int, int]]
    is_printed: bool = False  # by Python or NumPy, whose -1 is llk's
    has_string_rows: bool = False  # as in ["AB", "BA"]


class SourceCode:
    """Text in which comments are blanked and strings are numbered, so that brackets are syntax."""

    def __init__(self, text: str) -> None:
        self._strings: dict[str, int] = {}
        self.code = NUMPY_SCALAR.sub(r"\1", STRING_OR_COMMENT.sub(self._hidden, text))
        self._literals = list(self._strings)

    def _hidden(self, found: re.Match[str]) -> str:
        string = found["string"]
        if string is None:
            return "\n" * found[0].count("\n")
        if len(string) < 2 or string[0] != string[-1]:
            return string
        return f"\0{self._strings.setdefault(string, len(self._strings))}s"

    def items(self, row: tuple[int, int]) -> list[str]:
        text = self.code[row[0] : row[1]].strip().removesuffix(",")
        return text.split(",") if "," in text else text.split()

    def value(self, item: str) -> CellValue | None:
        """Return what an item spells. It raises ValueError if that is no label."""
        item = item.strip()
        if string := HIDDEN_STRING.fullmatch(item):
            return _unquoted(self._literals[int(string[1])])
        if item in CONSTANTS:
            return CONSTANTS[item]
        if HEXADECIMAL.fullmatch(item):
            return int(item, 16)
        if (number := read_word(TYPE_SUFFIX.sub("", item))).is_number:
            return number.value
        if BARE_LABEL.fullmatch(item):
            return item
        raise ValueError(item)


def _unquoted(literal: str) -> str:
    if "\\" not in literal:
        return literal[1:-1]
    try:
        with warnings.catch_warnings(action="ignore"):  # about unknown escapes
            return str(json.loads(literal) if literal[0] == '"' else ast.literal_eval(literal))
    except SyntaxError:
        raise ValueError(literal) from None


def read_list(text: str, options: ReadOptions, note: Note) -> Transcript | None:
    """Read the list of rows in the text, if it has one."""
    if not any(bracket in text for bracket in "[({"):
        return None
    source = SourceCode(text)
    brackets = _innermost_brackets(source.code)
    for form in (_nested_lists, _rows_on_lines, _flat_lists):
        if lists := [*islice(form(source.code, brackets), 2)]:
            break
    else:
        return None
    if len(lists) > 1:
        raise margins.two_boards(*lines_at(source.code, [lists[0].start, lists[1].start]))
    found = _transcript(source, lists[0], options.marks)
    check_no_setting_in(text if ":" in text or "=" in text else "", 1, options)
    margins.skip(_lines_round(lists[0], source.code, text, found), options, note)
    return found


def _innermost_brackets(code: str) -> list[re.Match[str]]:
    """Return the brackets that hold something, but no other brackets."""
    brackets: list[re.Match[str]] = []
    for found in INNERMOST.finditer(code):
        if len(brackets) == MOST_LINES or found.end() - found.start() > LONGEST_LINE:
            return []  # these are no board's rows
        if found[1].strip():
            brackets.append(found)
    return brackets


def _nested_lists(code: str, brackets: Sequence[re.Match[str]]) -> Iterator[ListInText]:
    """Rows in brackets, within brackets: `[[1, 2], [2, 1]]`, `{{1, 2}, {2, 1}}`."""
    for run in _runs(code, brackets):
        opening = LIST_OPENING.search(code, max(0, run[0].start() - NEARBY), run[0].start())
        closing = LIST_CLOSING.match(code, run[-1].end())
        is_one_value = len(run) == 1 and len(re.split(r"[\s,]+", run[0][1].strip(), maxsplit=1)) < 2
        if opening and closing and (not is_one_value or opening[0] == "["):
            line_start = code.rfind("\n", 0, opening.start()) + 1
            stands_alone = PRINTED_START.fullmatch(code, line_start, opening.start())
            is_printed = bool(stands_alone) and opening[0][0] == "["
            rows = [row.span(1) for row in run]
            yield ListInText(opening.start(), closing.end(), rows, is_printed)


def _runs(code: str, brackets: Sequence[re.Match[str]]) -> list[list[re.Match[str]]]:
    """Group the brackets that follow each other as the rows of one list do."""
    runs = [[first] for first in brackets[:1]]
    for before, row in pairwise(brackets):
        if before[0][0] == row[0][0] and BETWEEN_ROWS.fullmatch(code, before.end(), row.start()):
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs


def _rows_on_lines(code: str, brackets: Sequence[re.Match[str]]) -> Iterator[ListInText]:
    """A row in brackets on each line, with nothing round them all."""
    rows = [row for row in brackets if _starts_a_line(code, row) and _holds_items(row[1])]
    for run in _runs(code, rows):
        if len(run) > 1:
            margins.check_is_one_board(lines_at(code, [row.start() for row in run]))
            yield ListInText(run[0].start(), run[-1].end(), [row.span(1) for row in run])


def _starts_a_line(code: str, row: re.Match[str]) -> bool:
    before = code[max(0, row.start() - NEARBY) : row.start()].rstrip(" \t")
    return before[-1:] in ("", "\n")


def _holds_items(text: str) -> bool:
    """Unlike `[Level 1]`, a row has commas between its items, or only literals."""
    return "," in text or (len(text.split(None, 1)) > 1 and not NOT_A_LITERAL.search(text))


def _flat_lists(code: str, brackets: Sequence[re.Match[str]]) -> Iterator[ListInText]:
    """One pair of brackets, with a row to a line, to a semicolon as in MATLAB, or to a string."""
    for found in brackets:
        are_strings = _has_string_a_row(found[1])
        row = HIDDEN_STRING if are_strings else ROW_OF_FLAT_LIST
        rows = [each.span() for each in row.finditer(code, *found.span(1))]
        if len(rows) > 1 and (are_strings or _holds_items(code[slice(*rows[0])])):
            yield ListInText(*found.span(), rows, has_string_rows=are_strings)


def _has_string_a_row(text: str) -> bool:
    """Whether the items are all strings, and stand on one line, or each on its own."""
    counts = [line.count("\0") for line in text.strip().split("\n") if line.strip()]
    is_all_strings = sum(counts) == len(text.replace(",", " ").split())
    return is_all_strings and (len(counts) == 1 or set(counts) == {1})


def _transcript(source: SourceCode, found: ListInText, marks: Marks) -> Transcript:
    lines = lines_at(source.code, [start for start, _ in found.rows])

    def read_cell(item: str) -> Spelling:
        try:
            return read_item(source.value(item))
        except ValueError:
            rows = zip(lines, found.rows, strict=True)
            line = next(line for line, row in rows if item in source.items(row))
            shown = quoted(HIDDEN_STRING.sub("'...'", item))
            raise BoardError(f"line {line}: {shown} is neither a number nor a string") from None

    width = _common_width([len(source.items(row)) for row in found.rows], lines)
    if found.has_string_rows:
        strings = [read_cell(source.items(row)[0]).text for row in found.rows]
        return from_row_strings(strings, lines, marks)
    cells = Transcript.of(map(source.items, found.rows), width, lines, read_cell, marks)
    return replace(cells, is_list=True, is_foreign=not found.is_printed)


def from_items(rows: Sequence[Sequence[Any]], lines: Sequence[int], marks: Marks) -> Transcript:
    """Read rows that are already numbers, strings and nulls."""
    width = _common_width([*map(len, rows)], lines)
    try:
        return replace(Transcript.of(rows, width, lines, read_item, marks), is_list=True)
    except TypeError:
        raise BoardError("a grid has 2 dimensions, but this one's cells are not labels") from None


def from_row_strings(strings: Sequence[str], lines: Sequence[int], marks: Marks) -> Transcript:
    """Read a list such as `["AB", "BA"]`, unless its strings pair up as the tiles of a flat one."""
    if len(strings) < 2 or not all(map(str.strip, strings)):
        raise BoardError(f"line {lines[0]}: {ROWS_ARE_NEEDED}")
    rows = [TextLine(*row) for row in zip(lines, strings, strict=True)]
    separator = commonest_separator(rows)
    is_flat = not any(count % 2 for text, count in Counter(strings).items() if text != ".")
    if separator == CHARACTERS and (is_flat or len({len(split(x, "")) for x in strings}) > 1):
        raise BoardError(f"line {lines[0]}: {ROWS_ARE_NEEDED}")
    return replace(read_as_it_stands(rows, separator, marks), is_foreign=True)


def _common_width(widths: Sequence[int], lines: Sequence[int]) -> int:
    width = Counter(widths).most_common(1)[0][0]
    for line, cells in zip(lines, widths, strict=True):
        if cells != width:
            raise BoardError(margins.ragged(line, cells, width))
    return width


def _lines_round(found: ListInText, code: str, text: str, cells: Transcript) -> list[TextLine]:
    """Return the lines above and below the list. Any that may be a row refuses the file."""
    first, last = line_at(code, found.start), line_at(code, found.end)
    above, below = code[: found.start].split("\n"), code[found.end :].split("\n")
    outside = [TextLine(*line) for line in (*enumerate(above, 1), *enumerate(below, last))]
    outside = [line for line in outside if line.text.strip()]
    for line in outside:
        if _may_be_a_row(line.text[: margins.LONGEST_TITLE], cells):
            advice = margins.how_to_drop(line.number, is_above=line.number < first)
            raise BoardError(
                f"line {line.number} looks like a row, but is not in the list that begins on line "
                f"{first}: put it there, or {advice}"
            )
    margins.check_no_second_board(outside, first)
    originals = text.split("\n")
    numbers = [line.number for line in outside if not first <= line.number <= last]
    lines = [TextLine(number, originals[number - 1]) for number in numbers]
    return [line for line in lines if margins.WORD_OR_NUMBER.search(line.text)]


def _may_be_a_row(text: str, cells: Transcript) -> bool:
    if STRAY_ROW.search(text):
        return True
    if margins.gives_size(text, cells) or margins.DATE_OR_TIME.search(text):
        return False
    words = margins.words_of(text)
    labels = [word for word in words if word.is_number or word in cells.counts]
    if any(margins.LETTER.search(word.text) for word in {*words} - {*labels}):
        return False
    return any(word.is_number or cells.marks.is_tile(word) for word in labels)
