"""The image of each kind. Past the first 36, a picture returns on a dark tile with a numeral."""

import colorsys
import functools
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from .._board.legend import EMPTY, WALL
from .pen import Colour, Pen, blend
from .pictures import PICTURES

FELT: Colour = (24, 66, 62)
IVORY: Colour = (253, 249, 238)
LIT: Colour = (255, 233, 150)
STONE: Colour = (92, 102, 108)
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)

SMALLEST_PICTURE = 10  # pixels; below this a tile is one flat colour
SUPERSAMPLING = 4


def _colours(kind: int) -> tuple[Colour, Colour]:
    """The picture's and the tile's."""
    series, number = divmod(kind - 1, len(PICTURES))
    if series == 0:
        return PICTURES[number][1], IVORY
    red, green, blue = colorsys.hsv_to_rgb((series / 7 + number * 0.381) % 1, 0.72, 0.66)
    return IVORY, (round(255 * red), round(255 * green), round(255 * blue))


def _draw_wall(pen: Pen) -> None:
    pen.box(0, 0, 100, 100, colour=blend(STONE, BLACK, 0.45))
    for row, joints in enumerate(((0, 50, 100), (-25, 25, 75, 125), (0, 50, 100))):
        for left, right in pairwise(joints):
            pen.box(left + 2, row * 33.3 + 2, right - 2, row * 33.3 + 31.3, radius=3, colour=STONE)


def _draw_tile(image: Image.Image, kind: int, lit: bool) -> None:
    ink, face = _colours(kind)
    series, number = divmod(kind - 1, len(PICTURES))
    side = image.width
    slab = Pen(image, (0, 0, side), ink, face)
    if lit:
        face = blend(face, WHITE, 0.15) if series else LIT
        slab.box(0, 0, 100, 100, radius=15, colour=(255, 176, 32))
        slab.box(5, 5, 95, 95, radius=11, colour=face)
    else:
        slab.box(3, 8, 97, 98, radius=12, colour=blend(face, (70, 50, 20), 0.38))
        slab.box(3, 2, 97, 91, radius=12, colour=face)
    left, top, size = (0.14, 0.12, 0.62) if series else (0.17, 0.14, 0.66)
    box = (left * side, top * side, size * side)
    PICTURES[number][0](Pen(image, box, ink, face, plain=series > 0))
    if series:
        slab.disc(80, 75, 15, blend(face, BLACK, 0.55))
        font = ImageFont.load_default(0.26 * side)
        ImageDraw.Draw(image).text((0.8 * side, 0.75 * side), str(series), WHITE, font, "mm")


@functools.lru_cache(maxsize=512)
def tile_image(kind: int, size: int, lit: bool = False) -> Image.Image:
    """RGBA, anti-aliased by drawing large and reducing."""
    if size < SMALLEST_PICTURE and not lit:
        ink, face = (STONE, STONE) if kind == WALL else _colours(kind)
        return Image.new("RGBA", (size, size), blend(ink, face, 0.25) if face == IVORY else face)
    side = size * SUPERSAMPLING
    image = Image.new("RGBA", (side, side))
    if kind == WALL:
        _draw_wall(Pen(image, (0, 0, side), STONE, STONE))
    else:
        _draw_tile(image, kind, lit)
    return image.reduce(SUPERSAMPLING)


class Atlas:
    """Every kind at one size, on the table's colour. Each is drawn when first seen."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._pixels = np.zeros((256, size, size, 3), np.uint8)
        self._pixels[EMPTY] = FELT
        self._drawn = {EMPTY}

    def mosaic(self, kinds: NDArray[np.uint8]) -> NDArray[np.uint8]:
        for kind in set(np.flatnonzero(np.bincount(kinds.ravel())).tolist()) - self._drawn:
            cell = Image.new("RGBA", (self.size, self.size), FELT)
            cell.alpha_composite(tile_image(kind, self.size))
            self._pixels[kind] = np.asarray(cell)[..., :3]
            self._drawn.add(kind)
        rows, cols = kinds.shape
        mosaic = self._pixels.take(kinds, axis=0).swapaxes(1, 2)
        return mosaic.reshape(rows * self.size, cols * self.size, 3)
