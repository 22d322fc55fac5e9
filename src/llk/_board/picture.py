"""A board and its moves, turned into the diagram that `_pictures` draws."""

from collections.abc import Iterator, Sequence
from typing import Protocol, Self

import numpy as np

from .._pictures.diagram import ROUTE_COLOURS, DrawnGrid, DrawnMove, DrawnTile, lay_out
from .._pictures.shapes import Picture
from .legend import EMPTY, WALL, Labelled
from .moves import Cell, Moves

MOST_SHOWN = 100  # rows, and columns
MOST_NUMBERED = 999  # moves


class Playable(Labelled, Protocol):
    def _snapshot(self) -> Self: ...
    def route(self, a: Cell, b: Cell) -> Sequence[Cell] | None: ...
    def falls(self, a: Cell, b: Cell) -> Moves: ...
    def push(self, a: Cell, b: Cell) -> None: ...


def picture(board: Playable, moves: Moves | None = None, caption: str = "") -> Picture:
    return lay_out(diagram_of(board, moves, caption))


def diagram_of(board: Playable, moves: Moves | None = None, caption: str = "") -> DrawnGrid:
    """Unpaired tiles are marked, and the caption goes on to say what had to be left out."""
    board = board._snapshot()
    faces = board._faces[:MOST_SHOWN, :MOST_SHOWN]
    kinds, odd_kinds = board._kinds, board._odd_kinds()
    tiles, walls = [], []
    for (row, col), face in np.ndenumerate(faces):
        if face == WALL:
            walls.append((row, col))
        elif face != EMPTY:
            label, kind = board._legend.label(int(face)), int(kinds[row, col])
            tiles.append(DrawnTile((row, col), str(label), kind, kind in odd_kinds))
    if faces.shape != board._faces.shape:
        caption += " Showing the top left {}x{} of {}x{}.".format(*faces.shape, *board._faces.shape)
    if moves is not None and len(moves) > MOST_NUMBERED:
        caption += f" The first {MOST_NUMBERED} moves are numbered."
    steps = [] if moves is None else list(_played(board, moves[:MOST_NUMBERED]))
    return DrawnGrid((faces.shape[0], faces.shape[1]), tiles, walls, steps, caption.strip())


def _played(board: Playable, moves: Moves) -> Iterator[DrawnMove]:
    """Play the moves. Routes end once a tile has fallen, as they would not match the picture."""
    # For each cell, the place in the picture of the tile that is now in it, from 1.
    places = np.zeros(board._faces.shape, np.uint16)
    shown = places[:MOST_SHOWN, :MOST_SHOWN]
    shown[:] = np.arange(1, shown.size + 1).reshape(shown.shape)
    has_fallen = False
    for index, (a, b) in enumerate(moves.tolist()):
        route = None if has_fallen or index >= len(ROUTE_COLOURS) else board.route(a, b)
        taken = (places.item(*a), places.item(*b))
        cells = [divmod(place - 1, shown.shape[1]) for place in taken if place]
        yield DrawnMove(cells, route or ())
        sources, targets = board.falls(a, b).transpose(1, 2, 0)
        places[*targets] = places[*sources]
        has_fallen = has_fallen or sources.size > 0
        board.push(a, b)
