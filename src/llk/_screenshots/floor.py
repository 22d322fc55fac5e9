"""Whether a cell that shows no tile is empty, or hidden by a dialog, a pause or a blank frame.

What lies under a tile may be any part of a photo, so it cannot be foreseen. But moves take tiles
in pairs and leave the other empty cells as they were, and a cover does neither.
"""

from typing import NamedTuple

import numpy as np

from . import thresholds as tuned
from .grid import EMPTY, Floats, Indices, Mask, middle, squared_distances
from .labelling import Labelling

SAMPLES = 4  # across a cell; a pickled reading holds an array of this size


class Floor(NamedTuple):
    """How each cell looked when it was last surely empty."""

    colours: Floats
    known: Mask
    odd: Indices  # the labels that had odd counts when nothing was last hidden
    contrasts: Floats | float = np.inf  # a pickle from before 0.3 has none


def first_floor(cells: Floats, found: Labelling) -> Floor:
    return Floor(
        _colours(cells), found.labels == EMPTY, found.labels[found.odd()], _contrasts(cells)
    )


def check_floor(cells: Floats, found: Labelling, floor: Floor) -> tuple[Floor, Mask]:
    """Returns the floor as it is now known, and the cells that may be hidden rather than empty."""
    colours, empty, odd = _colours(cells), found.labels == EMPTY, found.labels[found.odd()]
    squares = squared_distances(np.concatenate([colours, floor.colours[floor.known]]))
    nearest = squares[: len(cells), len(cells) :].min(1, initial=np.inf) / colours.shape[1]
    unfamiliar = empty & (nearest > tuned.SAME_FLOOR**2)
    changed = np.count_nonzero(unfamiliar & floor.known)
    contrasts, written = _contrasts(cells), np.zeros_like(empty)
    if (found.labels > EMPTY).any():
        played = np.isin(odd, floor.odd).all() and changed <= tuned.MOST_FLOOR_CHANGES
    else:  # a win must show at least as much floor that is known as floor that is not
        played = changed == 0 and unfamiliar.sum() <= floor.known.sum()
        # The words of a pause may run between the middles of the cells.
        bolder = floor.known & (contrasts > tuned.CLEAR_GAP * floor.contrasts)
        written = bolder & (bolder.sum() > tuned.MOST_FLOOR_CHANGES)
    hidden = unfamiliar & (not played) | written
    sure = empty & ~hidden
    colours = np.where(sure[:, None], colours, floor.colours)
    contrasts = np.where(sure, contrasts, floor.contrasts)
    return Floor(colours, floor.known | sure, floor.odd if hidden.any() else odd, contrasts), hidden


def _colours(cells: Floats) -> Floats:
    """Only the middle counts, since a neighbour's shadow comes and goes."""
    blur = tuned.FLOOR_SHARE / SAMPLES / 2
    return middle(cells, SAMPLES, tuned.FLOOR_SHARE, blur).reshape(len(cells), -1)


def _contrasts(cells: Floats) -> Floats:
    """Returns the sharpest step in brightness across each whole cell, plus what noise may give."""
    return np.asarray(abs(np.diff(cells[:, 0])).max((1, 2)) + tuned.SAME_FLOOR)
