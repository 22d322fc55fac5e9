"""One frame as an image. The cost is that of the viewport, whatever the size of the board."""

import functools
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from .._board.board import Board, Cell
from .._board.legend import EMPTY, WALL, Kinds
from .pen import Colour
from .tiles import FELT, SUPERSAMPLING, WHITE, Atlas, tile_image
from .viewport import Viewport

ROUTE: Colour = (255, 196, 48)
ROUTE_EDGE: Colour = (96, 56, 0)
HINT: Colour = (255, 84, 164)
ENLARGED = 1.16


class Scene(NamedTuple):
    """A copy of the cells in view. An animation keeps one while the game moves on."""

    kinds: Kinds
    first: Cell  # at its top left

    @classmethod
    def of(cls, board: Board, viewport: Viewport) -> "Scene":
        rows, cols = viewport.visible()
        return cls(board._padded_faces[rows, cols].copy(), (rows.start - 1, cols.start - 1))

    def kind_at(self, cell: Cell) -> int:
        row, col = cell[0] - self.first[0], cell[1] - self.first[1]
        rows, cols = self.kinds.shape
        return int(self.kinds[row, col]) if 0 <= row < rows and 0 <= col < cols else EMPTY


@dataclass
class Highlights:
    selected: Cell | None = None
    cursor: Cell | None = None
    hint: tuple[Cell, ...] = ()
    route: tuple[Cell, ...] = ()


class Painter:
    def __init__(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._atlas = Atlas(viewport.cell)

    def paint(self, scene: Scene | None, highlights: Highlights) -> Image.Image:
        """Without a scene, the bare table."""
        view = self._viewport
        frame = Image.new("RGB", view.size, FELT)
        if scene is None:
            return frame
        if self._atlas.size != view.cell:
            self._atlas = Atlas(view.cell)
        frame.paste(Image.fromarray(self._atlas.mosaic(scene.kinds)), view.corner_of(scene.first))

        enlarged = max(round(view.cell * ENLARGED), 14)
        for cell in highlights.hint:
            self._stamp(frame, _outline(enlarged, HINT, 0.1), cell)
        lit = (*highlights.route[:1], *highlights.route[-1:], highlights.selected)
        for cell in filter(None, lit):
            if (kind := scene.kind_at(cell)) not in (EMPTY, WALL):
                self._stamp(frame, tile_image(kind, enlarged, lit=True), cell)
        self._draw_route(frame, highlights.route)
        if highlights.cursor:
            self._stamp(frame, _outline(enlarged + 4, (110, 220, 255), 0.07), highlights.cursor)
        return frame

    def _stamp(self, frame: Image.Image, image: Image.Image, cell: Cell) -> None:
        x, y = self._viewport.centre_of(cell)
        frame.paste(image, (x - image.width // 2, y - image.height // 2), image)

    def _draw_route(self, frame: Image.Image, route: tuple[Cell, ...]) -> None:
        draw, view = ImageDraw.Draw(frame), self._viewport
        core = max(view.cell // 20, 1)
        for colour, half in ((ROUTE_EDGE, core + max(core // 2, 1)), (ROUTE, core)):
            for ends in pairwise(route):
                xs, ys = zip(*map(view.centre_of, ends), strict=True)
                across, down = (half, 0) if xs[0] == xs[1] else (0, half)
                draw.rectangle(
                    (min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down), colour
                )
            for cell in route:
                self._stamp(frame, _dot(2 * half + 1, colour), cell)
        for cell in (*route[:1], *route[-1:]):
            self._stamp(frame, _dot(4 * core + 3, ROUTE_EDGE), cell)
            self._stamp(frame, _dot(3 * core | 1, WHITE), cell)


@functools.lru_cache(maxsize=16)
def _outline(size: int, colour: Colour, thickness: float) -> Image.Image:
    side = size * SUPERSAMPLING
    image = Image.new("RGBA", (side, side))
    ImageDraw.Draw(image).rounded_rectangle(
        (0, 0, side - 1, side - 1), side * 0.18, None, colour, round(side * thickness)
    )
    return image.reduce(SUPERSAMPLING)


@functools.lru_cache(maxsize=16)
def _dot(size: int, colour: Colour) -> Image.Image:
    side = size * SUPERSAMPLING
    image = Image.new("RGBA", (side, side))
    ImageDraw.Draw(image).ellipse((0, 0, side - 1, side - 1), colour)
    return image.reduce(SUPERSAMPLING)
