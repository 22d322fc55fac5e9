"""Which part of a lattice is the board."""

import numpy as np
from PIL import Image

from .frames import Frame
from .grid import Grid, Mask
from .groups import components
from .twins import TWIN, Twins, find_twins, likeness, slopes


def board_cells(image: Image.Image, grid: Grid) -> Mask:
    """The cells that probably hold tiles or walls, without the buttons that repeat too."""
    cells = grid.cut(image)
    twins = find_twins(cells)
    twinned = np.isin(np.arange(len(cells)), twins.first)
    if not twinned.any():
        return twinned
    fit = Frame(cells[twinned]).fit(cells)
    crowd = _crowd(grid, twinned & ~fit.foreign | fit.framed, twins)
    tiles = crowd | twinned & fit.framed
    # Walls have no frame, but some of them stand among the tiles.
    among = np.zeros(grid.shape, bool)
    if tiles.any():
        rows, cols = np.nonzero(tiles.reshape(grid.shape))
        among[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1] = True
    alike = likeness(slopes(cells[twinned]))
    tiles[twinned] |= (alike[:, among.ravel()[twinned]] > (1 + TWIN) / 2).any(1)
    return tiles


def _crowd(grid: Grid, marked: Mask, twins: Twins) -> Mask:
    """The marked cells, but for small sets that neither touch nor match any of the rest."""
    places = np.flatnonzero(marked)
    rows, cols = divmod(places, grid.cols)
    a, b = np.nonzero((abs(rows[:, None] - rows) <= 1) & (abs(cols[:, None] - cols) <= 1))
    both = marked[twins.first] & marked[twins.second]
    ends = np.r_[places[a], twins.first[both]], np.r_[places[b], twins.second[both]]
    part = components(*ends, len(marked))
    sizes = np.bincount(part, marked)[part]
    return np.asarray(marked & (sizes > sizes.max() / 8))
