"""Equal tiles that touch. A player sees those at once, so a deal should not have many."""

import numpy as np
from numpy.typing import NDArray

from .._board.board import Board
from .._board.legend import EMPTY, WALL


def touching_pairs(board: Board) -> int:
    return _equal_neighbours(board.cells, _is_tile(board))


def touching_by_chance(board: Board) -> float:
    """The mean of `touching_pairs` over all shuffles of the board."""
    is_tile, tiles = _is_tile(board), board.remaining
    counts = np.bincount(board.cells[is_tile])
    odds = int((counts * (counts - 1)).sum()) / max(tiles * (tiles - 1), 1)
    return _equal_neighbours(is_tile, is_tile) * odds


def _is_tile(board: Board) -> NDArray[np.bool_]:
    is_tile: NDArray[np.bool_] = (board.cells != EMPTY) & (board.cells != WALL)
    return is_tile


def _equal_neighbours(cells: NDArray[np.generic], counted: NDArray[np.bool_]) -> int:
    down = (cells[1:] == cells[:-1]) & counted[1:]
    across = (cells[:, 1:] == cells[:, :-1]) & counted[:, 1:]
    return int(np.count_nonzero(down) + np.count_nonzero(across))
