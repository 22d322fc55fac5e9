"""From tokens to a board, with a note wherever a label may not mean what it seems to."""

import re
import statistics

import numpy as np

from .._board.board import Board
from .._board.inside import from_faces
from .._board.labels import encode
from .._board.rules import Rules
from .._support.errors import BoardError
from .decoding import Note
from .tokens import MAX_CHARACTERS, NUMBER, Marks, Table, Token, token

ADVICE = "name the label of empty cells with --empty or empty="


def to_board(table: Table, typed: bool, marks: Marks, note: Note) -> Board:
    """If `typed`, the format tells numbers from strings, so they may be mixed."""

    def place(index: int) -> str:
        line = next(line for line, row in table.rows if index in row)
        return f"line {line}: {tokens[index].text!r:.60}"

    width = statistics.mode(len(row) for _, row in table.rows)
    for line, n in ((line, len(row)) for line, row in table.rows if len(row) != width):
        raise BoardError(f"line {line} has {n} cell{'s' * (n != 1)}; the others have {width}")
    cells, tokens = np.array([row for _, row in table.rows]), table.tokens
    used = (counts := table.counts(cells)) > 0
    tiles, words = used & table.is_tile, used & table.is_word
    as_numbers = typed or not words.any()
    usual = (".", "#") if words.any() else ("0", "-1")
    empty = token(usual[0] if marks.empty is None else marks.empty).label(as_numbers)
    wall = token(marks.walls[0] if marks.walls else usual[1]).label(as_numbers)
    labels = {i: empty if table.is_empty[i] else wall for i in np.flatnonzero(used).tolist()}
    # JSON holds any labels, so there two that look alike stay two if each pairs up.
    merges = words & (counts % 2 == 1) if typed else words
    for i in np.flatnonzero(tiles).tolist():
        if problem := _problem_with(tokens[i], as_numbers):
            raise BoardError(f"{place(i)} {problem}")
        labels[i] = tokens[table.kinds[i] if merges[i] else i].label(as_numbers)
    walls = [wall] if (used & ~tiles & ~table.is_empty).any() else []
    faces, legend = encode([[*labels.values()]], empty, walls)

    has_dots, is_usual = any(tokens[i].text == "." for i in labels), marks.empty is None
    zeros = table.is_empty & table.where(lambda cell: cell.value == 0) & (words.any() or has_dots)
    strays = words & ~table.is_placeholder & (not as_numbers and 2 * words.sum() <= tiles.sum())
    for doubt, doubtful in {
        f"is read as empty; if it is a tile, {ADVICE}": zeros & is_usual,
        f"is read as a tile; if it is none, {ADVICE}": words & table.is_placeholder & is_usual,
        "is not a number, but is read as a tile and not as empty": strays,
        "stands for two spellings": merges & (np.bincount(table.kinds, used) > 1)[table.kinds],
        "occurs only once": table.is_long & (np.bincount(table.kinds, counts)[table.kinds] == 1),
    }.items():
        for i in np.flatnonzero(doubtful & used).tolist()[:1]:
            note(f"{place(i)} {doubt}")
    if not (typed or all(any(tokens[i].text for i in x) for x in (*cells[[0, -1]], cells.T[-1]))):
        note("a row or column of blank cells at the edge is read as part of the board")
    return from_faces(faces[0][np.cumsum(used) - 1][cells], legend, Rules())


def _problem_with(tile: Token, as_number: bool) -> str | None:
    if len(tile.text) > MAX_CHARACTERS:
        return f"is longer than the limit of {MAX_CHARACTERS} characters"
    if not isinstance(tile.value, str):
        return "is not a whole number" if as_number and tile.value != int(tile.value) else None
    if tile.text in ("nan", "NaN", "inf", "-inf", "N/A", "#N/A", "NULL", "...", "…"):
        return f"is a missing value, or stands for cells left out in printing; or {ADVICE}"
    parts = re.split(r"[\s,;]+", tile.text)
    is_several = len(parts) > 1 and all(NUMBER.fullmatch(part) or not part for part in parts)
    return "is not one whole number: use one kind of separator throughout" if is_several else None
