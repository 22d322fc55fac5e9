"""Every kind has an even count, so a tile that was left out of its kind shows."""

from dataclasses import replace

import numpy as np

from . import thresholds as tuned
from .evidence import Evidence
from .grid import WALL, Indices, Mask
from .kinds import FoundKinds


def join_strays(seen: Evidence, kinds: FoundKinds) -> FoundKinds:
    """Joins odd kinds that are alike, as a selected or half-hidden tile is to its own."""
    kind, tiles, unsure = kinds.kind.copy(), kinds.tiles.copy(), kinds.unsure.copy()
    sizes, new, walls = kinds.sizes, kinds.new, kinds.known == WALL
    loose = new & seen.has_detail & (sizes == 1)  # taken for scenery, but perhaps a marked tile
    odd = (tiles | loose) & (sizes % 2 == 1) | walls
    for a, b in _strays_and_homes(seen, kinds, odd):
        if not (odd[a] and odd[b]):
            continue  # a likelier pair has settled one of them
        likeness, stray, home = seen.likeness[a, b], kind == kind[a], kind == kind[b]
        others = ~stray & ~home
        if tiles[a] or tiles[b] or walls[b]:
            no_choice = tiles[b] and sizes[a] == 1 < sizes[b] and not (odd & tiles & others).any()
            enough = likeness > tuned.RESEMBLANCE or no_choice
        else:  # scenery resembles scenery now and then, and one shadow is much like another
            enough = likeness > tuned.ALL_BUT_SAME and seen.has_much_detail[[a, b]].all()
        if enough:
            plain = (tiles[b] or walls[b]) and sizes[a] == 1 and likeness > tuned.PLAIN_LIKENESS
            unsure[stray] = not plain
            unsure[home] |= not plain and sizes[b] == 1  # the two may be different faces
            kind[stray] = kind[b]
            tiles[stray | home] = not walls[b]
            odd[stray], odd[home] = False, walls[b]
    return replace(kinds, kind=kind, tiles=tiles, unsure=unsure)


def _strays_and_homes(seen: Evidence, kinds: FoundKinds, odd: Mask) -> Indices:
    """Returns pairs of cells in which the first may join the second's kind, likeliest first."""
    kind, flowers = kinds.kind, _flowers(seen, kinds)
    may_stray = odd & kinds.new & ~kinds.grouped
    rank = np.where(may_stray, 2 * kinds.sizes + kinds.tiles, np.inf)
    candidates = odd & (seen.likeness > tuned.REMOTE)
    candidates &= may_stray[:, None] & (kind[:, None] != kind) & ~(flowers[:, None] & flowers)
    candidates &= rank[:, None] <= rank  # the lesser joins the greater
    return np.argwhere(candidates)[np.argsort(-seen.likeness[candidates], kind="stable")]


def _flowers(seen: Evidence, kinds: FoundKinds) -> Mask:
    """Lone tiles are faces of their own if they are too many for marks to explain."""
    lone = kinds.tiles & (kinds.sizes == 1) & kinds.new & seen.style.frame.exists
    homes = np.unique(kinds.kind[kinds.tiles & (kinds.sizes % 2 == 1) & ~lone])
    return np.asarray(lone & (lone.sum() - len(homes) > tuned.MOST_MARKED))
