"""Which part of a lattice is the board."""

import itertools

import numpy as np

from .frames import Frame
from .grid import Floats, Grid, Indices, Mask
from .links import components
from .thresholds import (
    ALL_BUT_SAME,
    CROWD_WITH_FRAMES,
    CROWD_WITHOUT_FRAMES,
    CROWDED,
    MOSTLY_FRAMED,
    TWIN,
)
from .twins import Twins, find_twins, likeness, slopes


def board_cells(cells: Floats, grid: Grid) -> Mask:
    """Marks the cells that probably hold tiles or walls, without the buttons that repeat too."""
    twins = find_twins(cells)
    twinned = np.isin(np.arange(len(cells)), twins.first)
    if not twinned.any():
        return twinned
    fit = Frame(cells[twinned]).fit(cells)
    crowds = _crowds(grid, twinned & ~fit.foreign, twins)
    # A pair that stands apart needs a frame, where frames can be relied on.
    reliable = fit.framed[twinned].mean() > MOSTLY_FRAMED
    least = crowds.max() * (CROWD_WITH_FRAMES if reliable else CROWD_WITHOUT_FRAMES)
    tiles: Mask = (crowds > least) | twinned & fit.framed
    if not tiles.any():
        return tiles
    alike = likeness(slopes(cells[twinned]))
    places = np.argwhere(twinned.reshape(grid.shape))
    kept = _without_borders(tiles[twinned], places, alike > TWIN, fit.framed[twinned])
    # Walls have no frame, but some of them stand among the tiles.
    among = ((places >= places[kept].min(0)) & (places <= places[kept].max(0))).all(1)
    tiles[twinned] = kept | (alike[:, among & ~kept] > ALL_BUT_SAME).any(1)
    return tiles


def _without_borders(kept: Mask, places: Indices, alike: Mask, framed: Mask) -> Mask:
    """An ornament or a row of buttons repeats itself, but matches nothing further in."""
    for axis, end in itertools.product((0, 1), (np.min, np.max)):
        line = kept & (places[:, axis] == end(places[kept, axis]))
        rest = kept & ~line
        crowded = rest.any() and rest.sum() > CROWDED * np.prod(np.ptp(places[rest], axis=0) + 1)
        # On a sparse board two twins may share the edge by chance, but seldom more.
        suspect = crowded or (rest.sum() > line.sum() > 2)
        if suspect and not alike[np.ix_(line, rest)].any() and not framed[line].all():
            return _without_borders(rest, places, alike, framed)
    return kept


def _crowds(grid: Grid, marked: Mask, twins: Twins) -> Indices:
    """Returns for each marked cell how many it reaches through neighbours and twins."""
    places = np.flatnonzero(marked)
    rows, cols = divmod(places, grid.cols)
    a, b = np.nonzero((abs(rows[:, None] - rows) <= 1) & (abs(cols[:, None] - cols) <= 1))
    both = marked[twins.first] & marked[twins.second]
    ends = np.r_[places[a], twins.first[both]], np.r_[places[b], twins.second[both]]
    part = components(*ends, len(marked))
    return np.asarray(np.bincount(part)[part] * marked)
