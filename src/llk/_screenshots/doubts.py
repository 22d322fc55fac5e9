"""Kinds that may be wrong."""

import numpy as np

from .evidence import Evidence
from .grid import EMPTY, Mask
from .kinds import Kinds
from .labelling import Labelling
from .thresholds import ALL_BUT_SAME, CLOSE_CALL, FAINT, LEAST_TILES, MOST_OF_ONE_KIND


def doubtful_kinds(seen: Evidence, kinds: Kinds, found: Labelling) -> Mask:
    """Marks cells on the screen."""
    doubtful = kinds.unsure | _close_calls(seen, kinds) | _unusual_counts(seen, kinds)
    # Two labels from earlier now look the same.
    doubtful |= kinds.tiles & (
        kinds.count((kinds.given > EMPTY) & (kinds.given != kinds.known)) > 0
    )
    odd = found.odd()
    if odd.any():  # the missing partner may have been taken for scenery
        doubtful |= seen.busy & (kinds.sizes == 1) & ~seen.fit.foreign & ~kinds.tiles
    return np.asarray(doubtful[seen.on_screen] | odd)


def _close_calls(seen: Evidence, kinds: Kinds) -> Mask:
    """Where a distance is near the tolerance, the lesser of its two kinds is in doubt."""
    kind, tiles, sizes = kinds.kind, kinds.tiles, kinds.sizes
    a, b, distances = seen.links
    close = abs(np.log((distances + FAINT) / (seen.style.tolerance + FAINT))) < np.log(CLOSE_CALL)
    # Equal counts settle a close call, and so do other links within a kind.
    settled = (sizes == kinds.usual_size(tiles)) | kinds.grouped
    close &= (tiles[a] | tiles[b]) & ~(settled[a] & settled[b])
    if close.any():
        close &= (kind[a] != kind[b]) | _parts_evenly(seen, kinds)[a]
    return np.isin(kind, np.where(sizes[a] <= sizes[b], kind[a], kind[b])[close])


def _parts_evenly(seen: Evidence, kinds: Kinds) -> Mask:
    """Marks the kinds that a stricter tolerance would split into even parts."""
    strict = (seen.style.tolerance + FAINT) / CLOSE_CALL - FAINT
    part = seen.links.looks(strict, len(kinds.kind))
    sizes = np.bincount(part, seen.on_screen)[part]
    return np.asarray((sizes < kinds.sizes) & (kinds.count(sizes % 2 == 1) == 0))


def _unusual_counts(seen: Evidence, kinds: Kinds) -> Mask:
    """Among equal counts, a double one may be two kinds, and two that add up may be one."""
    kind, sizes, usual = kinds.kind, kinds.sizes, kinds.usual_size(kinds.tiles)
    unusual = kinds.tiles & seen.on_screen & (sizes != usual) & ~kinds.grouped
    double = (sizes == 2 * usual) & (unusual.sum() == 2 * usual) & kinds.tiles.all()
    halves = (sizes[:, None] + sizes == usual) & (kind[:, None] != kind) & unusual
    most = (sizes > MOST_OF_ONE_KIND * kinds.tiles[seen.on_screen].sum()) & (sizes > LEAST_TILES)
    return np.asarray(
        kinds.tiles & most | unusual & (double | (halves & (seen.likeness > ALL_BUT_SAME)).any(1))
    )
