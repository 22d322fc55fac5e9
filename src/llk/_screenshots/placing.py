"""The board's grid, from as much as the caller knows of it."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from .._support.errors import BoardError
from . import thresholds as tuned
from .arguments import LEAST_CELL, checked_shape
from .extent import board_cells
from .grid import PixelBox, PixelGrid
from .lattice import find_lattice, made_exact
from .pitch import Pitch, likely_pitches

NO_BOARD = "found no board in the image: nothing in it looks like pairs of tiles on a grid"
NOT_FOUND = f"{NO_BOARD}. If there is one, give its box and shape"


def in_box(image: Image.Image, box: PixelBox, shape: tuple[int, int] | None) -> PixelGrid:
    if shape is None:
        left, top, right, bottom = map(round, box)
        inside = image.crop((left, top, right, bottom))
        lattice = find_lattice(inside, likely_pitches(inside))
        if lattice is None:
            raise BoardError(NOT_FOUND)
        shape = round((bottom - top) / lattice.height), round((right - left) / lattice.width)
    grid = PixelGrid.inside(box, checked_shape(shape))
    if min(grid.width, grid.height) < LEAST_CELL:
        raise BoardError(
            f"cells are {grid.width:.1f}x{grid.height:.1f} pixels, and the least is {LEAST_CELL}"
        )
    return grid


def likely_grids(image: Image.Image) -> Iterator[PixelGrid]:
    """Yields grids that may hold a board. Each costs a search, and the first is usually right."""
    yield from _search(image, likely_pitches(image))
    smoothed = _without_wallpaper(image)
    yield from _search(smoothed, likely_pitches(smoothed))
    # The text in another window may drown the board's pitch, but seldom in both halves.
    middle = image.width // 2
    for left, right in ((middle, image.width), (0, middle)):
        yield from _search(image, likely_pitches(image.crop((left, 0, right, image.height)))[:1])


def _search(image: Image.Image, pitches: list[Pitch]) -> Iterator[PixelGrid]:
    if lattice := find_lattice(image, pitches):
        marked = board_cells(lattice.cut(image), lattice)
        if marked.sum() >= tuned.LEAST_TILES:
            # Text beside the board had a say in the lattice's offset.
            yield made_exact(image, lattice.around(marked))


def without(image: Image.Image, side: PixelBox) -> Image.Image:
    left, top, right, bottom = map(round, side)
    rest = image.copy()
    rest.paste("grey", (left, top, right, bottom))
    return rest


def _without_wallpaper(image: Image.Image) -> Image.Image:
    """Smooths faint detail away: a wallpaper repeats more often than tiles, but less boldly."""
    smooth = image.filter(ImageFilter.BoxBlur(int(tuned.WALLPAPER_BLUR * min(image.size))))
    lighter = ImageChops.subtract(image, smooth, offset=-tuned.WALLPAPER_CONTRAST)
    darker = ImageChops.subtract(smooth, image, offset=-tuned.WALLPAPER_CONTRAST)
    return ImageChops.subtract(ImageChops.add(smooth, lighter), darker)


def grown(grid: PixelGrid, shape: tuple[int, int], size: tuple[int, int]) -> PixelGrid:
    """Adds empty rows and columns, on the sides that bring the grid nearest the image's middle."""
    if grid.rows > shape[0] or grid.cols > shape[1]:
        found = "found a {}x{} board, which does not fit in {}x{}".format(*grid.shape, *shape)
        raise BoardError(f"{found}: give the box too")
    row = round((size[1] / 2 - grid.top) / grid.height - shape[0] / 2)
    col = round((size[0] / 2 - grid.left) / grid.width - shape[1] / 2)
    row, col = np.clip((row, col), np.subtract(grid.shape, shape), 0).tolist()
    return grid.part(row, col, *shape)
