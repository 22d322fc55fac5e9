"""From text to a table of cells: choosing the grammar that reads it."""

import enum
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from .._board.position import MAX_SIDE
from .._support.errors import BoardError
from . import grids
from .decoding import MAX_LINES
from .lines import Line, split_lines, with_prefixes, with_whole_fields, with_whole_rows
from .lists import Listing, check_nothing_dangles, find_lists, two_boards
from .options import Note, Options
from .saved_layout import saved_separator
from .separators import BRACKETS, Separator, exactly, separator_of
from .surroundings import note_skipped, rival_board
from .table import Table

REPORT = re.compile(r"\n\n(Rules: .*\n)?(?:solved|unsolvable|unknown) in [\d.]+ m?s\n")
UNPRINTED_BOARD = re.compile(r"A \d+x\d+ board\.")
LIST_OF_OBJECTS = re.compile(r'[\s\[]*\[\s*\{\s*"[^"\n]*"\s*:')
SETTING_KEY = re.compile(r"""["'](rules|groups|empty|wall)["']\s*:""")


class Source(enum.Enum):
    """Who wrote the text, as far as we can tell."""

    STATED = "the user or a header line says how to read it"
    SAVED = "it is laid out as `save` does it"
    FOREIGN = "anyone"


class Found(NamedTuple):
    """A board's cells. A list of rows has BRACKETS for its separator."""

    table: Table
    separator: Separator
    source: Source

    @property
    def is_list(self) -> bool:
        return self.separator is BRACKETS


def read_text(
    text: str, extension: str, options: Options, note: Note, *, has_header: bool
) -> Found:
    """Try the surest reading first: the user's, then llk's own layouts, and then anyone's."""
    if options.separator is not None:
        separator, lines = exactly(options.separator), _lines(text)
        if options.separator.strip(" "):
            lines = with_whole_fields(lines)
        return Found(grids.read_as_it_stands(lines, separator), separator, Source.STATED)
    text = _without_report(text, note)
    if _is_saved_json(text) and len(lists := find_lists(text)) == 1:
        return Found(lists[0].table(), BRACKETS, Source.SAVED)
    body = text.strip("\n") + "\n" if has_header else text
    if saved := saved_separator(body, extension, has_header=has_header):
        if has_header:
            return Found(grids.read_as_it_stands(_lines(text), saved), saved, Source.STATED)
        return Found(grids.read_saved(_lines(text), saved, options, note), saved, Source.SAVED)
    return _read_foreign(text, extension, options, note)


def read_foreign_object(text: str) -> Found:
    """Read the list of rows in another program's JSON object. Its other keys are passed over."""
    if lists := find_lists(text):
        return _read_list(lists)
    raise BoardError(grids.ROWS_ARE_NEEDED)


def _lines(text: str) -> list[Line]:
    if text.count("\n") > MAX_LINES:
        raise BoardError(f"there are too many rows: the limit is {MAX_SIDE:,}")
    return split_lines(text)


def _without_report(text: str, note: Note) -> str:
    """`llk solve` prints the board, a blank line, and then its report."""
    report = REPORT.search(text)
    if report is None:
        return text
    line = text.count("\n", 0, report.start()) + 3
    if UNPRINTED_BOARD.fullmatch(text, 0, report.start()):
        raise BoardError("this is a report of llk solve, and the board is not printed in it")
    if report[1]:
        raise BoardError(
            f"line {line} begins a report of llk solve under rules that are not standard: "
            "delete the report, and give those rules yourself"
        )
    note(f"skipped the report of llk solve, from line {line}")
    return text[: report.start() + 1]


def _is_saved_json(text: str) -> bool:
    """Whether the text is a list with a row on each line, indented as `save` does it."""
    is_enclosed = text.startswith("[[") and text.endswith("]]\n")
    if not is_enclosed or text.count("\n") != text.count("],\n [") + 1:
        return False
    first_row = text[1 : text.index("\n") - 1]
    if first_row.startswith("[["):
        return False
    try:
        return json.dumps(json.loads(first_row)) == first_row
    except (ValueError, RecursionError):
        return False


def _read_foreign(text: str, extension: str, options: Options, note: Note) -> Found:
    # A list may take a line for each cell. It then has too many lines to be a log's or a grid.
    lines = with_prefixes(split_lines(text)) if text.count("\n") <= MAX_LINES else []
    if any(line.prefix for line in lines):
        text = "\n".join(line.body for line in lines)
    lists = find_lists(text)
    if not lists:
        if LIST_OF_OBJECTS.match(text):
            raise BoardError("this is a JSON list of objects, and a board needs rows of labels")
        return _read_grid(lines or _lines(text), extension, options, note)
    others = _outside(lists, lines)
    if _are_single_rows(lists, others):
        return _read_grid(lines or _lines(text), extension, options, note)
    if (rival := rival_board(others)) is not None:
        return _read_grid(_beside_lists(lines, lists, rival, note), extension, options, note)
    check_nothing_dangles(lists[0])
    _check_no_setting_is_lost(text)
    found = _read_list(lists)
    note_skipped(others, note)
    return found


def _beside_lists(
    lines: Sequence[Line], lists: Sequence[Listing], grid_line: int, note: Note
) -> Sequence[Line]:
    """Return the lines in which to look for a grid, in a file that has lists as well."""
    listing = lists[0]
    if len(listing.rows) > 1 and listing.is_wide:
        raise two_boards(listing.first_line, grid_line)
    if not listing.looks_like_moves:  # its brackets may be a title's, or tiles
        return lines
    note(f"skipped the list of moves from line {listing.first_line}")
    return _outside(lists, lines)


def _check_no_setting_is_lost(text: str) -> None:
    """Only an object that is the whole file is read as llk's own, with its rules and marks."""
    if ":" in text and (key := SETTING_KEY.search(text)):
        line = text.count("\n", 0, key.start()) + 1
        raise BoardError(
            f"line {line} names {key[1]!r}, which is read only if the file is one JSON object: "
            "delete what stands round that"
        )


def _outside(lists: Sequence[Listing], lines: Sequence[Line]) -> list[Line]:
    first, last = lists[0].first_line, lists[-1].last_line
    return [line for line in lines if not first <= line.number <= last and not line.is_blank]


def _are_single_rows(lists: Sequence[Listing], others: Sequence[Line]) -> bool:
    """Whether the lists are flat, and stand among other flat ones as the rows of a grid do."""
    if any(listing.brackets.children for listing in lists):
        return False
    above = [line for line in others if line.number < lists[0].first_line]
    neighbours = [line.body for line in [*above[-1:], *others[len(above) :][:1]]]
    return len(lists) > 1 or any("," in x and separator_of(x) is BRACKETS for x in neighbours)


def _read_grid(lines: Sequence[Line], extension: str, options: Options, note: Note) -> Found:
    lines = with_whole_rows(with_whole_fields(lines))
    table, separator = grids.read_grid(lines, options, note, is_csv=extension == ".csv")
    return Found(table, separator, Source.FOREIGN)


def _read_list(lists: Sequence[Listing]) -> Found:
    listing = lists[0]
    if len(lists) > 1:
        raise two_boards(listing.first_line, lists[1].first_line)
    if not listing.are_lines:
        return Found(listing.table(), BRACKETS, Source.FOREIGN)
    lines = [Line(number, str(row)) for number, row in listing.numbered_rows()]
    table, separator = grids.read_row_strings(lines)
    return Found(table, separator._replace(argument=None), Source.FOREIGN)
