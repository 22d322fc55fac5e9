"""A page that is dimmed or veiled since the last look, as it is behind a browser's alert."""

import numpy as np

from . import thresholds as tuned
from .evidence import Evidence
from .grid import TINY, Floats


def in_earlier_light(seen: Evidence) -> Floats | None:
    """Returns the cells as they would look without the veil, or None if there is none.

    Under a veil, most faces have the shape of a known face and not its colours.
    """
    cells, samples = seen.cells[seen.on_screen], seen.style.samples
    likeness = seen.likeness[: len(cells), len(cells) :]
    familiar = likeness.max(1, initial=0) > tuned.TWIN
    changed = familiar & ~np.isin(seen.look[seen.on_screen], seen.look[~seen.on_screen])
    if changed.sum() <= max(2, familiar.sum() / 2):  # a hint alone changes two
        return None
    now, before = cells[changed], samples[likeness[changed].argmax(1)]
    # A veil scales every contrast alike, and adds its own colour.
    gain = np.median(before[:, 0].std((1, 2)) / (now[:, 0].std((1, 2)) + TINY))
    colour = np.median((before - gain * now).mean((2, 3)), axis=0)
    return np.asarray(gain * cells + colour[:, None, None], np.float32)
