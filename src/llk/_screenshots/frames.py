"""What a game's tiles share whatever their faces: the edges of a frame, and a body colour."""

from typing import NamedTuple

import numpy as np

from .grid import Floats, Mask, from_centre, middle

SAMPLES = 16
FAINT_EDGES, CLEAR_EDGES, EXACT_EDGES = 0.35, 0.65, 0.9  # as shares of a typical tile's fit


class Fit(NamedTuple):
    """How each cell compares with a frame."""

    edges: Floats  # 1 for a typical tile
    framed: Mask  # its edges and its colours both fit
    foreign: Mask  # neither does, in a game whose tiles have frames
    tinted: Mask  # its colours do not


class Frame:
    def __init__(self, tiles: Floats) -> None:
        """Learns from medians, so a few of the tiles may be something else."""
        colours, edges = _views(tiles)
        self._colours = np.median(colours, axis=0)
        # As much of each edge as most tiles have, which leaves out their faces.
        self._edges = np.clip(0, *np.quantile(edges, (0.25, 0.75), axis=0)).astype(np.float32)
        self._spread = np.quantile(self._deviations(colours), 0.7, axis=0) + 4
        strength = (self._edges**2).sum(0) * (from_centre(SAMPLES - 1) > 0.6)
        weights = np.minimum(strength, np.quantile(strength, 0.9))
        self._weights = np.asarray(weights / (weights.sum() + 1e-6), np.float32)
        self._usual_fit = float(np.median(self._edge_fit(edges)))
        self.exists = self._usual_fit > 0.5

    def fit(self, cells: Floats) -> Fit:
        colours, edges = _views(cells)
        edge_fit = self._edge_fit(edges) / max(self._usual_fit, 0.5)
        close, trust = self._deviations(colours) < 3 * self._spread, self._spread**-2
        colour_fit = (close * trust).sum((1, 2)) / trust.sum()
        # The better the colours fit, the less is asked of the edges, which may be faint.
        framed = edge_fit > np.where(colour_fit > 0.9, FAINT_EDGES, CLEAR_EDGES)
        framed &= (colour_fit > 0.7) & self.exists
        tinted = colour_fit < 0.4
        return Fit(edge_fit, framed, (edge_fit < 0.33) & tinted & self.exists, tinted)

    def _deviations(self, colours: Floats) -> Floats:
        return np.asarray(np.linalg.norm(colours - self._colours, axis=1))

    def _edge_fit(self, edges: Floats) -> Floats:
        """A correlation, in which edges too faint to see count for little."""

        def product(a: Floats, b: Floats) -> Floats:
            return np.asarray(np.einsum("...cyx,...cyx->...", a * self._weights, b))

        sizes = (product(edges, edges) + 4) * (product(self._edges, self._edges) + 4)
        return np.asarray(product(edges, self._edges) / np.sqrt(sizes))


def _views(cells: Floats) -> tuple[Floats, Floats]:
    """The colours of whole cells, and their edges across and down."""
    small = middle(cells, SAMPLES, 1, 0.035)
    return small, np.concatenate([np.diff(small)[:, :, 1:], np.diff(small, axis=2)[..., 1:]], 1)
