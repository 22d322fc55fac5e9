"""Where the cells are: the pitch and the offset at which most of the picture has twins."""

import itertools
import math

import numpy as np
from PIL import Image

from .grid import Floats, Grid, Indices, middle, split
from .pitch import likely_pitches
from .twins import FACE, TWIN, find_twins, likeness, slopes

ROUGH = 12  # samples across a cell, while searching
PITCHES_TRIED = 5
MOST_CELLS = 6000
MOST_COMPARED = 300
LEAST_TWINS, MOST_SHIFT = 16, 0.2  # to move a given grid, and by what share of a cell


def find_lattice(image: Image.Image) -> Grid | None:
    """A grid around the twins, or None if nothing in the picture comes in pairs."""
    best, most = None, 0.0
    for score, width, height in likely_pitches(image, PITCHES_TRIED):
        rows, cols = math.ceil(image.height / height) + 1, math.ceil(image.width / width) + 1
        if rows * cols > MOST_CELLS:
            continue
        grid = _aligned(image, Grid(-width / 2, -height / 2, width, height, rows, cols), 3)
        cells = grid.cut(image, ROUGH)
        twins, _, standing = find_twins(cells)
        if not len(twins):
            continue
        # Counting twins would favour small cells, and their area large ones with a tile in each.
        evidence = score**2 * standing.sum() * (width * height) ** 0.6 * _need(grid, cells, twins)
        if evidence > most:
            best, most = grid.around(np.isin(np.arange(len(cells)), twins), margin=1), evidence
    return best and _aligned(image, stretched(image, best), 6)


def centred(image: Image.Image, grid: Grid) -> Grid:
    """A grid that is a little out, moved onto the faces if there are enough to go by."""
    if len(find_twins(grid.cut(image, ROUGH)).first) < LEAST_TWINS:
        return grid
    wider = _aligned(image, grid.part(-1, -1, grid.rows + 2, grid.cols + 2), 6)
    moved = wider.part(1, 1, *grid.shape)
    shift = abs(moved.left - grid.left) / grid.width, abs(moved.top - grid.top) / grid.height
    return moved if max(shift) < MOST_SHIFT else grid


def _aligned(image: Image.Image, grid: Grid, steps: int) -> Grid:
    """Moved to where each cell is best predicted by another, as none holds bits of two faces."""
    side = ROUGH // 2
    sheet = grid.part(-0.5, -0.5, grid.rows + 1, grid.cols + 1).sheet(image, ROUGH)
    sheet = sheet[::2] + sheet[1::2]
    # Only corners and curves: a straight line is predicted wherever it is cut.
    corners = np.tanh(np.diff(np.diff(sheet[:, ::2] + sheet[:, 1::2], axis=0), axis=1) / 120)

    def predicted(top: int, left: int) -> float:
        cells = split(corners[top : top + grid.rows * side, left : left + grid.cols * side], side)
        vectors = cells.reshape(len(cells), -1)
        energy = np.einsum("nd,nd->n", vectors, vectors)
        busiest = np.argsort(energy)[-MOST_COMPARED:]
        gains = 2 * vectors[busiest] @ vectors[busiest].T - energy[busiest]
        np.fill_diagonal(gains, 0)
        # Squares prefer a whole face to two halves, which similar faces predict just as well.
        return float((gains.max(1) ** 2).sum())

    starts = range(0, side, side // steps)
    scores = np.array([[predicted(top, left) for left in starts] for top in starts])
    # Small faces leave a range of good offsets, and its middle is the answer.
    weights = ((scores - scores.min()) / (np.ptp(scores) + 1e-6)) ** 3
    turns = np.exp(2j * np.pi * ((np.array(starts) + 0.5) / side - 0.5))
    row, col = np.angle([weights.sum(1) @ turns, weights.sum(0) @ turns]) / (2 * np.pi)
    return grid.part(float(row), float(col), *grid.shape)


def _need(grid: Grid, cells: Floats, twins: Indices) -> float:
    """Below 1 if twins are always two cells apart, or three: such a grid cuts tiles into pieces."""
    first, second = twins[np.argwhere(likeness(slopes(cells[twins])) > TWIN).T]
    need = 1.0
    for steps, multiple in itertools.product(_steps(grid, first, second), (2, 3)):
        if steps.any():
            need *= np.clip(4 * np.mean(steps[steps != 0] % multiple != 0), 0.4, 1)
    return need


def _steps(grid: Grid, first: Indices, second: Indices) -> Indices:
    """The rows, and the columns, from each cell to its twin."""
    return np.asarray(np.subtract(divmod(second, grid.cols), divmod(first, grid.cols)))


def stretched(image: Image.Image, grid: Grid) -> Grid:
    """With the pitch at which twins lie alike in their cells, however far apart they are."""
    for _ in range(4):
        cells = grid.cut(image, 16)
        first, second, _ = find_twins(cells)
        if not len(first):
            break
        a, b = (middle(cells[ends, 0], ROUGH, FACE, 0.05) for ends in (first, second))
        rises = np.gradient((a + b) / 2, FACE / ROUGH, axis=(1, 2))
        effects = (rises * _steps(grid, first, second)[:, :, None, None]).reshape(2, -1)
        growth = np.linalg.lstsq(effects.T, (a - b).ravel(), rcond=None)[0].clip(-0.02, 0.02)
        # The middle of the twins stays where it is.
        row, col = (-growth * (np.mean(divmod(first, grid.cols), axis=1) + 0.5)).tolist()
        height, width = ((1 + growth) * (grid.height, grid.width)).tolist()
        grid = Grid(*grid.point(row, col), width, height, *grid.shape)
        if abs(growth * grid.shape).max() < 0.03:
            break
    return grid
