"""One frame as an image. The cost is that of the viewport, whatever the size of the board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from PIL import Image, ImageDraw

from .._board.board import Cell
from .._board.legend import EMPTY, WALL, Faces
from .pen import Colour
from .scene import Scene
from .tiles import FELT, SUPERSAMPLING, WHITE, Atlas, Looks
from .viewport import Viewport

ROUTE: Colour = (255, 196, 48)
ROUTE_EDGE: Colour = (96, 56, 0)
HINT: Colour = (255, 84, 164)
DOUBT: Colour = (235, 40, 30)
CURSOR: Colour = (110, 220, 255)
ENLARGED = 1.16

Caption = tuple[str, tuple[int, int]]  # and the pixel at its centre


@dataclass
class Highlights:
    selected: Cell | None = None
    cursor: Cell | None = None
    hint: tuple[Cell, ...] = ()
    route: tuple[Cell, ...] = ()
    doubtful: Sequence[Cell] = ()


class Painter:
    def __init__(self, viewport: Viewport, looks: Looks) -> None:
        self._viewport, self._looks = viewport, looks
        self._atlas = Atlas(looks, viewport.cell)

    def paint(
        self, scene: Scene | None, highlights: Highlights
    ) -> tuple[Image.Image, list[Caption]]:
        """Without a scene, the bare table. Tk writes the captions, since it has the fonts."""
        view = self._viewport
        frame = Image.new("RGB", view.size, FELT)
        if scene is None:
            return frame, []
        if self._atlas.size != view.cell:
            self._atlas = Atlas(self._looks, view.cell)
        at_rest, tile = scene.at_rest(), partial(self._looks.image, cell_size=view.cell)
        frame.paste(Image.fromarray(self._atlas.mosaic(at_rest)), view.corner_of(scene.first))
        for face, place in scene.sliding():
            self._stamp(frame, tile(face, view.cell), place)

        enlarged = max(round(view.cell * ENLARGED), 14)
        for cell in highlights.doubtful:
            self._stamp(frame, _outline(max(view.cell, 14), DOUBT, 0.1), cell)
        for cell in highlights.hint:
            self._stamp(frame, _outline(enlarged, HINT, 0.1), cell)
        lit = (*highlights.route[:1], *highlights.route[-1:], highlights.selected)
        for cell in filter(None, lit):
            if (face := scene.face_at(cell)) not in (EMPTY, WALL):
                self._stamp(frame, tile(face, enlarged, lit=True), cell)
        self._draw_route(frame, highlights.route)
        if highlights.cursor:
            self._stamp(frame, _outline(enlarged + 4, CURSOR, 0.07), highlights.cursor)
        return frame, self._captions(scene, at_rest)

    def _captions(self, scene: Scene, at_rest: Faces) -> list[Caption]:
        view, (top, left) = self._viewport, scene.first
        if not (texts := self._looks.captions_at(view.cell)):
            return []
        tiles = [(int(face), (top + r, left + c)) for (r, c), face in np.ndenumerate(at_rest)]
        return [
            (texts[face], view.centre_of(place))
            for face, place in (*tiles, *scene.sliding())
            if face in texts
        ]

    def _stamp(self, frame: Image.Image, image: Image.Image, cell: tuple[float, float]) -> None:
        x, y = self._viewport.centre_of(cell)
        frame.paste(image, (x - image.width // 2, y - image.height // 2), image)

    def _draw_route(self, frame: Image.Image, route: tuple[Cell, ...]) -> None:
        draw, view = ImageDraw.Draw(frame), self._viewport
        core = max(view.cell // 20, 1)
        for colour, half in ((ROUTE_EDGE, core + max(core // 2, 1)), (ROUTE, core)):
            draw.line([*map(view.centre_of, route)], colour, 2 * half + 1)
            for cell in route:
                self._stamp(frame, _dot(2 * half + 1, colour), cell)
        for cell in (*route[:1], *route[-1:]):
            self._stamp(frame, _dot(4 * core + 3, ROUTE_EDGE), cell)
            self._stamp(frame, _dot(3 * core | 1, WHITE), cell)


@lru_cache(maxsize=32)
def _outline(size: int, colour: Colour, thickness: float, rounding: float = 0.18) -> Image.Image:
    """A square's outline. Its thickness and the radius of its corners are shares of its size."""
    side = size * SUPERSAMPLING
    image = Image.new("RGBA", (side, side))
    ImageDraw.Draw(image).rounded_rectangle(
        (0, 0, side - 1, side - 1), side * rounding, None, colour, round(side * thickness)
    )
    return image.reduce(SUPERSAMPLING)


_dot = partial(_outline, thickness=0.5, rounding=0.5)
