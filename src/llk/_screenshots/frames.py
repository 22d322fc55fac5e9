"""What a game's tiles share whatever their faces: the edges of a frame, and a body colour."""

from typing import NamedTuple

import numpy as np

from .grid import Floats, middle

SAMPLES = 16
FRAMED, FOREIGN = 0.55, 0.3


class Frame(NamedTuple):
    edges: Floats
    edge_weights: Floats
    colours: Floats
    spread: Floats

    @classmethod
    def of(cls, tiles: Floats) -> "Frame":
        """Learnt from medians, so a few of the tiles may be something else."""
        colours, edges = _views(tiles)
        usual_edges, usual_colours = np.median(edges, axis=0), np.median(colours, axis=0)
        from_centre = abs(np.linspace(-1, 1, SAMPLES - 1))
        rim = np.maximum(from_centre[:, None], from_centre) > 0.6
        strength = (usual_edges**2).sum(0) * rim
        weights = np.minimum(strength, np.quantile(strength, 0.9))
        spread = np.quantile(np.linalg.norm(colours - usual_colours, axis=1), 0.7, axis=0) + 4
        return cls(usual_edges, weights / (weights.sum() + 1e-6), usual_colours, spread)

    def fit(self, cells: Floats) -> Floats:
        """For each cell, how well its edges fit and how well its colours do, up to 1."""
        colours, edges = _views(cells)

        def product(a: Floats, b: Floats) -> Floats:
            return np.asarray(np.einsum("...cyx,...cyx->...", a * self.edge_weights, b))

        sizes = (product(edges, edges) + 4) * (product(self.edges, self.edges) + 4)
        close = np.linalg.norm(colours - self.colours, axis=1) < 3 * self.spread
        trust = self.spread**-2
        shares = (close * trust).sum((1, 2)) / trust.sum()
        return np.stack([product(edges, self.edges) / np.sqrt(sizes), shares], 1)


def _views(cells: Floats) -> tuple[Floats, Floats]:
    small = middle(cells, SAMPLES, 1, 0.035)
    return small, np.concatenate([np.diff(small)[:, :, 1:], np.diff(small, axis=2)[..., 1:]], 1)
