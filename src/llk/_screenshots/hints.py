"""A game's hint marks two tiles at once, which no odd count shows."""

from dataclasses import replace

import numpy as np

from . import thresholds as tuned
from .evidence import Evidence
from .grid import TINY, Floats, Mask, middle
from .kinds import FoundKinds
from .twins import slopes


def join_lit_pair(seen: Evidence, kinds: FoundKinds) -> FoundKinds:
    """A pair with colours of its own, and the face of another kind, joins that kind unsure."""
    usual_colours = kinds.mostly(seen.fit.colours > tuned.CLEAR_COLOURS)
    homes = np.flatnonzero(kinds.tiles & usual_colours)
    lit = {}
    for kind in np.unique(kinds.kind[_new_pairs(kinds) & ~usual_colours]):
        cell = (kinds.kind == kind).argmax()
        likeness = _likeness_on_any_ground(seen.cells[cell], seen.cells[homes])
        if likeness.max(initial=0) > tuned.ALL_BUT_SAME:
            lit[kind] = kinds.kind[homes[likeness.argmax()]]
    if len(lit) != 1:  # with several, the game's own kinds differ in their grounds
        return kinds
    kind, home = lit.popitem()
    pair = kinds.kind == kind
    return replace(kinds, kind=np.where(pair, home, kinds.kind), unsure=kinds.unsure | pair)


def doubt_marked_pair(seen: Evidence, kinds: FoundKinds) -> FoundKinds:
    """A star or an outline leaves a pair much more like another kind than any other tile is."""
    kind, tiles = kinds.kind, kinds.tiles
    resembling = np.where(tiles[:, None] & tiles & (kind[:, None] != kind), seen.likeness, 0)
    likeness = resembling.max(1) * _new_pairs(kinds)
    cell = likeness.argmax()
    pair, home = kind == kind[cell], kind == kind[resembling[cell].argmax()]
    rival = resembling[~pair & ~home].max(initial=tuned.REMOTE)
    is_marked = 1 - likeness[cell] < tuned.MARK_SIZE * (1 - rival)
    return replace(kinds, unsure=kinds.unsure | pair & is_marked)


def _new_pairs(kinds: FoundKinds) -> Mask:
    return np.asarray(kinds.tiles & (kinds.sizes == 2) & kinds.new & ~kinds.grouped)


def _likeness_on_any_ground(cell: Floats, others: Floats) -> Floats:
    """Returns how like one cell is to each of the others, whatever colour lies behind its face.

    A new ground changes every sample by some share of one colour, so that colour is left out.
    """
    ground = middle(others - cell, 1, 1, tuned.FACE_SHARE / 4).reshape(-1, 1, 3, 1)
    ground /= np.linalg.norm(ground, axis=2, keepdims=True) + TINY

    def without_ground(cells: Floats) -> Floats:
        changes = slopes(cells).reshape(len(cells), 2, 3, -1)
        rest = changes - ground * (ground * changes).sum(2, keepdims=True)
        return np.asarray(rest / np.sqrt((rest**2).sum((2, 3), keepdims=True) + tuned.SLOPE_NOISE))

    return np.asarray((without_ground(cell[None]) * without_ground(others)).sum((2, 3)).min(1))
