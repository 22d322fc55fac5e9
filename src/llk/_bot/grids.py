"""A board as the bot keeps it: the reader's labels, with a number for each face."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._board.board import Cell

LabelGrid = NDArray[np.int64]
TilePair = tuple[Cell, Cell]
EMPTY, WALL = 0, -1


class Step(NamedTuple):
    """A move, and the grid on which it is played."""

    grid: LabelGrid
    move: TilePair

    @property
    def faces(self) -> frozenset[int]:
        return frozenset(int(self.grid[cell]) for cell in self.move)


def count_tiles(grid: LabelGrid) -> int:
    return int(np.count_nonzero(grid > EMPTY))


def cells_with_tiles(grid: LabelGrid) -> set[Cell]:
    return {(row, col) for row, col in np.argwhere(grid > EMPTY).tolist()}


def faces_in(grid: LabelGrid) -> set[int]:
    return set(grid[grid > EMPTY].tolist())


def odd_faces(grid: LabelGrid) -> set[int]:
    return set(np.flatnonzero(np.bincount(grid[grid > EMPTY]) % 2).tolist())
