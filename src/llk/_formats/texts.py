"""Text that is not JSON: which form its rows have."""

import re

from .._board.board import Board
from .._support.errors import BoardError
from .edges import check_edges
from .grids import read_grid, read_rows
from .header import StatedGame, check_no_setting_in
from .labelling import labelled
from .lists import read_list
from .numbered import read_numbered
from .options import Note, ReadOptions, line_at
from .separators import BARS, SPACES, are_in_columns, lines_of, unframed
from .sheets import without_padding

# `llk solve` prints the board, or the words `A 99x99 board.`, then a blank line and its report.
REPORT = re.compile(
    r"(?<! board\.)(?<! ) *\n *\n(?:Rules: .*\n)?(?:solved|unsolvable|unknown) in [\d.]+ m?s\b"
)


def read_text(
    text: str, header: StatedGame | None, is_csv: bool, options: ReadOptions, note: Note
) -> Board:
    """Try each form in turn: columns, a list in brackets, and a grid with any separator."""
    if (separator := options.separator) is not None:
        lines = unframed(lines_of(text)) if separator in [*BARS] else lines_of(text)
        return labelled(read_rows(lines, separator, options.marks), options, has_doubts=False)
    text = _without_report(text, options, note)
    try:
        lines = lines_of(text)
    except BoardError:  # a list may have all its rows on one line, or a line for each cell
        if (listed := read_list(text, options, note)) is None:
            raise
        return labelled(listed, options, has_doubts=header is None)
    if not options.relabels and (board := read_numbered(text, lines)) is not None:
        return board

    has_fields = is_csv and any(sign in text for sign in ',;"')
    if in_columns := not has_fields and are_in_columns(lines, has_header=header is not None):
        cells = read_rows(lines, SPACES, options.marks)
    elif (listed := read_list(text, options, note)) is not None:
        return labelled(listed, options, has_doubts=header is None)
    else:
        cells = read_grid(lines, is_csv, options, note)
    if not options.border:  # which says how much of the edge to drop
        rules = options.replacing((header or StatedGame()).rules)
        cells = without_padding(cells, rules, lines[0].number < cells.lines[0], note)
    # A header vouches for the rows below it, if they are in a form that `save` writes.
    if header is None or not (in_columns or (cells.separator == "," and not cells.has(""))):
        text_of = dict(unframed(lines))
        check_edges(cells, [text_of[line] for line in cells.lines], in_columns=in_columns)
    return labelled(cells, options, has_doubts=header is None)


def _without_report(text: str, options: ReadOptions, note: Note) -> str:
    if " in " not in text or not (report := REPORT.search(text)):
        return text
    line = line_at(text, report.start()) + 2
    check_no_setting_in(report[0].lstrip(), line, options)
    note(f"skipped the report of llk solve, from line {line}")
    return text[: report.start()]
