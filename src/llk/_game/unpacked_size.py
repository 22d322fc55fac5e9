"""The limit on what a save may unpack to, so that a small file cannot stand for a vast game.

Opening a save makes a board for its start, for each shuffle and for each level, and replays every
move. We add that up from the fields, in cells, before any board is made. A cell takes about a byte.

The limit grows with the compressed data. A real game on a huge board has much of that, because its
tiles lie at random, and so it still has room for many shuffles.
"""

from .._board.position import check_shape
from .documents import JsonObject, TooLargeError, field
from .packing import count_moves

FREE_CELLS = 1 << 28
CELLS_A_CHARACTER = 64  # of compressed data
CELLS_A_MOVE = 64
MARGIN = 16  # cells added to each side: a board keeps that many bytes for each row and column


def check_unpacked_size(save: JsonObject) -> None:
    """Raise TooLargeError for the fields of a save, from version 2 on, that is past the limit."""
    start = save["start"]
    boards = [start, *field(save, "levels", list)]
    steps = [*field(save, "done", list), *field(save, "undone", list)]
    shuffles = [step for step in steps if "shuffle" in step]
    runs_of_moves = [step for step in steps if "shuffle" not in step]

    characters = sum(len(field(board, "cells", str)) for board in boards)
    characters += sum(len(field(run, "moves", str)) for run in runs_of_moves)
    limit = FREE_CELLS + CELLS_A_CHARACTER * characters

    size = sum(map(_cells_in, boards)) + len(shuffles) * _cells_in(start)
    for run in runs_of_moves:
        if size <= limit:
            size += CELLS_A_MOVE * count_moves(run, most=(limit - size) // CELLS_A_MOVE + 1)
    if size > limit:
        raise TooLargeError(
            f"its boards, shuffles and moves would unpack to more than the limit of {limit:,} cells"
        )


def _cells_in(board: JsonObject) -> int:
    rows, cols = board["shape"]
    check_shape(rows, cols)
    return int((rows + MARGIN) * (cols + MARGIN))
