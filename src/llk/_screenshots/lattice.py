"""Where the cells are: the pitch that finds most twins, centred on their faces."""

import math

import numpy as np
from PIL import Image

from .grid import Floats, Grid, Indices, middle
from .pitch import likely_pitches
from .twins import FACE, detail, find_twins, slopes

ROUGH = 16  # samples across a cell, while searching
MOST_CELLS = 5000


def find_lattice(image: Image.Image) -> Grid | None:
    """A grid around the twins, or None if nothing in the picture comes in pairs."""
    best, most = None, 0.0
    for score, width, height in likely_pitches(image, 5):
        shape = math.ceil(image.height / height) + 1, math.ceil(image.width / width) + 1
        if math.prod(shape) > MOST_CELLS:
            continue
        whole = Grid(-width / 2, -height / 2, width, height, *shape)
        for row, col in ((0, 0), (0, 0.5), (0.5, 0), (0.5, 0.5)):
            grid = whole.part(row, col, *shape)
            cells, _, standing = find_twins(grid.cut(image, ROUGH))
            evidence = score * standing.sum() * width * height
            if evidence > most:
                twins = np.isin(np.arange(math.prod(shape)), cells)
                best, most = grid.around(twins, margin=1), evidence
    return best and fitted(image, best)


def fitted(image: Image.Image, grid: Grid, centre: bool = True) -> Grid:
    """With its pitch made exact, and moved until the faces lie in the middle of their cells."""
    for _ in range(6):
        cells = grid.cut(image, ROUGH)
        first, second, standing = find_twins(cells)
        if not standing.any():
            break
        weights = standing * detail(slopes(cells[first]))
        shift = _face_centre(cells[first], cells[second], weights) if centre else (0, 0)
        before, grid = grid, _stretched(grid, cells, first, second).part(*shift, *grid.shape)
        if abs(np.subtract(grid.box, before.box)).max() < 0.02 * grid.width:
            break
    return grid


def _face_centre(first: Floats, second: Floats, weights: Floats) -> tuple[float, float]:
    """From the middle of the cell. The face is where twins agree and other tiles do not."""
    spread = np.average(abs(first - np.median(first, axis=0)), 0, weights).sum(0)
    face = np.maximum(spread - np.average(abs(first - second), 0, weights).sum(0), 0) + 1e-6
    places = (np.arange(ROUGH) + 0.5) / ROUGH - 0.5
    return float(face.sum(1) @ places / face.sum()), float(face.sum(0) @ places / face.sum())


def _stretched(grid: Grid, cells: Floats, first: Indices, second: Indices) -> Grid:
    """With the pitch at which twins lie alike in their cells, however far apart they are."""
    samples = 12
    a, b = (middle(cells[ends, 0], samples, FACE, 0.05) for ends in (first, second))
    steps = np.subtract(divmod(second, grid.cols), divmod(first, grid.cols))
    rises = np.gradient((a + b) / 2, FACE / samples, axis=(1, 2))
    effects = (rises * steps[:, :, None, None]).reshape(2, -1)
    taller, wider = np.linalg.lstsq(effects.T, (a - b).ravel(), rcond=None)[0].tolist()
    row, col = np.mean(divmod(first, grid.cols), axis=1) + 0.5
    moved = grid.part(-taller * float(row), -wider * float(col), *grid.shape)
    return moved._replace(width=grid.width * (1 + wider), height=grid.height * (1 + taller))
