"""Where a board's tiles, its numbered moves and a caption go in a picture."""

from collections.abc import Iterator, Sequence
from colorsys import hls_to_rgb
from typing import Any, Protocol, Self

import numpy as np

from .._pictures.shapes import Box, Line, Picture, Point, Shape, Text, Titled
from .._support.text import printable, text_width
from .legend import EMPTY, WALL, Labelled
from .moves import Moves

CELL, TILE = 40, 36  # pixels
MOST_SHOWN = 100  # rows, and columns
MOST_NUMBERED = 999  # moves
LONGEST_LABEL = 7  # characters
PAPER, STONE, EDGE, ALARM = "#fbfaf6", "#55595e", "#a9a69c", "#d1342f"
# Only as many routes are drawn as have a colour: more would hide the board.
ROUTE_COLOURS = (
    "#dd3333", "#2266cc", "#118844", "#8833bb", "#cc6600", "#008888", "#cc2277", "#664433",
)  # fmt: skip


class Playable(Labelled, Protocol):
    def _snapshot(self) -> Self: ...
    def route(self, a: Any, b: Any) -> Sequence[Sequence[int]] | None: ...
    def falls(self, a: Any, b: Any) -> Moves: ...
    def push(self, a: Any, b: Any) -> None: ...


def picture(board: Playable, moves: Moves | None = None, caption: str = "") -> Picture:
    """The board with its unpaired tiles marked, and the moves numbered on the tiles they take."""
    board = board._snapshot()
    faces, odd = board._faces[:MOST_SHOWN, :MOST_SHOWN], board._odd_kinds()
    shapes = [_cell(board, cell, odd) for cell, face in np.ndenumerate(faces) if face != EMPTY]
    if faces.shape != board._faces.shape:
        caption += " Showing the top left {}x{} of {}x{}.".format(*faces.shape, *board._faces.shape)
    if moves is not None:
        # Numbers go over every route.
        shapes += sorted(_played(board, moves), key=lambda shape: not isinstance(shape, Line))
        if len(moves) > MOST_NUMBERED:
            caption += f" The first {MOST_NUMBERED} moves are numbered."
    height, width = ((side + 2) * CELL for side in faces.shape)
    if caption := printable(caption.strip())[:160]:
        width, height = max(width, 7 * text_width(caption) + CELL), height + 24
        shapes.append(Text((CELL // 2, height - 12), caption, 13, centred=False))
    return Picture(width, height, PAPER, shapes)


def _centre(cell: Sequence[int], nudge: int = 0) -> Point:
    return (cell[1] + 1) * CELL + CELL // 2 + nudge, (cell[0] + 1) * CELL + CELL // 2 + nudge


def _cell(board: Labelled, cell: tuple[int, ...], odd: list[int]) -> Shape:
    (x, y), face = _centre(cell), int(board._faces[cell])
    if face == WALL:
        return Box((x, y), TILE, TILE, 5, STONE)
    kind, label = int(board._kinds[cell]), printable(board._legend.label(face))
    box = Box((x, y), TILE, TILE, 5, _tint(kind), EDGE)
    if kind in odd:
        box = box._replace(edge=ALARM, thickness=3, role="unpaired")
    shown = label if len(label) <= LONGEST_LABEL else f"{label[:3]}…{label[-3:]}"
    size = min(17, 52 // max(text_width(shown), 1))
    return Titled(label, [box, Text((x, y + size // 3), shown, size)])


def _tint(kind: int) -> str:
    return "#" + bytes(round(255 * c) for c in hls_to_rgb(kind * 0.618 % 1, 0.88, 0.6)).hex()


def _played(board: Playable, moves: Moves) -> Iterator[Shape]:
    """Plays the moves. Routes end once a tile has fallen, as they would not match the picture."""
    # For each cell, the place in the picture of the tile that is now in it, from 1.
    places = np.zeros(board._faces.shape, np.uint16)
    shown = places[:MOST_SHOWN, :MOST_SHOWN]
    shown[:] = np.arange(1, shown.size + 1).reshape(shown.shape)
    width, in_place = shown.shape[1], True
    for index, (a, b) in enumerate(moves[:MOST_NUMBERED].tolist()):
        colour = STONE
        if in_place and index < len(ROUTE_COLOURS):
            colour, nudge = ROUTE_COLOURS[index], index % 4 * 3 - 4  # so that all along a line show
            yield Line([_centre(cell, nudge) for cell in board.route(a, b) or ()], colour, 3, 0.6)
        for place in filter(None, (places.item(*a), places.item(*b))):
            yield from _badge(divmod(place - 1, width), str(index + 1), colour)
        sources, targets = board.falls(a, b).transpose(1, 2, 0)
        places[*targets] = places[*sources]
        in_place &= not sources.size
        board.push(a, b)


def _badge(cell: Sequence[int], number: str, colour: str) -> Iterator[Shape]:
    (x, y), width = _centre(cell, -13), max(14, 6 * len(number) + 5)
    yield Box((x, y), width, 14, 7, colour)
    yield Text((x, y + 4), number, 10, "#ffffff")
