"""How far apart two faces are, finely enough to see one stroke or a shade of colour."""

import numpy as np

from .grid import Floats, Indices, middle

SAMPLES, SHARE = 20, 0.8
MOST_SHIFT = 1.5  # in samples
PAIRS_AT_ONCE = 128


class Faces:
    """The middle of some cells, ready for comparing."""

    def __init__(self, cells: Floats) -> None:
        # JPEG keeps colour at half the resolution.
        light = middle(cells[:, :1], SAMPLES, SHARE, 0.03)
        colour = middle(cells[:, 1:], SAMPLES, SHARE, 0.055) * 1.5
        faces = np.concatenate([light, colour], 1)
        self.values = faces.reshape(len(cells), 3 * SAMPLES**2)
        slopes = np.stack(np.gradient(faces, axis=(2, 3)), 1)
        self.slopes = slopes.reshape(len(cells), 2, 3 * SAMPLES**2)
        self.contrast = middle(np.sqrt((slopes**2).sum((1, 2))), SAMPLES, 1, 0.05)

    def rough(self, trust: Floats) -> Floats:
        """Between every two, cheaply: good for choosing which to compare."""
        values = (self.values - self.values.mean(0)) * np.tile(trust.ravel(), 3)
        products = values @ values.T
        sizes = products.diagonal()
        return np.asarray(np.maximum(sizes[:, None] + sizes - 2 * products, 1), np.float32)

    def differences(self, first: Indices, second: Indices) -> Floats:
        """A map for each pair, in levels, after the small shift that fits it best."""
        pieces = range(0, len(first), PAIRS_AT_ONCE)
        maps = np.empty((len(first), SAMPLES, SAMPLES), np.float32)
        for piece in (slice(start, start + PAIRS_AT_ONCE) for start in pieces):
            maps[piece] = self._differences(first[piece], second[piece])
        return maps

    def _differences(self, a: Indices, b: Indices) -> Floats:
        change = (self.values[a] - self.values[b])[:, None]
        slopes = (self.slopes[a] + self.slopes[b]) / 2
        turned = slopes.transpose(0, 2, 1)
        normal = slopes @ turned + 1000 * np.eye(2, dtype=np.float32)
        shift = (change @ turned @ np.linalg.inv(normal)).clip(-MOST_SHIFT, MOST_SHIFT)
        squares = ((change - shift @ slopes) ** 2).reshape(-1, 3, SAMPLES, SAMPLES).sum(1)
        # Resampling errs most on the edges that both faces have.
        allowance = 1 + np.minimum(self.contrast[a], self.contrast[b]) / 25
        return np.asarray(np.sqrt(middle(squares, SAMPLES, 1, 0.05)) / allowance, np.float32)

    def distances(self, first: Indices, second: Indices, trust: Floats) -> Floats:
        """The worst difference in each pair: an average would hide a stroke."""
        return np.asarray((self.differences(first, second) * trust).max((1, 2)), np.float32)

    def trust(self, first: Indices, second: Indices) -> Floats:
        """A weight up to 1 for each sample: low where these twins differ, as scenery shows."""
        usual = np.quantile(self.differences(first, second), 0.85, axis=0) + 1
        from_centre = abs(np.linspace(-1, 1, SAMPLES))
        taper = np.clip(2.5 - 2.2 * np.maximum(from_centre[:, None], from_centre), 0, 1)
        return np.asarray(np.minimum(np.quantile(usual, 0.4) / usual, taper), np.float32)
