"""How far apart two faces are, finely enough to see one stroke or a shade of colour."""

import numpy as np

from .grid import Floats, Indices, from_centre, middle, squared_distances
from .ground import figures, ground_behind
from .thresholds import (
    COLOUR_BLUR,
    COLOUR_WEIGHT,
    COMPARED_SHARE,
    EDGE_ALLOWANCE,
    GROUND_REACH,
    LIGHT_BLUR,
    MOST_SHIFT,
    PATCH_BLUR,
    RIM_TRUST,
    SHIFT_DAMPING,
    TRUSTED_MIDDLE,
)

SAMPLES = 20  # across a face; a pickled reading holds an array of this size
PAIRS_AT_ONCE = 64  # so many fit in the processor's cache


def trust_in_middle() -> Floats:
    """Weighs each sample of a face up to 1, and less towards the rim, where neighbours show."""
    weights = np.interp(from_centre(SAMPLES), (TRUSTED_MIDDLE, 1), (1, RIM_TRUST))
    return np.asarray(weights, np.float32)


class Faces:
    """The middles of some cells, ready for comparing.

    With `see_through`, each is taken for a figure on a ground, and the ground may differ.
    """

    def __init__(self, cells: Floats, see_through: bool = False) -> None:
        cells = cells * np.array([1, COLOUR_WEIGHT, COLOUR_WEIGHT], np.float32)[:, None, None]
        # JPEG keeps colour at half the resolution.
        light = middle(cells[:, :1], SAMPLES, COMPARED_SHARE, LIGHT_BLUR)
        colour = middle(cells[:, 1:], SAMPLES, COMPARED_SHARE, COLOUR_BLUR)
        self.values = np.concatenate([light, colour], 1)
        slopes = np.stack(np.gradient(self.values, axis=(2, 3)), 1)
        self.slopes = slopes.reshape(len(cells), 2, -1)
        steepness = np.sqrt(np.einsum("ndcyx,ndcyx->nyx", slopes, slopes))
        self.contrast = middle(steepness, SAMPLES, 1, PATCH_BLUR)
        self.ground = ground_behind(cells, SAMPLES) if see_through else None
        self.figure = np.ones_like(self.contrast)
        if self.ground is not None:
            self.figure = figures(cells, self.values, self.ground)

    def rough(self, trust: Floats) -> Floats:
        """Returns a cheap distance between every two, which shows the pairs worth comparing."""
        weights = np.tile((trust * self.figure).reshape(len(self.values), -1), 3)
        values = (self.values - self.values.mean(0)).reshape(weights.shape) * weights
        squares = squared_distances(values)
        for slopes in self.slopes.swapaxes(0, 1):  # less what a small shift explains
            rises = slopes * weights
            along = rises @ values.T
            size = np.einsum("nd,nd->n", rises, rises)[:, None] + SHIFT_DAMPING
            along = abs(along - along.diagonal()[:, None])
            shift = np.minimum(along / size, MOST_SHIFT)
            squares -= shift * (2 * along - shift * size)
        return np.asarray(np.maximum((squares + squares.T) / 2, 1))  # 0 would mean no link

    def distances(self, first: Indices, second: Indices, trust: Floats) -> Floats:
        """Returns the worst difference in each pair: an average would hide a stroke."""
        distances = np.empty(len(first), np.float32)
        for start in range(0, len(first), PAIRS_AT_ONCE):
            some = slice(start, start + PAIRS_AT_ONCE)
            distances[some] = (self._differences(first[some], second[some]) * trust).max((1, 2))
        return distances

    def _differences(self, a: Indices, b: Indices) -> Floats:
        """Returns a map for each pair, in levels, after the small shift that fits it best."""
        change = (self.values[a] - self.values[b]).reshape(len(a), 1, -1)
        slopes = (self.slopes[a] + self.slopes[b]) / 2
        turned = slopes.transpose(0, 2, 1)
        normal = slopes @ turned + SHIFT_DAMPING * np.eye(2, dtype=np.float32)
        shift = (change @ turned @ np.linalg.inv(normal)).clip(-MOST_SHIFT, MOST_SHIFT)
        change = (change - shift @ slopes).reshape(-1, 3, SAMPLES, SAMPLES)
        if self.ground is not None:
            grounds = self.ground[a] - self.ground[b]
            showing = (change * grounds).sum(1) / ((grounds**2).sum(1) + 1)
            change -= showing.clip(0, GROUND_REACH)[:, None] * grounds
        squares = np.einsum("ncyx,ncyx->nyx", change, change)
        local = np.sqrt(middle(squares, SAMPLES, 1, PATCH_BLUR))
        # Resampling errs most on the edges that both faces have.
        allowance = 1 + np.minimum(self.contrast[a], self.contrast[b]) / EDGE_ALLOWANCE
        return np.asarray(local * np.maximum(self.figure[a], self.figure[b]) / allowance)
