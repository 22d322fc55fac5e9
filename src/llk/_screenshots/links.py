"""Cells that look the same, but for noise."""

import math
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csgraph  # type: ignore[import-untyped]

from . import thresholds as tuned
from .faces import FaceImages
from .grid import Floats, Indices, Mask

FORBIDDEN = np.float32(1e12)  # a rough distance beyond all others


class Links(NamedTuple):
    """Each cell's distance to the few that are most like it: enough to join every look."""

    first: Indices
    second: Indices
    distances: Floats

    @classmethod
    def among(
        cls, faces: FaceImages, trust: Floats, tolerance: float, allowed: Mask | bool = True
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
        further, among_leaders = np.zeros_like(tree), np.ix_(leaders, leaders)
        further[among_leaders] = _nearest(rough[among_leaders], tuned.NEIGHBOURS)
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
        look, longest, best = np.arange(tiles), 0.0, (tuned.FAINT, -math.inf)
        order = np.argsort(self.distances)
        links = zip(*(column[order].tolist() for column in self), strict=True)
        beyond = 0, 0, tuned.PLAINLY_DIFFERENT  # a gap after the last link allows for one kind
        for a, b, distance in [*links, beyond]:
            if look[a] == look[b] and a != b:
                continue
            gap = (distance + tuned.FAINT) / (longest + tuned.FAINT)
            if gap > tuned.LEAST_GAP:
                score = _plausibility(np.bincount(look), most_lone) - tuned.LENGTH_COST * longest
                score += tuned.GAP_WORTH * math.log(min(gap, tuned.CLEAR_GAP))
                if score > best[1]:
                    midway = (longest + tuned.FAINT) * min(gap**0.5, tuned.CLEAR_GAP)
                    best = midway - tuned.FAINT, score
            look[look == look[b]], longest = look[a], distance
        return best

    def parted_evenly(self, tolerance: float, tiles: int) -> Mask:
        """Marks the looks that part at a gap below the tolerance, where no more counts are odd."""
        look = self.looks(tolerance, tiles)
        counts = np.bincount(look)
        graph = coo_array((self.distances + tuned.FAINT, (self.first, self.second)), (tiles, tiles))
        joins = np.sort(csgraph.minimum_spanning_tree(graph).data)
        noise, further = joins[:-1], joins[1:]
        gaps = further > noise + tuned.FAINT
        for smaller in ((noise + further)[gaps] / 2 - tuned.FAINT).tolist():
            part = self.looks(min(smaller, tolerance), tiles)
            if (np.bincount(part) % 2).sum() == (counts % 2).sum():
                return np.asarray(np.bincount(part)[part] < counts[look])
        return np.zeros(tiles, bool)


def _plausibility(counts: Indices, most_lone: int) -> float:
    """Even counts speak for a tolerance, and odd ones against it."""
    odd, lone = int((counts % 2).sum()), int((counts == 1).sum())
    even = np.count_nonzero(counts) - odd
    flowers = min(lone, most_lone)  # they occur once each
    # A selected tile leaves two odd counts, which make an even one later.
    return float(even - max(odd - flowers - 2, 0))


def components(first: Indices, second: Indices, count: int) -> Indices:
    """Numbers so many things by the part that these links join them to."""
    graph = coo_array((np.ones(len(first)), (first, second)), (count, count))
    return np.asarray(csgraph.connected_components(graph, directed=False)[1], np.intp)


def _nearest(distances: Floats, count: int) -> Mask:
    chosen = np.zeros(distances.shape, bool)
    np.put_along_axis(chosen, distances.argsort()[:, :count], True, axis=1)
    return chosen
