"""`deal`: new boards from a seed."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._board import mend
from ._board.board import Board
from ._board.labels import checked_rows
from ._board.legend import WALL, Kinds, numbered
from ._board.position import MAX_KINDS, check_shape
from ._board.rules import Rules, rules_or_standard
from ._support.arguments import integer, seed_or_random
from ._support.errors import BoardError

LEGEND = numbered(np.dtype(np.int16))


def deal(
    rows: int,
    cols: int,
    kinds: int,
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    solvable: bool = True,
    mask: ArrayLike | None = None,
) -> Board:
    """A shuffled board whose pair number i has kind i % kinds + 1.

    With `solvable` it can be cleared under `rules`; without, it is a uniform shuffle. `mask` marks
    the cells that get tiles (positive or true), stay empty (0) or are walls (-1).
    """
    shape, kinds = checked_deal(rows, cols, kinds)
    rules, seed = rules_or_standard(rules), seed_or_random(seed)
    if mask is None:
        grid = _shuffled_tiles(shape[0] * shape[1], kinds, seed).reshape(shape)
    else:
        marks = _checked_mask(mask, shape)
        grid = np.zeros(shape, np.uint8)
        grid[marks < 0] = WALL
        grid[marks > 0] = _shuffled_tiles(int(np.count_nonzero(marks > 0)), kinds, seed)
    board = Board._from_kinds(grid, LEGEND, rules)
    return board._mended(seed) if solvable else board


def checked_deal(rows: int, cols: int, kinds: int) -> tuple[tuple[int, int], int]:
    shape, kinds = (integer("rows", rows), integer("cols", cols)), integer("kinds", kinds)
    check_shape(*shape)
    if not 1 <= kinds <= MAX_KINDS:
        raise BoardError(f"kinds must be from 1 to {MAX_KINDS}, not {kinds}")
    return shape, kinds


def _shuffled_tiles(count: int, kinds: int, seed: int) -> Kinds:
    if count % 2:
        raise BoardError(f"tiles come in pairs, so {count} cells cannot be filled")
    one_round = bytes(kind for kind in range(1, kinds + 1) for _ in range(2))
    tiles = np.frombuffer(bytearray(one_round) * (count // len(one_round) + 1), np.uint8, count)
    mend.shuffle(tiles, seed)
    return tiles


def _checked_mask(mask: ArrayLike, shape: tuple[int, int]) -> NDArray[Any]:
    try:
        marks = np.asarray(checked_rows(mask) if isinstance(mask, list | tuple) else mask)
    except ValueError as error:
        raise BoardError(f"the mask is not a grid: {error}") from None
    if marks.shape != shape:
        raise BoardError(f"the mask's shape is {marks.shape}, but the board's is {shape}")
    if marks.dtype.kind not in "iubf" or not ((marks >= 0) | (marks == -1)).all():
        raise BoardError("a mask holds positive numbers for tiles, 0 for empty and -1 for walls")
    return marks
