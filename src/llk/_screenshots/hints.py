"""A game's hint marks two tiles at once, which no odd count shows."""

from dataclasses import replace

import numpy as np

from . import thresholds as tuned
from .evidence import Evidence
from .grid import TINY, Floats, Mask, middle
from .kinds import FoundKinds
from .twins import slopes

SAMPLES = 8  # across a face, to look for a mark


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
    tiles = np.flatnonzero(kinds.tiles)
    cells = tiles[np.unique(kinds.kind[tiles], return_index=True)[1]]  # one of each kind
    pairs = _new_pairs(kinds)[cells]
    if len(cells) < tuned.LEAST_KINDS or not pairs.any():
        return kinds
    apart = _apart_but_for_a_mark(seen.cells[cells]) * (1 - seen.likeness[np.ix_(cells, cells)])
    pair = np.where(pairs, apart.min(1), np.inf).argmin()
    rival = np.delete(apart, [pair, apart[pair].argmin()], axis=0).min()
    is_marked = apart[pair].min() < tuned.MARK_SIZE * rival
    return replace(kinds, unsure=kinds.unsure | (kinds.kind == kinds.kind[cells[pair]]) & is_marked)


def _apart_but_for_a_mark(cells: Floats) -> Floats:
    """Returns how far each face is from every other, without the part where they differ most."""
    faces = middle(cells, SAMPLES, tuned.FACE_SHARE, tuned.SLOPE_BLUR).reshape(len(cells), 3, -1)
    differences = np.sort(abs(faces[:, None] - faces).sum(2))
    apart: Floats = differences[..., int(tuned.UNMARKED_SHARE * SAMPLES**2)] + tuned.FAINT
    np.fill_diagonal(apart, np.inf)
    return apart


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
