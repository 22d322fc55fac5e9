"""Where the tiles are. A set of cells is a list of rows, each an integer with a bit a column."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..._board.board import Cell

EMPTY, WALL = 0, 255


def bit_rows(chosen: NDArray[np.bool_], *, ring: bool = False) -> list[int]:
    """Cell (r, c) is bit c + 1 of row r + 1, inside the ring. An empty row ends both ways."""
    padded = np.full((chosen.shape[0] + 2, chosen.shape[1] + 2), ring)
    padded[1:-1, 1:-1] = chosen
    packed = np.packbits(padded, axis=1, bitorder="little")
    return [int.from_bytes(row, "little") for row in packed] + [0]


def bits(row: int) -> Iterator[int]:
    while row:
        yield (highest := row.bit_length() - 1)
        row ^= 1 << highest


def run_through(free: int, column: int) -> int:
    """The column with the free ones on both sides of it, up to the first that is not."""
    bit = 1 << column
    blocked = ~(free | bit)
    above, below = blocked & -bit, blocked & (bit - 1)
    return (above & -above) - (1 << below.bit_length())


def part_around(cells: NDArray[np.uint8], cell: Cell) -> NDArray[np.uint8]:
    """The board with walls for its other parts. `cells` has the ring, which the result lacks."""
    unreached = {(r, c) for r, c in np.argwhere(cells != WALL).tolist()}
    part, waiting = np.full_like(cells, WALL), [(cell[0] + 1, cell[1] + 1)]
    for r, c in waiting:  # which grows
        if (r, c) in unreached:
            unreached.remove((r, c))
            part[r, c] = cells[r, c]
            waiting += [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
    return part[1:-1, 1:-1]


class Tiles:
    def __init__(self, kinds: NDArray[np.uint8]) -> None:
        self.kinds = kinds
        counts = sum((np.bincount(row, minlength=WALL + 1) for row in kinds), np.zeros(1, int))
        self.counts = {kind: int(counts[kind]) for kind in range(EMPTY + 1, WALL) if counts[kind]}
        self._cells: dict[int, list[Cell]] = {}

    def kind_of(self, a: Cell, b: Cell) -> int | None:
        """None unless these are two equal tiles."""
        rows, cols = self.kinds.shape
        if a == b or not (0 <= a[0] < rows > b[0] >= 0 and 0 <= a[1] < cols > b[1] >= 0):
            return None
        kind = self.kinds.item(a)
        return kind if kind == self.kinds.item(b) and kind in self.counts else None

    def cells_of(self, kind: int) -> list[Cell]:
        if kind not in self._cells:
            self._cells[kind] = [(r, c) for r, c in np.argwhere(self.kinds == kind).tolist()]
        return self._cells[kind]
