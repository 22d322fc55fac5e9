"""Text that is not JSON: its header, and then the form that its rows have."""

import re
from dataclasses import replace

from .._board.board import Board
from .._board.rules import STANDARD
from .._support.errors import BoardError
from .._support.file_kinds import FileKind, check_version, stated_version
from . import edges, grids, margins
from .decoding import line_at
from .header import FORMAT, StatedGame, take_header
from .labelling import labelled
from .lists import read_list
from .numbered import read_numbered
from .options import Note, ReadOptions
from .padding import without_padding
from .separators import TextLine, are_in_columns, lines_of
from .transcript import Transcript

# `llk solve` prints the board, a blank line, and then its report.
REPORT = re.compile(r"\n *\n(Rules: .*\n)?(?:solved|unsolvable|unknown) in [\d.]+ m?s\b")
UNPRINTED_BOARD = re.compile(r"A \d+x\d+ board\. *")


def read_text(
    text: str, extension: str, options: ReadOptions, note: Note
) -> tuple[Board, StatedGame]:
    if FORMAT in text:  # JSON may name it below a comment
        check_version(FileKind.TEXT, stated_version(text.encode(errors="replace")))
    header, text = take_header(text)
    game, text = header or StatedGame(), after_skiprows(text, options)
    marks = options.marks.or_groups(game.groups)
    options = replace(options, marks=marks)
    if options.separator is not None:
        found = grids.read_as_it_stands(lines_of(text), options.separator, options.marks)
        return labelled(found, options, has_doubts=False), game
    text = _without_report(text, note)
    try:
        lines = lines_of(text)
    except BoardError:  # a list may have all its rows on one line, or a line for each cell
        if (listed := read_list(text, options, note)) is None:
            raise
        return labelled(listed, options, has_doubts=header is None), game
    is_plain = marks.empty is None and marks.walls is None and not options.border
    if is_plain and (board := read_numbered(lines)) is not None:
        return board, game
    found = _find_cells(text, lines, extension == ".csv", header, options, note)
    return labelled(found, options, has_doubts=header is None), game


def _find_cells(
    text: str,
    lines: list[TextLine],
    is_csv: bool,
    header: StatedGame | None,
    options: ReadOptions,
    note: Note,
) -> Transcript:
    """Try each form in turn: columns, a list in brackets, and a grid with any separator."""
    has_fields = is_csv and any(sign in text for sign in ',;"')
    if not has_fields and are_in_columns(lines, has_header=header is not None):
        page = grids.read_columns(lines, options.marks)
    elif (listed := read_list(text, options, note)) is not None:
        return listed
    else:
        page = grids.read_grid(lines, options.marks, note, is_csv=is_csv)
    if not options.border:  # which says how much of the edge to drop
        rules = options.replacing(header.rules if header else STANDARD)
        page = without_padding(page, rules, note)
    # A header vouches for the rows below it, if they are in a form that `save` writes.
    cells = page.cells
    is_own_form = cells.in_columns or (cells.separator == "," and not cells.has(""))
    if header is None or not is_own_form:
        edges.check_edges(page)
    margins.skip(page.others, options, note)
    return cells


def after_skiprows(text: str, options: ReadOptions) -> str:
    """Leave the first lines blank, so that the others keep their numbers."""
    if not options.skiprows:
        return text
    count = min(options.skiprows, text.count("\n") + 1)
    return "\n" * count + (text + "\n").split("\n", count)[-1]


def _without_report(text: str, note: Note) -> str:
    report = REPORT.search(text)
    if report is None:
        return text
    line = line_at(text, report.start()) + 2
    if UNPRINTED_BOARD.fullmatch(text, 0, report.start()):
        raise BoardError("this is a report of llk solve, and the board is not printed in it")
    if report[1]:
        raise BoardError(
            f"line {line} begins a report of llk solve under rules that are not standard: "
            "delete the report, and give those rules yourself"
        )
    note(f"skipped the report of llk solve, from line {line}")
    return text[: report.start()]
