"""The image of each kind. Past the first 36, a picture returns on a dark tile with a numeral."""

import colorsys
import functools
from collections.abc import Callable
from itertools import pairwise
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from .._board.board import Board
from .._board.inside import legend_of
from .._board.legend import EMPTY, WALL, Faces
from .captions import captions
from .pen import Colour, Pen, Spot, blend
from .pictures import PICTURES

FELT: Colour = (24, 66, 62)
IVORY: Colour = (253, 249, 238)
LIT: Colour = (255, 233, 150)
STONE: Colour = (92, 102, 108)
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)

SMALLEST_PICTURE = 10  # pixels; below this a tile is one flat colour
SMALLEST_FITTED, SMALLEST_CAPTION = 14, 26  # at ordinary density
SUPERSAMPLING = 4


def _hue(number: int, saturation: float, value: float, offset: float = 0) -> Colour:
    """Far from those of the numbers around it."""
    red, green, blue = colorsys.hsv_to_rgb((offset + number * 0.381) % 1, saturation, value)
    return round(255 * red), round(255 * green), round(255 * blue)


def _colours(kind: int) -> tuple[Colour, Colour]:
    """The picture's and the tile's."""
    series, number = divmod(kind - 1, len(PICTURES))
    if series == 0:
        return PICTURES[number][1], IVORY
    return IVORY, _hue(number, 0.72, 0.66, series / 7)


def _draw_wall(pen: Pen) -> None:
    pen.box(0, 0, 100, 100, colour=blend(STONE, BLACK, 0.45))
    for row, joints in enumerate(((0, 50, 100), (-25, 25, 75, 125), (0, 50, 100))):
        for left, right in pairwise(joints):
            pen.box(left + 2, row * 33.3 + 2, right - 2, row * 33.3 + 31.3, radius=3, colour=STONE)


def _draw_slab(slab: Pen, face: Colour, lit: bool) -> None:
    if lit:
        slab.box(0, 0, 100, 100, radius=15, colour=(255, 176, 32))
        slab.box(5, 5, 95, 95, radius=11, colour=face)
    else:
        slab.box(3, 8, 97, 98, radius=12, colour=blend(face, (70, 50, 20), 0.38))
        slab.box(3, 2, 97, 91, radius=12, colour=face)


def _draw_badge(image: Image.Image, centre: Spot, text: str, colour: Colour) -> None:
    Pen(image, (0, 0, image.width), colour, colour).disc(*centre, 15)
    font = ImageFont.load_default(0.26 * image.width / max(0.7 * len(text), 1))
    x, y = (at * image.width / 100 for at in centre)
    ImageDraw.Draw(image).text((x, y), text, WHITE, font, "mm")


def _draw_tile(image: Image.Image, kind: int, lit: bool) -> None:
    ink, face = _colours(kind)
    series, number = divmod(kind - 1, len(PICTURES))
    side = image.width
    if lit:
        face = blend(face, WHITE, 0.15) if series else LIT
    _draw_slab(Pen(image, (0, 0, side), ink, face), face, lit)
    left, top, size = (0.14, 0.12, 0.62) if series else (0.17, 0.14, 0.66)
    box = (left * side, top * side, size * side)
    PICTURES[number][0](Pen(image, box, ink, face, plain=series > 0))
    if series:
        _draw_badge(image, (80, 75), str(series), blend(face, BLACK, 0.55))


@functools.lru_cache(maxsize=512)
def tile_image(
    kind: int, size: int, lit: bool = False, *, blank: bool = False, group: int | None = None
) -> Image.Image:
    """RGBA, anti-aliased by drawing large and reducing. A `blank` one is for a caption."""
    if size < SMALLEST_PICTURE and not lit:
        ink, face = (STONE, STONE) if kind == WALL else _colours(kind)
        return Image.new("RGBA", (size, size), blend(ink, face, 0.25) if face == IVORY else face)
    side = size * SUPERSAMPLING
    image = Image.new("RGBA", (side, side))
    pen = Pen(image, (0, 0, side), STONE, STONE)
    if kind == WALL:
        _draw_wall(pen)
    elif blank:
        _draw_slab(pen, LIT if lit else _hue(kind, 0.16 + kind % 2 * 0.16, 1), lit)
    else:
        _draw_tile(image, kind, lit)
    if group is not None:
        colour, (turn, letter) = _hue(group + 2, 0.85, 0.7), divmod(group, 26)
        box = [at * side / 100 for at in (3, 2, 97, 91)]
        ImageDraw.Draw(image).rounded_rectangle(box, 0.12 * side, None, colour, side // 18)
        _draw_badge(image, (16, 15), f"{ascii_uppercase[letter]}{turn or ''}", colour)
    return image.reduce(SUPERSAMPLING)


class Looks:
    """How one board's faces are shown. `smallest` is the least cell that is good to play with."""

    def __init__(self, board: Board, density: float, can_write: Callable[[str], bool]) -> None:
        legend = legend_of(board)
        labels = {face: legend.label(face) for face in range(1, WALL)}
        labels = {face: label for face, label in labels.items() if label != legend.label(EMPTY)}
        group_of = {label: number for number, group in enumerate(board.groups) for label in group}
        self._groups = {face: group_of.get(label) for face, label in labels.items()}
        self._kinds = legend.kinds(np.arange(256, dtype=np.uint8)).tolist()
        self._captions = captions(labels, can_write)
        self.smallest = round(density * (SMALLEST_CAPTION if self._captions else SMALLEST_FITTED))

    def captions_at(self, cell_size: int) -> dict[int, str]:
        """Pictures stand in for any that could not be read."""
        return self._captions if cell_size >= self.smallest else {}

    def image(self, face: int, size: int, *, cell_size: int, lit: bool = False) -> Image.Image:
        blank = face in self.captions_at(cell_size)
        shown = self._kinds[face] if blank or cell_size < SMALLEST_PICTURE else face
        return tile_image(shown, size, lit, blank=blank, group=self._groups.get(face))


class Atlas:
    """Every face at one size, on the table's colour. Each is drawn when first seen."""

    def __init__(self, looks: Looks, size: int) -> None:
        self._looks, self.size = looks, size
        self._pixels = np.zeros((256, size, size, 3), np.uint8)
        self._pixels[EMPTY] = FELT
        self._drawn = {EMPTY}

    def mosaic(self, faces: Faces) -> NDArray[np.uint8]:
        for face in set(np.flatnonzero(np.bincount(faces.ravel())).tolist()) - self._drawn:
            cell = Image.new("RGBA", (self.size, self.size), FELT)
            cell.alpha_composite(self._looks.image(face, self.size, cell_size=self.size))
            self._pixels[face] = np.asarray(cell)[..., :3]
            self._drawn.add(face)
        rows, cols = faces.shape
        mosaic = self._pixels.take(faces, axis=0).swapaxes(1, 2)
        return mosaic.reshape(rows * self.size, cols * self.size, 3)
