"""Small changes to a board, which keep its tiles and the cells that hold them."""

import random

import numpy as np

from .._board.board import Board
from .._board.inside import from_faces, legend_of
from .._board.legend import EMPTY, WALL, Kinds

MOST_SWAPS = 256
TILES_A_SWAP = 16  # so a small board gets fewer


def swap_count(board: Board, rng: random.Random) -> int:
    """A random power of two, so that both small and large changes are tried."""
    most = min(board.remaining // TILES_A_SWAP + 1, MOST_SWAPS)
    return 1 << rng.randrange(most.bit_length())


def swapped(
    board: Board, swaps: int, rng: random.Random, left: list[int] | None = None, apart: int = 1
) -> Board:
    """The board after so many swaps of two random tiles.

    `left` counts the tiles of each kind that lost games left behind. With it, the swaps make the
    board easier: each takes a kind by those counts, and puts two of its tiles `apart` steps apart.
    """
    grid = board.cells.copy()
    cells = grid.reshape(-1)
    tiles = np.flatnonzero((cells != EMPTY) & (cells != WALL))
    for _ in range(swaps):
        a, b = (tiles[rng.randrange(len(tiles))] for _ in range(2))
        if left is not None and any(left):
            [kind] = rng.choices(range(len(left)), weights=left)
            twins = np.flatnonzero(cells == kind)
            a, twin = twins[rng.sample(range(len(twins)), 2)]
            if around := _tiles_around(grid, int(twin), apart):
                b = rng.choice(around)
        cells[a], cells[b] = cells[b], cells[a]
    return from_faces(grid[1:-1, 1:-1].copy(), legend_of(board), board.rules)


def _tiles_around(grid: Kinds, offset: int, steps: int) -> list[int]:
    """The offsets of the tiles that are just so many steps from this one."""
    (height, width), (row, col) = grid.shape, divmod(offset, grid.shape[1])
    return [
        r * width + c
        for r in range(max(row - steps, 0), min(row + steps + 1, height))
        for c in range(max(col - steps, 0), min(col + steps + 1, width))
        if abs(r - row) + abs(c - col) == steps and EMPTY < grid[r, c] < WALL
    ]
