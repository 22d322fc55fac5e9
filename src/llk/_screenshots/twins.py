"""Cells that show the same thing, roughly: the first sign of where the tiles are.

Tiles come in pairs and scenery does not. Flat or striped scenery repeats too, so only cells with
detail that runs in more than one direction count.
"""

from typing import NamedTuple

import numpy as np

from .grid import Floats, Indices, middle

FACE = 0.66  # the share of a cell that is safe from its frame and its neighbours
SAMPLES = 12
LEAST_DETAIL = 0.8  # in levels a sample; JPEG noise has less
TWIN, AKIN = 0.8, 0.55  # the likeness of twins, and of a tile to its kind when partly hidden
ALL_BUT_SAME = 0.93  # a likeness that chance does not reach
NO_BOARD = "found no board in the image: nothing in it looks like pairs of tiles on a grid"


class Twins(NamedTuple):
    """Each cell that has a twin, the twin, and how much the pair stands out, up to 1."""

    first: Indices
    second: Indices
    standing: Floats


def find_twins(cells: Floats) -> Twins:
    changes = slopes(cells)
    busy = np.flatnonzero(detail(changes) > LEAST_DETAIL)
    alike = likeness(changes[busy])
    found = np.flatnonzero(alike.max(1, initial=0) > TWIN)
    if not len(found):
        return Twins(found, found, np.empty(0, np.float32))
    places, alike = busy[found], alike[np.ix_(found, found)]
    # Likeness is blind to colour, which may be all that tells kinds apart.
    colours = middle(cells[places], 6, FACE, 0.05).reshape(len(places), -1)
    apart = np.sqrt(squared_distances(colours) / colours.shape[1]) + 2
    twin = np.where(alike > TWIN, alike - apart / 100, -np.inf).argmax(1)
    # A wallpaper's cell is as near to most others as it is to its twin.
    standing = 1 - apart[np.arange(len(twin)), twin] / np.quantile(apart, 0.7, axis=1)
    return Twins(places, places[twin], standing.clip(0.01, 1).astype(np.float32))


def squared_distances(vectors: Floats) -> Floats:
    vectors = vectors - vectors.mean(0)
    products = vectors @ vectors.T
    return np.asarray(
        np.maximum(products.diagonal()[:, None] + products.diagonal() - 2 * products, 0)
    )


def slopes(cells: Floats) -> Floats:
    """How the middle of each cell changes across and down, as (cells, 2, samples)."""
    small = middle(cells, SAMPLES + 1, FACE, 0.04) / 2
    across, down = np.diff(small, axis=3), np.diff(small, axis=2)
    across, down = across[:, :, 1:] + across[:, :, :-1], down[..., 1:] + down[..., :-1]
    return np.asarray(np.stack([across, down], 1).reshape(len(cells), 2, -1), np.float32)


def detail(slopes: Floats) -> Floats:
    """The typical slope in the direction that has least, near the centre: a shadow is no face."""
    near = np.outer(*[np.hanning(SAMPLES).astype(np.float32)] * 2).ravel()
    weighted = slopes * np.tile(near / near.sum(), 3)
    least = np.linalg.eigvalsh(weighted @ slopes.transpose(0, 2, 1))[:, 0]
    return np.asarray(np.sqrt(np.maximum(least, 0)), np.float32)


def likeness(slopes: Floats) -> Floats:
    """Of each cell to every other, up to 1, whatever their tint and contrast.

    It is the worse of across and down, or two cells that one line crosses would be alike.
    """
    across, down = (s / np.sqrt((s**2).sum(1, keepdims=True) + 50) for s in slopes.swapaxes(0, 1))
    alike: Floats = np.minimum(across @ across.T, down @ down.T)
    np.fill_diagonal(alike, 0)
    return alike
