"""How far apart two faces are, finely enough to see one stroke or a shade of colour."""

import numpy as np

from .grid import Floats, Indices, from_centre, middle
from .twins import squared_distances

SAMPLES, SHARE = 20, 0.8
COLOUR_WEIGHT = 1.5
MOST_SHIFT = 1.5  # in samples
PAIRS_AT_ONCE = 64


class Faces:
    """The middles of some cells, ready for comparing.

    With `see_through`, each is taken for a figure on a ground, and the ground may differ.
    """

    def __init__(self, cells: Floats, see_through: bool = False) -> None:
        # JPEG keeps colour at half the resolution.
        light = middle(cells[:, :1], SAMPLES, SHARE, 0.03)
        colour = middle(cells[:, 1:], SAMPLES, SHARE, 0.055) * COLOUR_WEIGHT
        self.values = np.concatenate([light, colour], 1)
        slopes = np.stack(np.gradient(self.values, axis=(2, 3)), 1)
        self.slopes = slopes.reshape(len(cells), 2, -1)
        self.contrast = middle(
            np.sqrt(np.einsum("ndcyx,ndcyx->nyx", slopes, slopes)), SAMPLES, 1, 0.05
        )
        self.ground = _ground(cells) if see_through else None
        self.figure = np.ones_like(self.contrast)
        if self.ground is not None:
            apart = np.linalg.norm(self.values - self.ground, axis=1)
            usual = np.quantile(apart, 0.75, axis=(1, 2), keepdims=True).astype(np.float32) + 1
            self.figure = np.minimum(apart / usual, 1) ** 2

    def rough(self, trust: Floats) -> Floats:
        """Between every two, cheaply: good for choosing which to compare."""
        weights = np.tile((trust * self.figure).reshape(len(self.values), -1), 3)
        values = (self.values - self.values.mean(0)).reshape(weights.shape) * weights
        squares = squared_distances(values)
        for slopes in self.slopes.swapaxes(0, 1):  # less what a small shift explains
            rises = slopes * weights
            along = rises @ values.T
            size = np.einsum("nd,nd->n", rises, rises)[:, None] + 100
            along = abs(along - along.diagonal()[:, None])
            shift = np.minimum(along / size, MOST_SHIFT)
            squares -= shift * (2 * along - shift * size)
        return np.asarray(np.maximum((squares + squares.T) / 2, 1))  # 0 would mean no link

    def distances(self, first: Indices, second: Indices, trust: Floats) -> Floats:
        """The worst difference in each pair: an average would hide a stroke."""
        distances = np.empty(len(first), np.float32)
        for start in range(0, len(first), PAIRS_AT_ONCE):
            some = slice(start, start + PAIRS_AT_ONCE)
            distances[some] = (self._differences(first[some], second[some]) * trust).max((1, 2))
        return distances

    def trust(self, first: Indices, second: Indices) -> Floats:
        """A weight up to 1 for each sample: low where these twins differ, and towards the rim."""
        usual = np.quantile(self._differences(first, second), 0.85, axis=0) + 1
        taper = np.clip(2.5 - 2.2 * from_centre(SAMPLES), 0, 1)
        return np.asarray(np.minimum(np.quantile(usual, 0.4) / usual, taper), np.float32)

    def _differences(self, a: Indices, b: Indices) -> Floats:
        """A map for each pair, in levels, after the small shift that fits it best."""
        change = (self.values[a] - self.values[b]).reshape(len(a), 1, -1)
        slopes = (self.slopes[a] + self.slopes[b]) / 2
        turned = slopes.transpose(0, 2, 1)
        normal = slopes @ turned + 1000 * np.eye(2, dtype=np.float32)
        shift = (change @ turned @ np.linalg.inv(normal)).clip(-MOST_SHIFT, MOST_SHIFT)
        change = (change - shift @ slopes).reshape(-1, 3, SAMPLES, SAMPLES)
        if self.ground is not None:
            grounds = self.ground[a] - self.ground[b]
            showing = (change * grounds).sum(1) / ((grounds**2).sum(1) + 1)
            change -= showing.clip(0, 1.3)[:, None] * grounds
        local = np.sqrt(middle(np.einsum("ncyx,ncyx->nyx", change, change), SAMPLES, 1, 0.05))
        # Resampling errs most on the edges that both faces have.
        allowance = 1 + np.minimum(self.contrast[a], self.contrast[b]) / 25
        return np.asarray(local * np.maximum(self.figure[a], self.figure[b]) / allowance)


def _ground(cells: Floats) -> Floats:
    """What lies behind each figure, spread inwards from the cell's corners."""
    side = cells.shape[-1]
    out, line = from_centre(side), abs(np.linspace(-1, 1, side))
    corners = ((out > 0.7) & (out < 0.92) & (line[:, None] + line > 1.25)).astype(np.float32)
    ground = middle(cells * corners, SAMPLES, SHARE, 0.25) / middle(corners, SAMPLES, SHARE, 0.25)
    ground[:, 1:] *= COLOUR_WEIGHT
    return ground
