"""Which part of a lattice is the board."""

import numpy as np
from PIL import Image

from .frames import FRAMED, Frame
from .grid import Grid, Mask
from .groups import components
from .twins import find_twins


def board_cells(image: Image.Image, grid: Grid) -> Mask:
    """The cells that probably hold tiles, without the buttons and borders that repeat too."""
    cells = grid.cut(image)
    first, second, standing = find_twins(cells)
    if not standing.any():
        return np.zeros(len(cells), bool)
    fit = Frame.of(cells[first[standing > 0]]).fit(cells)
    framed = fit.min(1) > FRAMED
    marked = np.isin(np.arange(len(cells)), first[standing > 0])
    if framed[marked].mean() > 0.7:
        native = fit.max(1) > FRAMED
        marked[first] &= native[first] & native[second]
        marked |= framed
    places = np.flatnonzero(marked)
    rows, cols = divmod(places, grid.cols)
    a, b = np.nonzero((abs(rows[:, None] - rows) <= 1) & (abs(cols[:, None] - cols) <= 1))
    both = marked[first] & marked[second]
    part = components(np.r_[places[a], first[both]], np.r_[places[b], second[both]], len(cells))
    sizes = np.bincount(part, marked)[part]
    return np.asarray(
        marked & ((sizes > sizes.max() / 8) | framed & np.isin(np.arange(len(cells)), first))
    )
