"""Unnamed walls, and ornaments. A designer lays them out, but tiles are dealt by chance."""

import math

import numpy as np
from scipy.special import gammainc  # type: ignore[import-untyped]

from . import thresholds as tuned
from .frames import Fit
from .grid import Floats, Indices, Mask

MIRRORS = (np.fliplr, np.flipud, np.flip)


def wall_like(labels: Indices, fit: Fit) -> Mask:
    """Marks the kinds, in a grid of labels, whose places, colours or count a deal seldom gives."""
    tiles, suspects = labels > 0, np.zeros(labels.shape, bool)
    kinds = [labels == label for label in np.unique(labels[tiles])]
    for kind in kinds:
        chance = min(pattern(kind, tiles) for pattern in (_as_mirrored, _as_bunched, _as_in_line))
        rare = tuned.LAID_OUT if fit.framed[np.flatnonzero(kind)].any() else tuned.LAID_OUT_UNFRAMED
        if len(kinds) * chance < rare:  # each kind has its chance to fall into a pattern
            suspects |= kind
    if len(kinds) >= tuned.LEAST_KINDS:
        colours = fit.colours[: labels.size].reshape(labels.shape)
        suspects |= _oddly_coloured(kinds, colours) | _too_many(kinds)
    framed = fit.framed[: labels.size].reshape(labels.shape)
    return suspects | _ornaments(labels) | _outsiders(labels, framed)


def _outsiders(labels: Indices, framed: Mask) -> Mask:
    """Marks the kinds that lie wholly beside a board of framed tiles, as buttons do."""
    tiles = labels > 0
    rows, cols = np.nonzero(tiles & framed)
    if 2 * len(rows) <= tiles.sum():
        return np.zeros_like(tiles)
    board = labels[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    return np.asarray(tiles & ~np.isin(labels, board))


def _ornaments(labels: Indices) -> Mask:
    """Marks each edge of the board whose many tiles all have their partners in that edge."""
    found = np.zeros(labels.shape, bool)
    for edge in (labels[0], labels[-1], labels[:, 0], labels[:, -1]):
        motifs = np.isin(labels, edge[edge > 0])
        if tuned.LEAST_MOTIFS < (edge > 0).sum() == motifs.sum() < (labels > 0).sum():
            found |= motifs
    return found


def _oddly_coloured(kinds: list[Mask], colours: Floats) -> Mask:
    """One kind alone lacks the colours that all the others share."""
    fits = np.array([colours[kind].max() for kind in kinds])
    worst, next_worst = fits.argsort()[:2]
    return np.asarray(kinds[worst] & (fits[worst] < fits[next_worst] - tuned.ODD_COLOURS))


def _too_many(kinds: list[Mask]) -> Mask:
    """A deal shares its pairs out evenly, but one kind has far more than the others."""
    *others, commonest = sorted(kinds, key=np.count_nonzero)
    counts = np.array([kind.sum() for kind in others])
    # Until half of the kinds have lost a pair, their count is the one that was dealt.
    most = counts.max() if np.median(counts) == counts.max() > 2 else 2 * counts.max()
    return np.asarray(commonest & (commonest.sum() > most + tuned.COUNT_SLACK))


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


def _as_in_line(kind: Mask, tiles: Mask) -> float:
    """Returns the chance that a deal keeps the kind to one row or column."""
    count = int(kind.sum())
    for axis in (0, 1):
        if kind.sum(axis).max() == count:
            ways = sum(math.comb(line, count) for line in tiles.sum(axis).tolist())
            return ways / math.comb(int(tiles.sum()), count)
    return 1


def _neighbours(marked: Mask) -> int:
    return int((marked[1:] & marked[:-1]).sum() + (marked[:, 1:] & marked[:, :-1]).sum())
