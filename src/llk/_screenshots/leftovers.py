"""Tiles that were taken for scenery: flowers with no frame, or a pair that failed to match.

A missing pair leaves every count even, so only the floor around it can show the mistake.
"""

from dataclasses import replace

import numpy as np

from . import thresholds as tuned
from .evidence import Evidence
from .grid import Floats, Mask
from .kinds import FoundKinds


def find_leftovers(seen: Evidence, kinds: FoundKinds, suspects: Mask) -> FoundKinds:
    """Suspects that are unlike the floor become unsure. Just two, if alike, are a pair of tiles."""
    left = suspects & _unlike_the_floor(seen, kinds.new & ~kinds.tiles)
    kinds = replace(kinds, unsure=kinds.unsure | left)
    if left.sum() != 2 or seen.likeness[np.ix_(left, left)].max() < tuned.REMOTE:
        return kinds
    kind = np.where(left, kinds.kind[left][0], kinds.kind)
    return replace(kinds, kind=kind, tiles=kinds.tiles | left)


def _unlike_the_floor(seen: Evidence, scenery: Mask) -> Mask:
    """A few cells have strokes, or the tiles' colours or edges, and the other scenery has not."""
    # A shadow is a stroke too, so strokes that all run one way must be as strong as a face's.
    stroked = (seen.strokes > tuned.MUCH_DETAIL) & seen.has_detail | (seen.strokes > 1)
    if stroked[scenery].all():  # no floor shows, unless these are the first glimpses of a photo
        return _if_few(scenery) & (scenery.sum() == 2 or not seen.style.frame.exists)
    colours, edges = seen.fit.colours, seen.fit.edges * seen.style.frame.exists
    by_colour = _stand_out(colours, colours > tuned.FOREIGN_COLOURS, scenery)
    by_edges = _stand_out(edges, edges > tuned.CLEAR_EDGES, scenery)
    return _stand_out(seen.strokes, stroked, scenery) | by_colour | by_edges


def _stand_out(measure: Floats, marked: Mask, scenery: Mask) -> Mask:
    """A few marked cells have far more of the measure than all the rest of the scenery."""
    ranked = np.sort(measure[scenery])
    for rest in ranked[:-1][ranked[1:] > tuned.CLEAR_GAP * ranked[:-1]]:  # each lies below a gap
        if (few := _if_few(scenery & (measure > rest))).any() and marked[few].all():
            return few
    return np.zeros_like(scenery)


def _if_few(marked: Mask) -> Mask:
    """One such cell is the pointer, and many are the floor."""
    return np.asarray(marked & (1 < marked.sum() <= tuned.MOST_LONE_FACES))
