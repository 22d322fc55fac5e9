"""Walls that the caller did not name. A designer lays walls out, but tiles are dealt by chance."""

import math

import numpy as np
from scipy.special import gammainc  # type: ignore[import-untyped]

from .frames import Fit
from .grid import Indices, Mask
from .thresholds import LAID_OUT, LAID_OUT_IF_UNFRAMED

MIRRORS = (np.fliplr, np.flipud, np.flip)


def laid_out(labels: Indices, fit: Fit) -> Mask:
    """Marks the kinds, in a grid of labels, whose places chance would seldom give."""
    tiles, suspects = labels > 0, np.zeros(labels.shape, bool)
    kinds = [labels == label for label in np.unique(labels[tiles])]
    unframed = ~fit.framed[: labels.size].reshape(labels.shape)
    for kind in kinds:
        # Each kind has its chance to fall into a pattern.
        chance = len(kinds) * min(_as_mirrored(kind, tiles), _as_bunched(kind, tiles))
        if chance < (LAID_OUT_IF_UNFRAMED if unframed[kind].all() else LAID_OUT):
            suspects |= kind
    return suspects


def _as_mirrored(kind: Mask, tiles: Mask) -> float:
    """Returns the chance that a deal gives the kind the symmetry that it has."""
    cells = np.arange(kind.size).reshape(kind.shape)
    images = [mirror(cells) for mirror in MIRRORS if np.array_equal(mirror(kind), kind)]
    # A cell and its mirror images are one choice.
    choice = np.min([cells, *images], axis=0)
    mirrored = math.comb(len(np.unique(choice[tiles])), len(np.unique(choice[kind])))
    return min(mirrored / math.comb(int(tiles.sum()), int(kind.sum())), 1)


def _as_bunched(kind: Mask, tiles: Mask) -> float:
    """Returns the chance that a deal puts so many of the kind side by side, by Poisson's law."""
    touching = _neighbours(kind)
    if not touching:
        return 1
    expected = _neighbours(tiles) * math.comb(int(kind.sum()), 2) / math.comb(int(tiles.sum()), 2)
    return float(gammainc(touching, expected))


def _neighbours(marked: Mask) -> int:
    return int((marked[1:] & marked[:-1]).sum() + (marked[:, 1:] & marked[:, :-1]).sum())
