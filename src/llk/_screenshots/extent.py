"""Which part of a lattice is the board."""

import numpy as np

from . import thresholds as tuned
from .frames import TileFrame
from .grid import Floats, Indices, Mask, PixelGrid
from .links import components
from .twins import Twins, find_twins, likeness, slopes


def board_cells(cells: Floats, grid: PixelGrid) -> Mask:
    """Marks the cells that probably hold tiles or walls, without the buttons that repeat too."""
    twins = find_twins(cells)
    twinned = np.isin(np.arange(len(cells)), twins.first)
    if not twinned.any():
        return twinned
    fit = TileFrame(cells[_surest(grid, twinned, twins)]).fit(cells)
    crowds = _crowds(grid, twinned & ~fit.unlike_a_tile, twins)
    # A pair that stands apart needs a frame, where frames can be relied on.
    reliable = fit.framed[twinned].mean() > tuned.MOSTLY_FRAMED
    least = crowds.max() * (tuned.CROWD_WITH_FRAMES if reliable else tuned.CROWD_WITHOUT_FRAMES)
    tiles: Mask = (crowds > least) | twinned & fit.framed
    if not tiles.any():
        return tiles
    alike = likeness(slopes(cells[twinned]))
    places = np.argwhere(twinned.reshape(grid.shape))
    kept = _without_borders(tiles[twinned], places, alike > tuned.TWIN, fit.framed[twinned])
    # Walls have no frame, but some of them stand among the tiles.
    among = ((places >= places[kept].min(0)) & (places <= places[kept].max(0))).all(1)
    tiles[twinned] = kept | (alike[:, among & ~kept] > tuned.ALL_BUT_SAME).any(1)
    return tiles


def _surest(grid: PixelGrid, twinned: Mask, twins: Twins) -> Mask:
    """Where most twins form one crowd, the others may be text, which would loosen the frame."""
    crowd = _crowds(grid, twinned, twins) > max(twinned.sum() / 2, tuned.LEAST_CROWD)
    return np.asarray(crowd) if crowd.any() else twinned


def _without_borders(kept: Mask, places: Indices, alike: Mask, framed: Mask) -> Mask:
    """An ornament or a row of buttons repeats itself, but matches nothing further in."""
    first, last = places[kept].min(0), places[kept].max(0)
    inner = kept & ((places > first) & (places < last)).all(1)
    for line in kept & np.concatenate([places == first, places == last], 1).T:
        rest, matches = kept & ~line, alike[line].any(0)
        if framed[line].all() or not rest.any():
            continue
        crowded = rest.sum() > tuned.CROWDED * np.prod(np.ptp(places[rest], axis=0) + 1)
        # On a sparse board two twins may share the edge by chance, but seldom more.
        if (crowded or rest.sum() > line.sum() > 2) and not matches[rest].any():
            return _without_borders(rest, places, alike, framed)
        # An ornament that turns the corner matches other edges, more often than a tile would.
        often = np.median(alike[line].sum(1)) >= tuned.LEAST_MOTIFS
        if often and inner.any() and not matches[inner].any():
            return _without_borders(rest & ~matches, places, alike, framed)
    return kept


def _crowds(grid: PixelGrid, marked: Mask, twins: Twins) -> Indices:
    """Returns for each marked cell how many it reaches through neighbours and twins."""
    places = np.flatnonzero(marked)
    rows, cols = divmod(places, grid.cols)
    a, b = np.nonzero((abs(rows[:, None] - rows) <= 1) & (abs(cols[:, None] - cols) <= 1))
    both = marked[twins.first] & marked[twins.second]
    ends = np.r_[places[a], twins.first[both]], np.r_[places[b], twins.second[both]]
    part = components(*ends, len(marked))
    return np.asarray(np.bincount(part)[part] * marked)
