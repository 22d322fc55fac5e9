"""The board's grid, from as much as the caller knows of it."""

import math

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from .._support.errors import BoardError
from .arguments import LEAST_CELL, checked_shape
from .extent import board_cells
from .grid import Box, Grid
from .labelling import Labelling, label_cells
from .lattice import centred, find_lattice, stretched
from .style import learn_style
from .twins import NO_BOARD, find_twins

LEAST_TILES, LEAST_FILL = 8, 0.06  # for a board to be found unaided
WALLPAPER = 30  # a contrast, in levels, that tiles have and a wallpaper seldom does
NOT_FOUND = f"{NO_BOARD}. If there is one, give its box and shape"


def place(image: Image.Image, box: Box | None, shape: tuple[int, int] | None) -> tuple[Grid, Grid]:
    """The grid to report, and the same one made exact, to read."""
    if box is None:
        grid = _around_tiles(image)
        grid = grid if shape is None else _grown(grid, shape, image.size)
        return grid, grid
    if shape is None:
        left, top, right, bottom = map(round, box)
        lattice = find_lattice(image.crop((left, top, right, bottom)))
        if lattice is None:
            raise BoardError(NOT_FOUND)
        shape = round((bottom - top) / lattice.height), round((right - left) / lattice.width)
    grid = Grid.inside(box, checked_shape(shape))
    if min(grid.width, grid.height) < LEAST_CELL:
        raise BoardError(
            f"cells are {grid.width:.1f}x{grid.height:.1f} pixels, and the least is {LEAST_CELL}"
        )
    return grid, centred(image, stretched(image, grid))


def _around_tiles(image: Image.Image) -> Grid:
    if grid := _dealt_board(image, image) or _dealt_board(image, _without_wallpaper(image)):
        return grid
    raise BoardError(NOT_FOUND)


def _dealt_board(image: Image.Image, searched: Image.Image) -> Grid | None:
    """The board is sought in `searched`, and read in `image`."""
    if not (lattice := find_lattice(searched)):
        return None
    marked = board_cells(searched, lattice)
    if not marked.any() or _too_few(marked.sum(), lattice.around(marked).shape):
        return None
    grid = stretched(searched, lattice.around(marked))
    checked_shape(grid.shape)
    cells = grid.cut(image)
    if not len(find_twins(cells).first):
        return None
    found = label_cells(cells, learn_style(cells), np.empty(0, np.intp))
    return grid.around(found.labels != 0) if _is_dealt(found, grid.shape) else None


def _without_wallpaper(image: Image.Image) -> Image.Image:
    """Faint detail smoothed away: a wallpaper repeats more often than tiles, but less boldly."""
    smooth = image.filter(ImageFilter.BoxBlur(min(image.size) // 30))
    lighter = ImageChops.subtract(image, smooth, offset=-WALLPAPER)
    darker = ImageChops.subtract(smooth, image, offset=-WALLPAPER)
    return ImageChops.subtract(ImageChops.add(smooth, lighter), darker)


def _too_few(tiles: int | np.integer, shape: tuple[int, ...]) -> bool:
    return bool(tiles < max(LEAST_TILES, LEAST_FILL * math.prod(shape)))


def _is_dealt(found: Labelling, shape: tuple[int, int]) -> bool:
    """Menus, text and patterns repeat too, but not as several clear kinds scattered at random."""
    labels, doubtful, style = found
    cells = np.argwhere(labels.reshape(shape))
    kinds = labels[labels != 0]
    if _too_few(len(kinds), shape):
        return False
    if not style.frame.exists and doubtful[labels == 0].sum() > len(kinds) / 4:
        return False  # a few chance twins in a crowd of other things
    doubted = np.unique(labels[doubtful])
    if len(doubted) > 2 + kinds.max() / 4 or np.bincount(kinds).max() > 0.7 * len(kinds):
        return False
    first, second = np.nonzero(np.triu(kinds[:, None] == kinds, 1))
    steps = cells[second] - cells[first]
    commonest = np.unique(steps, axis=0, return_counts=True)[1].max(initial=0)
    return bool(steps.all(1).sum() > 0.3 * len(steps) and commonest < 0.6 * len(kinds))


def _grown(grid: Grid, shape: tuple[int, int], size: tuple[int, int]) -> Grid:
    """With empty rows and columns added, on the sides that bring it nearest the image's middle."""
    if grid.rows > shape[0] or grid.cols > shape[1]:
        found = "found a {}x{} board, which does not fit in {}x{}".format(*grid.shape, *shape)
        raise BoardError(f"{found}: give the box too")
    row = round((size[1] / 2 - grid.top) / grid.height - shape[0] / 2)
    col = round((size[0] / 2 - grid.left) / grid.width - shape[1] / 2)
    row, col = np.clip((row, col), np.subtract(grid.shape, shape), 0).tolist()
    return grid.part(row, col, *shape)
