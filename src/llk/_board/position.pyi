from typing import Any

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from .moves import Cell, CellLike, CellPair, Moves, PlayedSoFar
from .rules import Rules

MAX_SIDE: int
MAX_CELLS: int
MAX_KINDS: int
MAX_LISTED_MOVES: int

def check_shape(rows: int, cols: int) -> None: ...
def number_cells(grid: NDArray[Any]) -> tuple[bytearray, bytes] | None: ...
def spell_moves(moves: Moves, template: bytes) -> str: ...

@disjoint_base
class Position:
    @property
    def shape(self) -> tuple[int, int]:
        """The size as (rows, cols), without the ring."""
    @property
    def remaining(self) -> int:
        """The number of tiles that are left."""
    def _progress(self) -> PlayedSoFar: ...
    def can_link(self, a: CellLike, b: CellLike) -> bool:
        """Tell whether the cells hold two equal tiles that a route joins."""
    def route(self, a: CellLike, b: CellLike) -> tuple[Cell, ...] | None:
        """Return `a`, the corners and `b` of the route with fewest turns, then steps; or None."""
    def has_move(self) -> bool:
        """Tell whether any pair can be removed."""
    def find_move(self) -> CellPair | None:
        """Return some legal pair, or None. The search resumes where it last succeeded."""
    def moves(self, limit: int | None = None) -> Moves:
        """List each legal pair once, or the first `limit`, as an int32 (n, 2, 2) array."""
    def push(self, a: CellLike, b: CellLike) -> None:
        """Remove a pair and let the board settle, or raise IllegalMoveError and say why not."""
    def pop(self) -> CellPair:
        """Take back the last move, gravity included, and return its pair of cells."""
    def falls(self, a: CellLike, b: CellLike) -> Moves:
        """List from and to for each tile that `push(a, b)` would move, as an (n, 2, 2) array."""
    def _buffer(self, faces: bool) -> memoryview: ...
    def _load(
        self, kinds: NDArray[np.uint8], rules: Rules, faces: NDArray[np.uint8] | None
    ) -> None: ...
    def _load_copy(self, source: Position, history: bool) -> None: ...
    def _push_all(self, moves: Moves) -> None: ...
    def _pop_all(self) -> Moves: ...
    def _cell(self, cell: CellLike) -> Cell: ...
    def _face_at(self, cell: CellLike) -> int: ...
    def _has_faces_of(self, other: Position) -> bool: ...
    def _faces_paired_with(self, other: Position) -> list[tuple[int, int]] | None: ...
    def _kind_counts(self) -> list[int]: ...
    def _face_counts(self) -> list[int]: ...
