"""Cells that look the same, but for noise."""

import math
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csgraph  # type: ignore[import-untyped]

from .faces import Faces
from .grid import Floats, Indices, Mask
from .thresholds import (
    CLEAR_GAP,
    FAINT,
    GAP_WORTH,
    LEAST_GAP,
    LENGTH_COST,
    NEIGHBOURS,
    ODD_COST,
    PLAINLY_DIFFERENT,
)

FORBIDDEN = np.float32(1e12)  # a rough distance beyond all others


class Links(NamedTuple):
    """Each cell's distance to the few that are most like it: enough to join every look."""

    first: Indices
    second: Indices
    distances: Floats

    @classmethod
    def among(
        cls, faces: Faces, trust: Floats, tolerance: float, allowed: Mask | bool = True
    ) -> "Links":
        rough = np.where(allowed, faces.rough(trust), FORBIDDEN)
        tree = csgraph.minimum_spanning_tree(np.triu(rough, 1)).toarray() > 0
        np.fill_diagonal(rough, FORBIDDEN)

        def measured(chosen: Mask) -> Links:
            first, second = np.nonzero(np.triu((chosen | chosen.T) & allowed, 1))
            return cls(first, second, faces.distances(first, second, trust))

        links = measured(tree)
        # The rough distance may put a similar kind first, so one cell of each look goes further.
        leaders = np.unique(links.looks(tolerance, len(rough)), return_index=True)[1]
        further = np.zeros_like(tree)
        further[np.ix_(leaders, leaders)] = _nearest(rough[np.ix_(leaders, leaders)], NEIGHBOURS)
        further &= ~(tree | tree.T)
        return cls(*(np.r_[ends] for ends in zip(links, measured(further), strict=True)))

    def looks(self, tolerance: float, cells: int) -> Indices:
        """Numbers the cells so that those within the tolerance of each other share a number."""
        same = self.distances <= tolerance
        return components(self.first[same], self.second[same], cells)

    def best_tolerance(self, tiles: int, most_lone: int) -> tuple[float, float]:
        """Returns the distance that best divides noise from difference, and its score.

        Links are added shortest first. The best place to stop has a wide gap before the next
        link, and counts such as a game has.
        """
        look, longest, best = np.arange(tiles), 0.0, (FAINT, -math.inf)
        order = np.argsort(self.distances)
        links = zip(*(column[order].tolist() for column in self), strict=True)
        for a, b, distance in [*links, (0, 0, PLAINLY_DIFFERENT)]:  # the last allows for one kind
            if look[a] == look[b] and a != b:
                continue
            gap = (distance + FAINT) / (longest + FAINT)
            if gap > LEAST_GAP:
                score = _plausibility(np.bincount(look), most_lone) - LENGTH_COST * longest
                score += GAP_WORTH * math.log(min(gap, CLEAR_GAP))
                if score > best[1]:
                    best = (longest + FAINT) * min(gap**0.5, CLEAR_GAP) - FAINT, score
            look[look == look[b]], longest = look[a], distance
        return best


def _plausibility(counts: Indices, most_lone: int) -> float:
    """Even counts speak for a tolerance, and odd ones against it."""
    odd, lone = int((counts % 2).sum()), int((counts == 1).sum())
    even = np.count_nonzero(counts) - odd
    # A selected tile leaves two odd counts, which make an even one later. Flowers occur once each.
    selected = min(odd, 2)
    flowers = min(lone, most_lone, odd - selected)
    return float(even + selected / 2 - ODD_COST * (odd - selected - flowers))


def components(first: Indices, second: Indices, count: int) -> Indices:
    """Numbers so many things by the part that these links join them to."""
    graph = coo_array((np.ones(len(first)), (first, second)), (count, count))
    return np.asarray(csgraph.connected_components(graph, directed=False)[1], np.intp)


def _nearest(distances: Floats, count: int) -> Mask:
    chosen = np.zeros(distances.shape, bool)
    np.put_along_axis(chosen, distances.argsort()[:, :count], True, axis=1)
    return chosen
