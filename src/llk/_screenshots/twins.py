"""Cells that show the same thing, roughly: the first sign of where the tiles are.

Tiles come in pairs and scenery does not. Flat or striped scenery repeats too, so only cells with
detail that runs in more than one direction count.
"""

import numpy as np

from .grid import Floats, Indices, middle

FACE = 0.66  # the share of a cell that is safe from its frame and its neighbours
LEAST_DETAIL = 0.8  # in levels a sample; JPEG noise has less
TWIN = 0.8  # the likeness of twins


def slopes(cells: Floats, share: float = FACE) -> Floats:
    """How the middle of each cell changes across and down, as (cells, 2, samples)."""
    small = middle(cells, 13, share, 0.04)
    across, down = np.diff(small, axis=3), np.diff(small, axis=2)
    across, down = across[:, :, 1:] + across[:, :, :-1], down[..., 1:] + down[..., :-1]
    return np.stack([across, down], 1).reshape(len(cells), 2, 3 * 12 * 12) * np.float32(0.5)


def detail(slopes: Floats) -> Floats:
    """The typical slope in the direction that has least."""
    least = np.linalg.eigvalsh(slopes @ slopes.transpose(0, 2, 1))[:, 0]
    return np.asarray(np.sqrt(np.maximum(least, 0) * 3 / slopes.shape[2]), np.float32)


def likeness(first: Floats, second: Floats) -> Floats:
    """Of every two cells' slopes, up to 1, whatever their tint and contrast.

    It is the worse of across and down, or two cells that one line crosses would be alike.
    """
    a, b = (s / np.sqrt((s**2).sum(2, keepdims=True) + 50) for s in (first, second))
    return np.asarray(np.minimum(a[:, 0] @ b[:, 0].T, a[:, 1] @ b[:, 1].T), np.float32)


def find_twins(cells: Floats) -> tuple[Indices, Indices, Floats]:
    """The cells that have a twin, their twins, and how much each pair stands out, up to 1."""
    changes = slopes(cells)
    busy = np.flatnonzero(detail(changes) > LEAST_DETAIL)
    alike = likeness(changes[busy], changes[busy])
    np.fill_diagonal(alike, 0)
    if not len(busy):
        return busy, busy, np.empty(0, np.float32)
    best = alike.max(1)
    # A wallpaper's cell is as like all the others as it is like its twin.
    others = np.median(alike[:, best > TWIN], axis=1) if (best > TWIN).sum() > 4 else 0
    standing = np.clip((best - np.maximum(others, TWIN)) / (1 - TWIN), 0, 1)
    found = best > TWIN
    return busy[found], busy[alike.argmax(1)[found]], standing[found]
