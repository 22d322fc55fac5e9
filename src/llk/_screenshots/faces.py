"""How far apart two faces are, finely enough to see one stroke or a shade of colour."""

import numpy as np

from . import thresholds as tuned
from .grid import Floats, Indices, from_centre, middle, squared_distances

SAMPLES = 20  # across a face; a pickled reading holds an array of this size
PAIRS_AT_ONCE = 64  # so many fit in the processor's cache
# The ground is sampled inside a cell's very edge, and away from the middles of its sides, which an
# icon may touch. These run from 0 at the cell's centre to 1 on its rim.
INNER, OUTER, CORNER = 0.7, 0.92, 1.25
RIM_SAMPLES = 8
RIM_ROWS = [0, 0, 0, 0, 2, 2, 5, 5, 7, 7, 7, 7]
RIM_COLS = [0, 2, 5, 7, 0, 7, 0, 7, 0, 2, 5, 7]


def trust_in_middle() -> Floats:
    """Weighs each sample of a face up to 1, and less towards the rim, where neighbours show."""
    weights = np.interp(from_centre(SAMPLES), (tuned.TRUSTED_MIDDLE, 1), (1, tuned.RIM_TRUST))
    return np.asarray(weights, np.float32)


class FaceImages:
    """The middles of some cells, ready for comparing.

    With `see_through`, each is taken for a figure on a ground, and the ground may differ.
    """

    def __init__(self, cells: Floats, see_through: bool) -> None:
        weights = np.array([1, tuned.COLOUR_WEIGHT, tuned.COLOUR_WEIGHT], np.float32)
        cells = cells * weights[:, None, None]
        # JPEG keeps colour at half the resolution.
        light = middle(cells[:, :1], SAMPLES, tuned.COMPARED_SHARE, tuned.LIGHT_BLUR)
        colour = middle(cells[:, 1:], SAMPLES, tuned.COMPARED_SHARE, tuned.COLOUR_BLUR)
        self.values = np.concatenate([light, colour], 1)
        slopes = np.stack(np.gradient(self.values, axis=(2, 3)), 1)
        self.slopes = slopes.reshape(len(cells), 2, -1)
        steepness = np.sqrt(np.einsum("ndcyx,ndcyx->nyx", slopes, slopes))
        self.contrast = middle(steepness, SAMPLES, 1, tuned.PATCH_BLUR)
        self.ground = _ground_behind(cells) if see_through else None
        self.figure = np.ones_like(self.contrast)
        if self.ground is not None:
            self.figure = _figures(cells, self.values, self.ground)

    def rough(self, trust: Floats) -> Floats:
        """Returns a cheap distance between every two, which shows the pairs worth comparing."""
        weights = np.tile((trust * self.figure).reshape(len(self.values), -1), 3)
        values = (self.values - self.values.mean(0)).reshape(weights.shape) * weights
        squares = squared_distances(values)
        for slopes in self.slopes.swapaxes(0, 1):  # less what a small shift explains
            rises = slopes * weights
            along = rises @ values.T
            size = np.einsum("nd,nd->n", rises, rises)[:, None] + tuned.SHIFT_DAMPING
            squares -= (along - along.diagonal()[:, None]) ** 2 / size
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
        normal = slopes @ turned + tuned.SHIFT_DAMPING * np.eye(2, dtype=np.float32)
        shift = change @ turned @ np.linalg.inv(normal)
        change = (change - shift @ slopes).reshape(-1, 3, SAMPLES, SAMPLES)
        if self.ground is not None:
            grounds = self.ground[a] - self.ground[b]
            showing = (change * grounds).sum(1) / ((grounds**2).sum(1) + 1)
            change -= showing.clip(0, tuned.GROUND_REACH)[:, None] * grounds
        squares = np.einsum("ncyx,ncyx->nyx", change, change)
        local = np.sqrt(middle(squares, SAMPLES, 1, tuned.PATCH_BLUR))
        # Resampling errs most on the edges that both faces have.
        allowance = 1 + np.minimum(self.contrast[a], self.contrast[b]) / tuned.EDGE_ALLOWANCE
        return np.asarray(local * np.maximum(self.figure[a], self.figure[b]) / allowance)


def _ground_behind(cells: Floats) -> Floats:
    """Guesses what lies behind each face, by spreading the cell's corners inwards."""
    side = cells.shape[-1]
    out, line = from_centre(side), abs(np.linspace(-1, 1, side))
    corners = ((out > INNER) & (out < OUTER) & (line[:, None] + line > CORNER)).astype(np.float32)
    spread = middle(cells * corners, SAMPLES, tuned.COMPARED_SHARE, tuned.GROUND_BLUR)
    return np.asarray(spread / middle(corners, SAMPLES, tuned.COMPARED_SHARE, tuned.GROUND_BLUR))


def _figures(cells: Floats, faces: Floats, ground: Floats) -> Floats:
    """Returns how surely each sample of each face belongs to the icon, up to 1.

    An edge in a wallpaper crosses the cell, so both its colours show on the rim. A sample is
    therefore ground if its colour lies between the guess and any colour of the rim.
    """
    rim = middle(cells, RIM_SAMPLES, OUTER, tuned.PATCH_BLUR)[:, :, RIM_ROWS, RIM_COLS]
    offset = faces - ground
    squares = np.einsum("ncyx,ncyx->nyx", offset, offset)
    explained = np.zeros_like(squares)
    for colour in rim.transpose(2, 0, 1):
        towards = colour[:, :, None, None] - ground
        along = np.einsum("ncyx,ncyx->nyx", offset, towards)
        length = np.einsum("ncyx,ncyx->nyx", towards, towards) + 1
        share = (along / length).clip(0, tuned.GROUND_REACH)
        explained = np.maximum(explained, share * (2 * along - share * length))
    apart = np.sqrt(np.maximum(squares - explained, 0))
    usual = np.quantile(apart, tuned.FIGURE_QUANTILE, axis=(1, 2), keepdims=True) + 1
    return np.asarray(np.minimum(apart / usual, 1) ** 2, np.float32)
