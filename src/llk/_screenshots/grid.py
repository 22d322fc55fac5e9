"""A grid laid over a picture, and the small images of its cells."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
PixelBox = tuple[float, float, float, float]

SIDE = 32  # samples across a cell, whatever its size on the screen
TINY = 1e-6  # keeps a divisor from being 0
EMPTY, WALL, UNKNOWN = 0, -1, -2  # the labels that are no tile's


class PixelGrid(NamedTuple):
    """Its lengths are in pixels, which need not be whole."""

    left: float
    top: float
    width: float
    height: float
    rows: int
    cols: int

    @classmethod
    def inside(cls, box: PixelBox, shape: tuple[int, int]) -> "PixelGrid":
        left, top, right, bottom = box
        return cls(left, top, (right - left) / shape[1], (bottom - top) / shape[0], *shape)

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def box(self) -> PixelBox:
        return self.left, self.top, *self.point(self.rows, self.cols)

    def point(self, row: float, col: float) -> tuple[float, float]:
        """Returns the (x, y) of a cell's top left corner."""
        return self.left + col * self.width, self.top + row * self.height

    def part(self, row: float, col: float, rows: int, cols: int) -> "PixelGrid":
        """Returns so many cells from this one on, which may lie outside or between ours."""
        return PixelGrid(*self.point(row, col), self.width, self.height, rows, cols)

    def around(self, marked: Mask, margin: int = 0) -> "PixelGrid":
        """Returns the smallest part that holds the marked cells, with a margin."""
        cells = np.argwhere(marked.reshape(self.shape))
        first, last = cells.min(0) - margin, cells.max(0) + margin
        return self.part(*first.tolist(), *(last - first + 1).tolist())

    def sheet(self, image: Image.Image, side: int) -> Floats:
        """Returns the picture as (rows * side, cols * side, Y Cb Cr). Off its edge is black."""
        left, top, right, bottom = self.box
        x, y = math.floor(left), math.floor(top)
        region = image.crop((x, y, math.ceil(right), math.ceil(bottom)))
        size, box = (self.cols * side, self.rows * side), (left - x, top - y, right - x, bottom - y)
        small = region.resize(size, Image.Resampling.BILINEAR, box, reducing_gap=2)
        return np.asarray(small.convert("YCbCr")).astype(np.float32)

    def cut(self, image: Image.Image, side: int = SIDE) -> Floats:
        return split(self.sheet(image, side), side)


def split(sheet: Floats, side: int) -> Floats:
    """Returns each cell in reading order, as (3, side, side)."""
    cells = sheet.reshape(len(sheet) // side, side, -1, side, 3).transpose(0, 2, 4, 1, 3)
    return cells.reshape(-1, 3, side, side)


@functools.cache
def window(side: int, samples: int, share: float, blur: float) -> Floats:
    """This matrix resamples the middle `share` of a line. `blur` is a share of the line too."""
    centres = ((np.arange(samples) + 0.5) / samples - 0.5) * share
    offsets = centres[:, None] - ((np.arange(side) + 0.5) / side - 0.5)
    weights = np.exp(-0.5 * (offsets / blur) ** 2)
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float32)


def middle(cells: Floats, samples: int, share: float, blur: float) -> Floats:
    """Returns the middle of each image, blurred and resampled."""
    matrix = window(cells.shape[-1], samples, share, blur)
    return matrix @ cells @ matrix.T


def from_centre(samples: int) -> Floats:
    """Each sample of a square gets a value from 0 at the centre to 1 on the rim."""
    line = abs(np.linspace(-1, 1, samples, dtype=np.float32))
    return np.asarray(np.maximum(line[:, None], line))


def squared_distances(vectors: Floats) -> Floats:
    vectors = vectors - vectors.mean(0)
    products = vectors @ vectors.T
    return np.asarray(
        np.maximum(products.diagonal()[:, None] + products.diagonal() - 2 * products, 0)
    )


Grid = PixelGrid  # as pickles from 0.1 and 0.2 name it
