"""The part of a position that is in view."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._board.board import Board, Cell
from .._board.inside import face_at, faces_of
from .._board.legend import EMPTY, WALL, Faces
from .._board.moves import Moves
from .viewport import Viewport

MOST_SLIDING = 3000  # tiles; more than these are too small to follow, and just jump


class Scene(NamedTuple):
    """A copy of the cells in view. An animation keeps one while the game moves on."""

    faces: Faces
    first: Cell  # at its top left
    falls: tuple[tuple[int, Cell, Cell], ...] = ()  # the face, from and to, of each that will slide
    gone: tuple[Cell, ...] = ()  # the pair, once the slide has begun
    slid: float = 0.0  # the share of their way that they have come

    @classmethod
    def of(cls, board: Board, viewport: Viewport) -> "Scene":
        rows, cols = viewport.visible()
        return cls(faces_of(board, ring=True)[rows, cols].copy(), (rows.start - 1, cols.start - 1))

    def with_falls(self, board: Board, falls: Moves) -> "Scene":
        end = np.add(self.first, self.faces.shape)
        falls = falls[((falls.max(axis=1) >= self.first) & (falls.min(axis=1) < end)).all(axis=1)]
        ways = falls.tolist() if len(falls) <= MOST_SLIDING else []
        return self._replace(falls=tuple((face_at(board, a), tuple(a), tuple(b)) for a, b in ways))

    def _index(self, cell: Cell) -> Cell | None:
        row, col = cell[0] - self.first[0], cell[1] - self.first[1]
        return (row, col) if 0 <= row < len(self.faces) and 0 <= col < self.faces.shape[1] else None

    def face_at(self, cell: Cell) -> int:
        return int(self.faces[index]) if (index := self._index(cell)) else EMPTY

    def at_rest(self) -> Faces:
        """Leave out the tiles that have gone or are sliding."""
        if not self.gone:
            return self.faces
        faces, left = self.faces.copy(), (*self.gone, *(source for _, source, _ in self.falls))
        for index in filter(None, map(self._index, left)):
            faces[index] = EMPTY
        return faces

    def sliding(self) -> Iterator[tuple[int, tuple[float, float]]]:
        """The face of each, and its row and column by now."""
        for face, (row, col), (end_row, end_col) in self.falls if self.gone else ():
            yield face, (row + (end_row - row) * self.slid, col + (end_col - col) * self.slid)


def tile_near(board: Board, cell: Cell) -> Cell:
    """The nearest tile of the nearest row that has one."""
    if not board.remaining:
        return cell
    tiles = (faces_of(board) != EMPTY) & (faces_of(board) != WALL)
    row = min(np.flatnonzero(tiles.any(axis=1)).tolist(), key=lambda row: abs(row - cell[0]))
    return row, min(np.flatnonzero(tiles[row]).tolist(), key=lambda col: abs(col - cell[1]))
