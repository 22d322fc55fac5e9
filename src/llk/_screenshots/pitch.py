"""The size of a cell, from the distances at which the picture repeats itself.

Frames and equal faces both repeat at whole numbers of cells, so the picture's autocorrelation
has sharp peaks on the grid's lattice. A pitch is scored by a comb with a tooth on each peak.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import fft, ndimage  # type: ignore[import-untyped]

from . import thresholds as tuned
from .grid import TINY, Floats


class Pitch(NamedTuple):
    score: float  # the best scores 1
    width: float
    height: float


def likely_pitches(image: Image.Image) -> list[Pitch]:
    """Returns the few sizes of cell that fit the picture best, in pixels, best first."""
    scale = min(1.0, (tuned.WORKING_PIXELS / max(image.width * image.height, 1)) ** 0.5)
    size = round(image.width * scale), round(image.height * scale)
    if min(size) <= 2 * tuned.SMALLEST_PITCH:
        return []
    grey = image.convert("L").resize(size, Image.Resampling.BILINEAR)
    peaks = _lone_peaks(_autocorrelation(np.asarray(grey, np.float32)))
    (heights, down), (widths, across) = map(_combs, peaks.shape)
    scores = down @ peaks @ across.T
    scores[abs(np.log(heights[:, None] / widths)) > np.log(tuned.MOST_ASPECT)] = 0
    highest = scores == ndimage.maximum_filter(scores, tuned.PITCH_SPACING)
    rows, cols = np.nonzero(highest & (scores > 0))
    best = np.argsort(-scores[rows, cols])[: tuned.PITCHES_TRIED]
    return [
        Pitch(
            float(scores[row, col] / scores.max()),
            float(widths[col] * image.width / size[0]),
            float(heights[row] * image.height / size[1]),
        )
        for row, col in zip(rows[best], cols[best], strict=True)
    ]


def _autocorrelation(grey: Floats) -> Floats:
    """Only fine detail counts, and it is clipped so that faint tiles count as much as bold text."""
    detail = np.tanh((grey - ndimage.uniform_filter(grey, tuned.FINE_DETAIL)) / tuned.FULL_CONTRAST)
    # A long line matches itself at any distance along it.
    for axis in (0, 1):
        detail -= ndimage.uniform_filter1d(detail, tuned.LONG_LINE, axis)
    reach = round(tuned.TEETH * tuned.MOST_ASPECT * min(grey.shape))  # of the longest comb
    lags = [min(side * 2 // 3, reach) for side in grey.shape]  # too little overlaps beyond
    padded = [
        fft.next_fast_len(side + lag, True) for side, lag in zip(grey.shape, lags, strict=True)
    ]
    whole = fft.irfft2(abs(fft.rfft2(detail, padded)) ** 2, padded)
    up = -np.arange(lags[0])
    repeats = np.asarray(whole[: lags[0], : lags[1]] + whole[up, : lags[1]], np.float32)
    # Every picture matches itself where it is, which says nothing.
    repeats[: tuned.SMALLEST_PITCH // 2 + 1, : tuned.SMALLEST_PITCH // 2 + 1] = 0
    return repeats


def _lone_peaks(repeats: Floats) -> Floats:
    """A grid has lone peaks. A fine texture has them everywhere, and so do lines of code."""
    # Where peaks along a row merge into a ridge, the ridge is taken off.
    closed = ndimage.maximum_filter(repeats, (3, tuned.FINE_TEXTURE))
    texture = ndimage.minimum_filter(closed, (1, 2 * tuned.FINE_TEXTURE + 1))
    peaks = (repeats - texture.clip(0)).clip(0)
    # Text is noisy at some distances, so a peak is measured against its surroundings.
    noise = np.sqrt(abs(ndimage.uniform_filter(peaks**2, tuned.PEAK_SURROUNDINGS)))
    return np.asarray(peaks / (noise + np.median(noise) + TINY))


def _combs(lags: int) -> tuple[Floats, Floats]:
    """Returns the pitches to try, and for each a weight on every lag. Each tooth sums to zero."""
    logs = np.arange(*np.log([tuned.SMALLEST_PITCH, lags, tuned.PITCH_STEP]), dtype=np.float32)
    pitches, distance = np.exp(logs), np.arange(lags, dtype=np.float32)
    tooth = np.round(distance / pitches[:, None])
    # Far from a tooth the weight is as good as 0, and a smaller one is slow to multiply.
    squares = np.minimum(((distance - tooth * pitches[:, None]) / tuned.TOOTH_WIDTH) ** 2, 50)
    combs = (1 - squares) * np.exp(-squares / 2) * np.maximum(1 - tooth / (tuned.TEETH + 1), 0)
    combs[:, 0] /= 2  # the first tooth is folded in half
    return pitches, combs
