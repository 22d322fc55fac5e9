"""Move lists as the core takes them."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
CellPair = tuple[Cell, Cell]
Moves = NDArray[np.int32]
PlayedSoFar = tuple[int, CellPair | None]  # how many moves a board has had, and the last
# What callers may pass for those.
CellLike = Cell | list[int] | NDArray[np.integer[Any]]
MovesLike = Iterable[Sequence[CellLike] | NDArray[np.integer[Any]]]


def as_moves(moves: Any, tiles: int) -> Moves:
    """Any sequence of pairs of cells as a contiguous int32 (n, 2, 2) array.

    It ends with the first move that so many tiles leave no room for, which must be illegal.
    """
    most = tiles // 2 + 1
    is_array = isinstance(moves, np.ndarray) and moves.ndim
    moves = moves[:most] if is_array else list(islice(moves, most))
    try:
        array = np.asarray(moves)
    except ValueError:
        array = np.array(None)
    if array.shape[:1] == (0,):
        return np.empty((0, 2, 2), np.int32)
    if array.shape[1:] != (2, 2) or not (
        array.dtype.kind in "iu" or all(type(n) is int for n in array.flat)
    ):
        raise TypeError("moves must be pairs of cells, and each cell two integers")
    if array.dtype != np.int32:
        limit = np.iinfo(np.int32)
        if len(far := np.argwhere((array < limit.min) | (array > limit.max))):
            index, end = far[0, :2]
            raise IndexError(
                f"move {index}: cell {tuple(array[index, end].tolist())} is off the board"
            )
    return np.ascontiguousarray(array, np.int32)
