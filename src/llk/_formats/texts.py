"""Text that is not JSON: its header, and then the form that its rows have."""

import re
from itertools import pairwise

import numpy as np

from .._board.board import Board
from .._board.inside import face_counts, from_faces, odd_kinds
from .._board.legend import EMPTY, WALL, numbered
from .._board.position import MAX_KINDS, check_shape
from .._board.rules import STANDARD
from .edges import check_edges
from .grids import read_grid, read_rows
from .header import StatedGame, check_no_setting_in
from .labelling import labelled
from .lists import read_list
from .options import Note, ReadOptions, line_at
from .separators import BARS, SPACES, Line, are_in_columns, has_no_gaps, lines_of, unframed
from .sheets import without_padding

# `llk solve` prints the board, a blank line, and then its report, which begins with any rules.
REPORT = re.compile(
    r"(?<! board\.)\n\n(?:Rules: .*\n)?(?:solved|unsolvable|unknown) in [\d.]+ m?s\b"
)

TILES = {str(kind): kind for kind in range(1, MAX_KINDS + 1)}
WITH_DOTS, WITH_ZEROS = TILES | {".": EMPTY, "#": WALL}, TILES | {"0": EMPTY, "-1": WALL}
FEWEST_KINDS = 4  # with fewer, the numbers may be a mask that is drawn with ones and spaces


def read_text(
    text: str, header: StatedGame | None, is_csv: bool, options: ReadOptions, note: Note
) -> Board:
    """Try each form in turn: columns, a list in brackets, and a grid with any separator."""
    if (separator := options.separator) is not None:
        lines = unframed(lines_of(text)) if separator in [*BARS] else lines_of(text)
        return labelled(read_rows(lines, separator, options.marks), options, has_doubts=False)
    if report := REPORT.search(text):
        line = line_at(text, report.start()) + 2
        check_no_setting_in(report[0].lstrip(), line, options)
        note(f"skipped the report of llk solve, from line {line}")
        text = text[: report.start()]
    lines = lines_of(text)
    if not options.relabels and (board := _read_plain_numbers(text, lines)) is not None:
        return board
    has_fields = is_csv and any(sign in text for sign in ',;"')
    if in_columns := not has_fields and are_in_columns(lines, has_header=header is not None):
        cells = read_rows(lines, SPACES, options.marks)
    elif (listed := read_list(text, options, note)) is not None:
        return labelled(listed, options, has_doubts=header is None)
    else:
        cells = read_grid(lines, is_csv, options, note)
    rows = {line.number: line.text for line in unframed(lines)}
    if not options.border:  # which says how much of the edge to drop
        rules = options.replacing((header or StatedGame()).rules)
        cells = without_padding(cells, rules, lines[0].number < cells.lines[0], note)
    # A header vouches for the rows below it, if they are in a form that `save` writes.
    if header is None or not (in_columns or (cells.separator == "," and not cells.has(""))):
        check_edges(cells, [rows[line] for line in cells.lines], in_columns=in_columns)
    return labelled(cells, options, has_doubts=header is None)


def _read_plain_numbers(text: str, lines: list[Line]) -> Board | None:
    """A short cut for the commonest file, which gives what the other steps would, far sooner.

    It takes only rows of small numbers in which no label, row or column can be in doubt.
    """
    separator = next((sign for sign in ",;\t" if sign in text), None)
    face_of = (WITH_DOTS if "." in text or "#" in text else WITH_ZEROS).__getitem__
    try:
        rows = [bytes(map(face_of, line.text.split(separator))) for line in lines]
    except KeyError:
        return None
    if not has_no_gaps(lines) or len({*map(len, rows)}) > 1 or len({*rows[0]}) < 2:
        return None
    check_shape(len(rows), len(rows[0]))
    faces = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
    board = from_faces(faces, numbered(np.dtype(np.int64)), STANDARD)
    # Where tiles do not pair up, the first row or column may count, or give the board's size.
    counts_up = any(
        b - a == 1 for edge in (faces[0], faces[:, 0]) for a, b in pairwise(edge[:3].tolist())
    )
    may_be_margin = counts_up or (len(rows[0]) <= 4 and len(rows) - 1 in [*rows[0]])
    has_few_kinds = sum(map(bool, face_counts(board))) < FEWEST_KINDS
    return None if has_few_kinds or (may_be_margin and odd_kinds(board)) else board
