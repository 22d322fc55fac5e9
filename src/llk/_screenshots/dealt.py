"""Whether what was found is a board. Menus, text and patterns repeat too, but not at random."""

import math

import numpy as np

from .grid import EMPTY, Indices, Mask
from .thresholds import (
    FORGIVEN_KINDS,
    LEAST_DIAGONAL,
    LEAST_FILL,
    LEAST_TILES,
    MOST_DOUBTED_KINDS,
    MOST_IN_STEP,
    MOST_LONE_FACES,
    MOST_OF_ONE_KIND,
    MOST_STRAY_DOUBTS,
)


def enough_tiles(count: int, shape: tuple[int, ...]) -> bool:
    return count >= max(LEAST_TILES, LEAST_FILL * math.prod(shape))


def is_dealt(labels: Indices, doubtful: Mask, framed: bool) -> bool:
    """A deal has several clear kinds, scattered over a grid of labels."""
    tiles = labels[labels > EMPTY]
    if not enough_tiles(len(tiles), labels.shape):
        return False
    if not framed and doubtful[labels == EMPTY].sum() > MOST_STRAY_DOUBTS * len(tiles):
        return False  # these are a few chance twins in a crowd of other things
    counts = np.bincount(tiles)
    lone, paired = int((counts == 1).sum()), int((counts > 1).sum())
    if not (framed and lone <= min(MOST_LONE_FACES, paired)):
        lone = 0  # these are no flowers, which would be clear although in doubt
    doubted = len(np.unique(labels[doubtful])) - lone
    if doubted > FORGIVEN_KINDS + MOST_DOUBTED_KINDS * (tiles.max() - lone):
        return False
    if counts.max() > MOST_OF_ONE_KIND * len(tiles):
        return False
    cells = np.argwhere(labels > EMPTY)
    first, second = np.nonzero(np.triu(tiles[:, None] == tiles, 1))
    steps = cells[second] - cells[first]
    commonest = np.unique(steps, axis=0, return_counts=True)[1].max(initial=0)
    diagonal = steps.all(1).sum()
    return bool(diagonal > LEAST_DIAGONAL * len(steps) and commonest < MOST_IN_STEP * len(tiles))
