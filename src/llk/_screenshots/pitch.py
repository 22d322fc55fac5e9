"""The size of a cell, from the distances at which the picture repeats itself.

Frames and equal faces both repeat at whole numbers of cells, so the picture's autocorrelation
has sharp peaks on the grid's lattice. A pitch is scored by a comb with a tooth on each peak.
"""

import numpy as np
from PIL import Image
from scipy import fft, ndimage  # type: ignore[import-untyped]

from .grid import Floats

WORKING_PIXELS = 800_000
SMALLEST_PITCH = 10  # in working pixels
STEP = 1.003  # from one pitch tried to the next
TEETH = 8
TOOTH_WIDTH = 1.6
MOST_ASPECT = 2.0


def likely_pitches(image: Image.Image, most: int) -> list[tuple[float, float, float]]:
    """The (score, width, height) of cells, best first. The best scores 1."""
    scale = min(1.0, (WORKING_PIXELS / max(image.width * image.height, 1)) ** 0.5)
    size = round(image.width * scale), round(image.height * scale)
    if min(size) <= 2 * SMALLEST_PITCH:
        return []
    grey = image.convert("L").resize(size, Image.Resampling.BILINEAR)
    repeats = _autocorrelation(np.asarray(grey, np.float32))
    (heights, down), (widths, across) = map(_combs, repeats.shape)
    # Every picture matches itself where it is, which says nothing.
    repeats[: SMALLEST_PITCH // 2 + 1, : SMALLEST_PITCH // 2 + 1] = 0
    # A fine texture has peaks everywhere, and a grid has lone ones.
    repeats -= ndimage.minimum_filter(ndimage.maximum_filter(repeats, 9), 19).clip(0)
    repeats = repeats.clip(0)
    # Text is noisy at some distances, so a peak is measured against its surroundings.
    noise = np.sqrt(abs(ndimage.uniform_filter(repeats**2, 41)))
    repeats /= noise + np.median(noise) + 1e-6
    scores = down @ repeats @ across.T
    scores[abs(np.log(heights[:, None] / widths)) > np.log(MOST_ASPECT)] = 0
    rows, cols = np.nonzero((scores == ndimage.maximum_filter(scores, 21)) & (scores > 0))
    best = np.argsort(-scores[rows, cols])[:most]
    return [
        (
            float(scores[row, col] / scores.max()),
            float(widths[col] * image.width / size[0]),
            float(heights[row] * image.height / size[1]),
        )
        for row, col in zip(rows[best], cols[best], strict=True)
    ]


def _autocorrelation(grey: Floats) -> Floats:
    """Of fine detail, clipped so that faint tiles count as much as bold text."""
    detail = np.tanh((grey - ndimage.uniform_filter(grey, 7)) / 12)
    # A long line matches itself at any distance along it.
    for axis in (0, 1):
        detail -= ndimage.uniform_filter1d(detail, 25, axis)
    reach = round(TEETH * MOST_ASPECT * min(grey.shape))  # of any comb, along a thin picture
    lags = [min(side * 2 // 3, reach) for side in grey.shape]
    padded = [
        fft.next_fast_len(side + lag, True) for side, lag in zip(grey.shape, lags, strict=True)
    ]
    whole = fft.irfft2(abs(fft.rfft2(detail, padded)) ** 2, padded)
    up = -np.arange(lags[0])
    return np.asarray(whole[: lags[0], : lags[1]] + whole[up, : lags[1]], np.float32)


def _combs(lags: int) -> tuple[Floats, Floats]:
    """The pitches to try, and for each a weight on every lag. Each tooth sums to zero."""
    pitches = np.exp(
        np.arange(np.log(SMALLEST_PITCH), np.log(lags), np.log(STEP), dtype=np.float32)
    )
    distance = np.arange(lags, dtype=np.float32)
    tooth = np.round(distance / pitches[:, None])
    squares = np.minimum(((distance - tooth * pitches[:, None]) / TOOTH_WIDTH) ** 2, 50)
    combs = (1 - squares) * np.exp(-squares / 2) * np.maximum(1 - tooth / (TEETH + 1), 0)
    combs[:, 0] /= 2  # the first tooth is folded in half
    return pitches, combs
