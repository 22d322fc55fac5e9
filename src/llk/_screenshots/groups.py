"""Cells that look the same, but for noise."""

import math
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csgraph  # type: ignore[import-untyped]

from .faces import Faces
from .grid import Floats, Indices, Mask

NEIGHBOURS = 4
FORBIDDEN = np.float32(1e12)  # a rough distance beyond all others
FAINT = 2.0  # a distance that no eye sees; it is added to both sides of a ratio
CLEAR_GAP = 2.5  # a wider gap is no better evidence
PLAIN = 40.0  # a distance at which faces plainly differ


class Links(NamedTuple):
    """Each cell's distance to the few that are most like it: enough to join every group."""

    first: Indices
    second: Indices
    distances: Floats

    @classmethod
    def among(
        cls, faces: Faces, trust: Floats, allowed: Mask | bool = True, tolerance: float = FAINT
    ) -> "Links":
        rough = np.where(allowed, faces.rough(trust), FORBIDDEN)
        tree = csgraph.minimum_spanning_tree(np.triu(rough, 1)).toarray() > 0
        np.fill_diagonal(rough, FORBIDDEN)

        def measured(chosen: Mask) -> Links:
            first, second = np.nonzero(np.triu((chosen | chosen.T) & allowed, 1))
            return cls(first, second, faces.distances(first, second, trust))

        near = tree | _nearest(rough, 1)
        links = measured(near)
        # The rough distance may put a similar kind first, so one cell of each group looks further.
        leaders = np.unique(links.groups(tolerance, len(rough)), return_index=True)[1]
        further = np.zeros_like(tree)
        further[np.ix_(leaders, leaders)] = _nearest(rough[np.ix_(leaders, leaders)], NEIGHBOURS)
        further &= ~(near | near.T)
        return cls(*(np.r_[ends] for ends in zip(links, measured(further), strict=True)))

    def groups(self, tolerance: float, cells: int) -> Indices:
        same = self.distances <= tolerance
        return components(self.first[same], self.second[same], cells)

    def best_tolerance(self, tiles: int) -> tuple[float, float]:
        """The distance that best divides noise from difference, and its score.

        Links are added shortest first. The best place to stop has a wide gap before the next
        link, many groups with an even count, and few with an odd one.
        """
        group, odd, even = np.arange(tiles), tiles, 0
        longest, best = 0.0, (-math.inf, FAINT)
        order = np.argsort(self.distances)
        links = zip(*(column[order].tolist() for column in self), strict=True)
        for a, b, distance in [*links, (0, 0, PLAIN)]:  # the last allows for a single kind
            ours, theirs = group == group[a], group == group[b]
            if group[a] == group[b] and a != b:
                continue
            gap = (distance + FAINT) / (longest + FAINT)
            # A selected tile leaves two odd groups, which are put right later.
            counts = even + min(odd, 2) / 2 - 1.5 * max(odd - 2, 0)
            score = counts + 6 * math.log(min(gap, CLEAR_GAP)) - longest / 10
            if score > best[0] and distance > 1.5 * FAINT and gap > 1.05:
                best = score, (longest + FAINT) * min(gap**0.5, CLEAR_GAP) - FAINT
            both_odd = int(ours.sum() * theirs.sum() % 2)
            odd, even = odd - 2 * both_odd, even + 2 * both_odd - 1
            group[theirs], longest = group[a], distance
            if longest > 0.75 * PLAIN:
                break
        return best[1], best[0]


def components(first: Indices, second: Indices, count: int) -> Indices:
    """For each of so many things, the number of the part that these links join it to."""
    graph = coo_array((np.ones(len(first)), (first, second)), (count, count))
    return np.asarray(csgraph.connected_components(graph, directed=False)[1], np.intp)


def _nearest(distances: Floats, count: int) -> Mask:
    chosen = np.zeros(distances.shape, bool)
    np.put_along_axis(chosen, distances.argsort()[:, :count], True, axis=1)
    return chosen
