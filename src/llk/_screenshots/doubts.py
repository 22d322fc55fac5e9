"""Groups that may be wrong."""

import numpy as np

from .evidence import UNKNOWN, Evidence
from .grid import Mask
from .groups import FAINT
from .twins import ALL_BUT_SAME

CLOSE_CALL = 1.25  # a distance within this factor of the tolerance could have gone either way


def doubtful_groups(seen: Evidence, tiles: Mask) -> Mask:
    group, sizes, usual = seen.group, seen.sizes, seen.usual_size(tiles)
    doubtful: Mask = tiles & (sizes % 2 == 1)
    if doubtful.any():  # the missing partner may have been taken for scenery
        doubtful |= seen.busy & (sizes == 1) & ~seen.fit.foreign
    # Two labels from earlier now look the same.
    doubtful |= seen.count((seen.given != UNKNOWN) & (seen.given != seen.known)) > 0

    a, b, distances = seen.links
    close = abs(np.log((distances + FAINT) / (seen.style.tolerance + FAINT))) < np.log(CLOSE_CALL)
    # Equal counts settle a close call, and so do other links within a group.
    close &= (tiles[a] | tiles[b]) & ((sizes[a] != usual) | (sizes[b] != usual))
    if close.any():
        close &= (group[a] != group[b]) | _parts_evenly(seen)[a]
    doubtful |= np.isin(group, np.where(sizes[a] <= sizes[b], group[a], group[b])[close])

    # Among equal counts, a double one may be two kinds, and two that add up may be one.
    unusual = tiles & seen.on_screen & (sizes != usual)
    if tiles.all() and unusual.sum() == 2 * usual:
        doubtful |= unusual & (sizes == 2 * usual)
    halves = (sizes[:, None] + sizes == usual) & (group[:, None] != group) & unusual
    doubtful |= unusual & (halves & (seen.likeness > ALL_BUT_SAME)).any(1)
    return doubtful


def _parts_evenly(seen: Evidence) -> Mask:
    """The groups that a stricter tolerance would split into even parts."""
    strict = (seen.style.tolerance + FAINT) / CLOSE_CALL - FAINT
    part = seen.links.groups(strict, len(seen.group))
    sizes = np.bincount(part, seen.on_screen)[part]
    return np.asarray((sizes < seen.sizes) & (seen.count(sizes % 2 == 1) == 0))
