"""Cells that show the same thing, roughly: the first sign of where the tiles are.

Tiles come in pairs and scenery does not. Flat or striped scenery repeats too, so only cells with
detail that runs in more than one direction count.
"""

from typing import NamedTuple

import numpy as np

from . import thresholds as tuned
from .grid import Floats, Indices, middle, squared_distances

LEAST_STANDING = 0.01  # any twins are better than none


class Twins(NamedTuple):
    """Each cell that has a twin, the twin, and how much the pair stands out, up to 1."""

    first: Indices
    second: Indices
    standing: Floats


def find_twins(cells: Floats) -> Twins:
    changes = slopes(cells)
    busy = np.flatnonzero(detail_both_ways(changes)[0] > tuned.LEAST_DETAIL)
    alike = likeness(changes[busy])
    found = np.flatnonzero(alike.max(1, initial=0) > tuned.TWIN)
    if not len(found):
        return Twins(found, found, np.empty(0, np.float32))
    places, alike = busy[found], alike[np.ix_(found, found)]
    # Likeness is blind to colour, which may be all that tells kinds apart.
    colours = middle(cells[places], tuned.COLOUR_SAMPLES, tuned.FACE_SHARE, tuned.PATCH_BLUR)
    colours = colours.reshape(len(places), -1)
    apart = np.sqrt(squared_distances(colours) / colours.shape[1]) + tuned.FAINT
    twin = np.where(alike > tuned.TWIN, alike - apart / tuned.COLOUR_SPAN, -np.inf).argmax(1)
    # A wallpaper's cell is as near to most others as it is to its twin.
    common = np.quantile(apart, tuned.COMMON_DISTANCE, axis=1)
    standing = 1 - apart[np.arange(len(twin)), twin] / common
    return Twins(places, places[twin], standing.clip(LEAST_STANDING, 1).astype(np.float32))


def slopes(cells: Floats) -> Floats:
    """Returns how the middle of each cell changes across and down, as (cells, 2, samples)."""
    small = middle(cells, tuned.SLOPE_SAMPLES + 1, tuned.FACE_SHARE, tuned.SLOPE_BLUR) / 2
    across, down = np.diff(small, axis=3), np.diff(small, axis=2)
    across, down = across[:, :, 1:] + across[:, :, :-1], down[..., 1:] + down[..., :-1]
    changes = np.stack([across, down], 1).reshape(len(cells), 2, 3 * tuned.SLOPE_SAMPLES**2)
    return np.asarray(changes, np.float32)


def detail_both_ways(slopes: Floats) -> Floats:
    """Returns the typical slope near the centre, the weak way and the strong: a shadow has one."""
    near = np.outer(*[np.hanning(tuned.SLOPE_SAMPLES).astype(np.float32)] * 2).ravel()
    weighted = slopes * np.tile(near / near.sum(), 3)
    squares = np.linalg.eigvalsh(weighted @ slopes.transpose(0, 2, 1)).T
    return np.asarray(np.sqrt(np.maximum(squares, 0)), np.float32)


def likeness(slopes: Floats) -> Floats:
    """Returns how like each cell is to every other, up to 1, whatever their tint and contrast.

    It is the worse of across and down, or two cells that one line crosses would be alike.
    """
    units = slopes / np.sqrt((slopes**2).sum(2, keepdims=True) + tuned.SLOPE_NOISE)
    across, down = units.swapaxes(0, 1)
    alike: Floats = np.minimum(across @ across.T, down @ down.T)
    np.fill_diagonal(alike, 0)
    return alike
