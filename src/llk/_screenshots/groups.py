"""Cells that look the same, but for noise."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csgraph  # type: ignore[import-untyped]

from .distances import Faces
from .grid import Floats, Indices, Mask

NEIGHBOURS = 2
CLOSE_CALL = 1.6  # a distance within this factor of the tolerance could have gone either way


class Links(NamedTuple):
    """Each cell's distance to the few that are most like it: enough to join every group."""

    first: Indices
    second: Indices
    distances: Floats

    @classmethod
    def among(cls, faces: Faces, trust: Floats) -> "Links":
        rough = faces.rough(trust)
        chosen = csgraph.minimum_spanning_tree(np.triu(rough, 1)).toarray() > 0
        np.fill_diagonal(rough, np.inf)
        np.put_along_axis(chosen, rough.argsort()[:, :NEIGHBOURS], True, axis=1)
        first, second = np.nonzero(np.triu(chosen | chosen.T, 1))
        return cls(first, second, faces.distances(first, second, trust))

    def groups(self, kept: Mask, cells: int) -> Indices:
        return components(self.first[kept], self.second[kept], cells)

    def tolerance(self, twins: Mask) -> float:
        """The distance that noise explains: past that of most twins, and up to the first gap."""
        nearest = np.full(len(twins), np.inf)
        for ends in (self.first, self.second):
            np.minimum.at(nearest, ends, self.distances)
        least = 1.5 * np.quantile(nearest[twins], 0.7) + 2.5
        tolerance = least
        for distance in np.sort(self.distances[twins[self.first] & twins[self.second]]):
            if distance <= min(tolerance, 2 * least):
                tolerance = max(tolerance, 1.3 * distance)
        return float(tolerance)


def components(first: Indices, second: Indices, count: int) -> Indices:
    """For each of so many things, the number of the part that these links join it to."""
    graph = coo_array((np.ones(len(first)), (first, second)), (count, count))
    return np.asarray(csgraph.connected_components(graph, directed=False)[1], np.intp)
