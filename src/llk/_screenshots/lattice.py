"""Where the cells are: the pitch and the offset at which most of the picture has twins."""

import itertools
import math
from collections.abc import Iterable

import numpy as np
from PIL import Image

from . import thresholds as tuned
from .grid import TINY, Floats, Indices, PixelGrid, middle, split
from .pitch import Pitch
from .twins import find_twins, likeness, slopes

ROUGH_SIDE, STRETCH_SIDE = 12, 16  # samples across a cell, to search and to find the exact pitch
FEW_OFFSETS, ALL_OFFSETS = 3, 6  # the offsets tried across a cell; both divide ROUGH_SIDE / 2


def find_lattice(image: Image.Image, pitches: Iterable[Pitch]) -> PixelGrid | None:
    """Returns a grid around the twins, or None if nothing in the picture comes in pairs."""
    best, most = None, 0.0
    for score, width, height in pitches:
        rows, cols = math.ceil(image.height / height) + 1, math.ceil(image.width / width) + 1
        if rows * cols > tuned.MOST_LATTICE_CELLS:
            continue
        whole = PixelGrid(-width / 2, -height / 2, width, height, rows, cols)
        grid = _aligned(image, whole, FEW_OFFSETS)
        cells = grid.cut(image, ROUGH_SIDE)
        twins, _, standing = find_twins(cells)
        if not len(twins):
            continue
        # Counting twins would favour small cells, and their area large ones with a tile in each.
        evidence = score**2 * standing.sum() * (width * height) ** tuned.AREA_WEIGHT
        evidence *= _need(grid, cells, twins)
        if evidence > most:
            best, most = grid.around(np.isin(np.arange(rows * cols), twins), margin=1), evidence
    return best and _aligned(image, _stretched(image, best), ALL_OFFSETS)


def made_exact(image: Image.Image, grid: PixelGrid) -> PixelGrid:
    """Fits a grid that is a little out to the faces. It moves only if there are enough to go by."""
    grid = _stretched(image, grid)
    if len(find_twins(grid.cut(image, ROUGH_SIDE)).first) < tuned.LEAST_TWINS_TO_MOVE:
        return grid
    wider = _aligned(image, grid.part(-1, -1, grid.rows + 2, grid.cols + 2), ALL_OFFSETS)
    return wider.part(1, 1, *grid.shape)


def _stretched(image: Image.Image, grid: PixelGrid) -> PixelGrid:
    """Gives a grid the pitch at which twins lie alike in their cells, however far apart."""
    for _ in range(tuned.STRETCH_ROUNDS):
        cells = grid.cut(image, STRETCH_SIDE)
        first, second, _ = find_twins(cells)
        if not len(first):
            break
        faces = middle(cells[:, 0], ROUGH_SIDE, tuned.FACE_SHARE, tuned.PATCH_BLUR)
        faces -= faces.mean((1, 2), keepdims=True)  # a lighter ground is no shift
        a, b = faces[first], faces[second]
        rises = np.gradient((a + b) / 2, tuned.FACE_SHARE / ROUGH_SIDE, axis=(1, 2))
        effects = (rises * _steps(grid, first, second)[:, :, None, None]).reshape(2, -1)
        growth = np.linalg.lstsq(effects.T, (a - b).ravel(), rcond=None)[0]
        growth = growth.clip(-tuned.MOST_STRETCH, tuned.MOST_STRETCH)
        # The middle of the twins stays where it is.
        row, col = (-growth * (np.mean(divmod(first, grid.cols), axis=1) + 0.5)).tolist()
        height, width = ((1 + growth) * (grid.height, grid.width)).tolist()
        grid = PixelGrid(*grid.point(row, col), width, height, *grid.shape)
        if abs(growth * grid.shape).max() < tuned.SETTLED_STRETCH:
            break
    return grid


def _aligned(image: Image.Image, grid: PixelGrid, offsets: int) -> PixelGrid:
    """Each cell is best predicted by another where none holds bits of two faces."""
    side = ROUGH_SIDE // 2
    sheet = grid.part(-0.5, -0.5, grid.rows + 1, grid.cols + 1).sheet(image, ROUGH_SIDE)
    sheet = sheet[::2] + sheet[1::2]
    sheet = sheet[:, ::2] + sheet[:, 1::2]
    # Only corners and curves count: a straight line is predicted wherever it is cut.
    corners = np.tanh(np.diff(np.diff(sheet, axis=0), axis=1) / tuned.CORNER_CONTRAST)

    def predicted(top: int, left: int) -> float:
        cells = split(corners[top : top + grid.rows * side, left : left + grid.cols * side], side)
        vectors = cells.reshape(len(cells), -1)
        energy = np.einsum("nd,nd->n", vectors, vectors)
        busiest = np.argsort(energy)[-tuned.MOST_COMPARED :]
        gains = 2 * vectors[busiest] @ vectors[busiest].T - energy[busiest]
        np.fill_diagonal(gains, 0)
        # Squares prefer a whole face to two halves, which similar faces predict just as well.
        return float((gains.max(1) ** 2).sum())

    starts = range(0, side, side // offsets)
    scores = np.array([[predicted(top, left) for left in starts] for top in starts])
    # Small faces leave a range of good offsets, and its middle is the answer.
    weights = ((scores - scores.min()) / (np.ptp(scores) + TINY)) ** tuned.OFFSET_SHARPNESS
    turns = np.exp(2j * np.pi * ((np.array(starts) + 0.5) / side - 0.5))
    row, col = np.angle([weights.sum(1) @ turns, weights.sum(0) @ turns]) / (2 * np.pi)
    return grid.part(float(row), float(col), *grid.shape)


def _need(grid: PixelGrid, cells: Floats, twins: Indices) -> float:
    """This is below 1 if twins are always two cells apart, or three: the grid cuts tiles up."""
    first, second = twins[np.argwhere(likeness(slopes(cells[twins])) > tuned.TWIN).T]
    need = 1.0
    for steps, multiple in itertools.product(_steps(grid, first, second), (2, 3)):
        if steps.any():
            off_beat = np.mean(steps[steps != 0] % multiple != 0)
            need *= np.clip(off_beat / tuned.LEAST_OFF_BEAT, tuned.CUT_TILES_WORTH, 1)
    return need


def _steps(grid: PixelGrid, first: Indices, second: Indices) -> Indices:
    """Returns the rows, and the columns, from each cell to its twin."""
    return np.asarray(np.subtract(divmod(second, grid.cols), divmod(first, grid.cols)))
