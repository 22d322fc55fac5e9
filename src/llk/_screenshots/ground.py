"""An icon with no tile under it, told from the ground that shows around it."""

import numpy as np

from .grid import Floats, from_centre, middle
from .thresholds import COMPARED_SHARE, FIGURE_QUANTILE, GROUND_BLUR, GROUND_REACH, PATCH_BLUR

# The ground is sampled inside a cell's very edge, and away from the middles of its sides, which an
# icon may touch. These run from 0 at the cell's centre to 1 on its rim.
INNER, OUTER, CORNER = 0.7, 0.92, 1.25
RIM_SAMPLES = 8
RIM_ROWS = [0, 0, 0, 0, 2, 2, 5, 5, 7, 7, 7, 7]
RIM_COLS = [0, 2, 5, 7, 0, 7, 0, 7, 0, 2, 5, 7]


def ground_behind(cells: Floats, samples: int) -> Floats:
    """Guesses what lies behind each face, by spreading the cell's corners inwards."""
    side = cells.shape[-1]
    out, line = from_centre(side), abs(np.linspace(-1, 1, side))
    corners = ((out > INNER) & (out < OUTER) & (line[:, None] + line > CORNER)).astype(np.float32)
    spread = middle(cells * corners, samples, COMPARED_SHARE, GROUND_BLUR)
    return np.asarray(spread / middle(corners, samples, COMPARED_SHARE, GROUND_BLUR))


def figures(cells: Floats, faces: Floats, ground: Floats) -> Floats:
    """Returns how surely each sample of each face belongs to the icon, up to 1.

    An edge in a wallpaper crosses the cell, so both its colours show on the rim. A sample is
    therefore ground if its colour lies between the guess and any colour of the rim.
    """
    rim = middle(cells, RIM_SAMPLES, OUTER, PATCH_BLUR)[:, :, RIM_ROWS, RIM_COLS]
    offset = faces - ground
    squares = np.einsum("ncyx,ncyx->nyx", offset, offset)
    explained = np.zeros_like(squares)
    for colour in rim.transpose(2, 0, 1):
        towards = colour[:, :, None, None] - ground
        along = np.einsum("ncyx,ncyx->nyx", offset, towards)
        length = np.einsum("ncyx,ncyx->nyx", towards, towards) + 1
        share = (along / length).clip(0, GROUND_REACH)
        explained = np.maximum(explained, share * (2 * along - share * length))
    apart = np.sqrt(np.maximum(squares - explained, 0))
    usual = np.quantile(apart, FIGURE_QUANTILE, axis=(1, 2), keepdims=True).astype(np.float32) + 1
    return np.asarray(np.minimum(apart / usual, 1) ** 2)
