"""Kinds that may be wrong."""

import numpy as np

from .evidence import Evidence
from .grid import Mask
from .kinds import Kinds
from .labelling import Labelling
from .thresholds import ALL_BUT_SAME, CLOSE_CALL, FAINT, LEAST_TILES, MOST_OF_ONE_KIND


def doubtful_kinds(seen: Evidence, kinds: Kinds, found: Labelling) -> Mask:
    """Marks cells on the screen."""
    doubtful = kinds.unsure | _close_calls(seen, kinds)
    doubtful |= _halves(seen, kinds) | _outnumbers_the_rest(kinds)
    odd = found.odd()
    if odd.any():  # the missing partner may have been taken for scenery
        doubtful |= seen.busy & (kinds.sizes == 1) & ~seen.fit.foreign & ~kinds.tiles
    return np.asarray(doubtful[seen.on_screen] | odd)


def _close_calls(seen: Evidence, kinds: Kinds) -> Mask:
    """Where a distance is near the tolerance, the lesser of its two kinds is in doubt."""
    kind, tiles, sizes = kinds.kind, kinds.tiles, kinds.sizes
    a, b, distances = seen.links
    close = abs(np.log((distances + FAINT) / (seen.style.tolerance + FAINT))) < np.log(CLOSE_CALL)
    settled = (sizes == kinds.usual_size(tiles)) | kinds.grouped  # by equal counts, or the caller
    close &= (tiles[a] | tiles[b]) & ~(settled[a] & settled[b]) & (kind[a] != kind[b])
    return np.isin(kind, np.where(sizes[a] <= sizes[b], kind[a], kind[b])[close])


def _halves(seen: Evidence, kinds: Kinds) -> Mask:
    """Among equal counts, two kinds that are much alike and add up to that count may be one."""
    kind, sizes, usual = kinds.kind, kinds.sizes, kinds.usual_size(kinds.tiles)
    short = kinds.tiles & kinds.on_screen & (sizes < usual) & ~kinds.grouped
    add_up = (sizes[:, None] + sizes == usual) & (kind[:, None] != kind) & short
    return np.asarray(short & (add_up & (seen.likeness > ALL_BUT_SAME)).any(1))


def _outnumbers_the_rest(kinds: Kinds) -> Mask:
    """Such a kind is probably several that could not be told apart, or the floor."""
    most = max(LEAST_TILES, MOST_OF_ONE_KIND * (kinds.tiles & kinds.on_screen).sum())
    return np.asarray(kinds.tiles & (kinds.sizes > most))
