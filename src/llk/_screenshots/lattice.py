"""Where the cells are: the pitch at which most of the picture has twins, centred on the faces."""

import itertools
import math

import numpy as np
from PIL import Image

from .grid import Floats, Grid, Indices, middle, split
from .pitch import likely_pitches
from .twins import FACE, TWIN, detail, find_twins, likeness, slopes

ROUGH = 12  # samples across a cell, while searching
PITCHES_TRIED = 6
MOST_CELLS = 6000
MOST_COMPARED = 400


def find_lattice(image: Image.Image) -> Grid | None:
    """A grid around the twins, or None if nothing in the picture comes in pairs."""
    best, most = None, 0.0
    for score, width, height in likely_pitches(image, PITCHES_TRIED):
        rows, cols = math.ceil(image.height / height) + 1, math.ceil(image.width / width) + 1
        if rows * cols > MOST_CELLS:
            continue
        grid, cells = _best_offset(image, Grid(-width, -height, width, height, rows, cols))
        twins = find_twins(cells)
        if not len(twins.first):
            continue
        area = twins.standing.sum() * width * height
        evidence = score**2 * area * _need(grid, cells, twins.first)
        if evidence > most:
            best, most = grid.around(np.isin(np.arange(len(cells)), twins.first), 1), evidence
    return best and fitted(image, best)


def _best_offset(image: Image.Image, grid: Grid) -> tuple[Grid, Floats]:
    """The grid moved by quarters of a cell until other cells best predict each one, and its cells."""
    sheet = grid.part(0, 0, grid.rows + 1, grid.cols + 1).sheet(image, ROUGH)
    # Only corners and curves: a straight line is predicted wherever it is cut.
    corners = np.diff(np.diff(sheet[::2, ::2] + sheet[1::2, 1::2], axis=0), axis=1)
    corners = np.tanh(corners / 60)

    def cells(picture: Floats, side: int, offset: tuple[float, float]) -> Floats:
        top, left = (round(side * share) for share in offset)
        return split(picture[top : top + grid.rows * side, left : left + grid.cols * side], side)

    def predicted(offset: tuple[float, float]) -> float:
        vectors = cells(corners, ROUGH // 2, offset).reshape(grid.rows * grid.cols, -1)
        energy = np.einsum("nd,nd->n", vectors, vectors)
        busiest = np.argsort(energy)[-MOST_COMPARED:]
        gains = 2 * vectors[busiest] @ vectors[busiest].T - energy[busiest]
        np.fill_diagonal(gains, 0)
        return float(gains.max(1).sum())

    offset = max(itertools.product((0, 1 / 3, 2 / 3), repeat=2), key=predicted)
    return grid.part(*offset, *grid.shape), cells(sheet, ROUGH, offset)


def _need(grid: Grid, cells: Floats, twins: Indices) -> float:
    """Below 1 if twins are always two cells apart, or three: such a grid cuts tiles into pieces."""
    first, second = twins[np.argwhere(likeness(slopes(cells[twins])) > TWIN).T]
    need = 1.0
    for steps, multiple in itertools.product(_steps(grid, first, second), (2, 3)):
        if steps.any():
            need *= np.clip(3 * np.mean(steps[steps != 0] % multiple != 0), 0.5, 1)
    return need


def _steps(grid: Grid, first: Indices, second: Indices) -> Indices:
    """The rows, and the columns, from each cell to its twin."""
    return np.asarray(np.subtract(divmod(second, grid.cols), divmod(first, grid.cols)))


def fitted(image: Image.Image, grid: Grid, centre: bool = True) -> Grid:
    """With its pitch made exact, and moved until the faces lie in the middle of their cells."""
    for _ in range(6):
        cells = grid.cut(image, 16)
        first, second, standing = find_twins(cells)
        if not len(first):
            break
        weights = standing * detail(slopes(cells[first])) ** 2
        shift = _face_centre(cells[first], cells[second], weights) if centre else (0, 0)
        before, grid = grid, _stretched(grid, cells, first, second).part(*shift, *grid.shape)
        if abs(np.subtract(grid.box, before.box)).max() < 0.02 * grid.width:
            break
    return grid


def _face_centre(first: Floats, second: Floats, weights: Floats) -> tuple[float, float]:
    """From the middle of the cell. The face is where twins agree and other tiles do not."""
    spread = np.average(abs(first - np.median(first, axis=0)), 0, weights).sum(0)
    face = np.maximum(spread - np.average(abs(first - second), 0, weights).sum(0), 0) + 1e-6
    places = (np.arange(len(face)) + 0.5) / len(face) - 0.5
    return float(face.sum(1) @ places / face.sum()), float(face.sum(0) @ places / face.sum())


def _stretched(grid: Grid, cells: Floats, first: Indices, second: Indices) -> Grid:
    """With the pitch at which twins lie alike in their cells, however far apart they are."""
    a, b = (middle(cells[ends, 0], ROUGH, FACE, 0.05) for ends in (first, second))
    rises = np.gradient((a + b) / 2, FACE / ROUGH, axis=(1, 2))
    effects = (rises * _steps(grid, first, second)[:, :, None, None]).reshape(2, -1)
    taller, wider = np.linalg.lstsq(effects.T, (a - b).ravel(), rcond=None)[0].clip(-0.02, 0.02).tolist()
    row, col = np.mean(divmod(first, grid.cols), axis=1) + 0.5
    moved = grid.part(-taller * float(row), -wider * float(col), *grid.shape)
    return moved._replace(width=grid.width * (1 + wider), height=grid.height * (1 + taller))
