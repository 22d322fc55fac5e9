"""What a game's tiles share whatever their faces: the edges of a frame, and a body colour."""

from typing import NamedTuple

import numpy as np

from . import thresholds as tuned
from .grid import TINY, Floats, Mask, from_centre, middle

SAMPLES = 16  # across a cell; a pickled reading holds arrays of this size


class Fit(NamedTuple):
    """How each cell compares with a frame."""

    edges: Floats  # 1 for a typical tile
    framed: Mask  # its edges and its colours both fit
    unlike_a_tile: Mask  # neither does, in a game whose tiles have frames
    colours: Floats  # the share of the cell that has a tile's colours


class TileFrame:
    def __init__(self, tiles: Floats) -> None:
        """It learns from medians, so a few of the tiles may be something else."""
        colours, edges = _views(tiles)
        self._colours = np.median(colours, axis=0)
        # It keeps as much of each edge as most tiles have, which leaves out their faces.
        low, high = np.quantile(edges, (1 - tuned.SHARED_EDGE, tuned.SHARED_EDGE), axis=0)
        self._edges = np.clip(0, low, high).astype(np.float32)
        usual = np.quantile(self._deviations(colours), tuned.USUAL_DEVIATION, axis=0)
        self._spread = usual + tuned.COLOUR_NOISE
        strength = (self._edges**2).sum(0) * (from_centre(SAMPLES - 1) > tuned.FRAME_RIM)
        weights = np.minimum(strength, np.quantile(strength, tuned.STRONGEST_EDGES))
        self._weights = np.asarray(weights / (weights.sum() + TINY), np.float32)
        self._usual_fit = float(np.median(self._edge_fit(edges)))
        self.exists = self._usual_fit > tuned.FRAME_EXISTS

    def fit(self, cells: Floats) -> Fit:
        colours, edges = _views(cells)
        edge_fit = self._edge_fit(edges) / max(self._usual_fit, tuned.FRAME_EXISTS)
        close = self._deviations(colours) < tuned.COLOUR_REACH * self._spread
        trust = self._spread**-2
        colour_fit = (close * trust).sum((1, 2)) / trust.sum()
        both_fit = (edge_fit > tuned.CLEAR_EDGES) & (colour_fit > tuned.CLEAR_COLOURS)
        neither_fits = (edge_fit < tuned.FAINT_EDGES) & (colour_fit < tuned.FOREIGN_COLOURS)
        return Fit(edge_fit, both_fit & self.exists, neither_fits & self.exists, colour_fit)

    def _deviations(self, colours: Floats) -> Floats:
        return np.asarray(np.linalg.norm(colours - self._colours, axis=1))

    def _edge_fit(self, edges: Floats) -> Floats:
        """This is a correlation, in which edges too faint to see count for little."""

        def product(a: Floats, b: Floats) -> Floats:
            return np.asarray(np.einsum("...cyx,...cyx->...", a * self._weights, b))

        theirs, ours = product(edges, edges), product(self._edges, self._edges)
        sizes = np.sqrt((theirs + tuned.EDGE_NOISE) * (ours + tuned.EDGE_NOISE))
        return np.asarray(product(edges, self._edges) / sizes)


def _views(cells: Floats) -> tuple[Floats, Floats]:
    """Returns the colours of whole cells, and their edges across and down."""
    small = middle(cells, SAMPLES, 1, tuned.FRAME_BLUR)
    return small, np.concatenate([np.diff(small)[:, :, 1:], np.diff(small, axis=2)[..., 1:]], 1)


Frame = TileFrame  # as pickles from 0.1 and 0.2 name it
