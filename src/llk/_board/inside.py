"""What the rest of the package may know of a `Board`, beyond its public members.

Only this folder touches a board's private members. Ruff's SLF001 holds the others to that.
"""

from typing import Any

from .board import Board, Cell
from .legend import Faces, Kinds, Label, Legend
from .moves import Moves
from .rules import Rules

# Making boards


def from_faces(faces: Faces, legend: Legend, rules: Rules) -> Board:
    return Board._from_faces(faces, legend, rules)


def restored(grid: Any, rules: Rules, empty: Any = 0, wall: Any = -1, groups: Any = ()) -> Board:
    """A board from the fields of a save or a pack, with the meaning that they had when stored.

    Here None is a label like any other. Release 0.1 stored labels of any length, and groups
    that name any label, so neither is refused.
    """
    board = Board.__new__(Board)
    board._restore(grid, rules, empty, wall, groups)
    return board


def snapshot(board: Board) -> Board:
    """A copy with no history, which stays still while other threads play on."""
    return board._snapshot()


def mended(board: Board, seed: int) -> Board:
    """A board with the same tiles, of which a few are swapped so that it can be cleared."""
    return board._mended(seed)


# Reading cells


def legend_of(board: Board) -> Legend:
    return board._legend


def faces_of(board: Board, *, ring: bool = False) -> Faces:
    """A live view of each cell's face."""
    return board._padded_faces if ring else board._faces


def kinds_of(board: Board) -> Kinds:
    """A live view of each cell's kind, without the ring."""
    return board._kinds


def faces_as_in(board: Board, other: Board) -> Faces | None:
    """The board's cells in the other's faces, or None if the other lacks one of its labels."""
    return board._faces_as_in(other)


def checked_cell(board: Board, cell: Any) -> Cell:
    """A caller's cell as two plain integers. It must be on the board."""
    return board._cell(cell)


def face_at(board: Board, cell: Cell) -> int:
    return board._face_at(cell)


def has_tile(board: Board, cell: Cell) -> bool:
    return board._has_tile(cell)


# Counting tiles


def tile_labels(board: Board) -> dict[int, Label]:
    """The label of each face that is on the board."""
    return board._tile_labels()


def face_counts(board: Board) -> list[int]:
    return board._face_counts()


def odd_kinds(board: Board) -> list[int]:
    return board._odd_kinds()


# History


def push_all(board: Board, moves: Moves) -> None:
    """Play the moves. An error names the first illegal one."""
    board._push_all(moves)


def moves_played(board: Board) -> int:
    return board._moves_played


def last_move(board: Board) -> tuple[Cell, Cell] | None:
    return board._last_move


def unplayed(board: Board) -> tuple[Board, Moves]:
    """The board before any move, and the moves that lead from it to this one."""
    return board._unplayed()
