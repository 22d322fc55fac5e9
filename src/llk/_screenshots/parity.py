"""Every kind has an even count, so a tile that was left out of its kind shows."""

from dataclasses import replace

import numpy as np

from .evidence import Evidence
from .grid import UNKNOWN, WALL, Indices, Mask
from .kinds import Kinds
from .thresholds import (
    AKIN,
    ALL_BUT_SAME,
    HINT_MARGIN,
    MOST_MARKED,
    PLAIN_LIKENESS,
    REMOTE,
    TWIN,
)


def join_strays(seen: Evidence, kinds: Kinds) -> Kinds:
    """Joins odd kinds that are alike, as a selected or half-hidden tile is to its own."""
    kind, tiles, unsure = kinds.kind.copy(), kinds.tiles.copy(), kinds.unsure.copy()
    sizes, new, walls = kinds.sizes, kinds.known == UNKNOWN, kinds.known == WALL
    loose = new & seen.busy & (sizes == 1)  # taken for scenery, but perhaps a marked tile
    odd = (tiles | loose) & (sizes % 2 == 1) | walls
    missing = tiles & (sizes == 0)  # a face from an earlier reading, which may occur only once
    for a, b in _strays_and_homes(seen, kinds, odd, missing):
        if not (odd[a] and (odd[b] or missing[b])):
            continue  # a likelier pair has settled one of them
        likeness, stray, home = seen.likeness[a, b], kind == kind[a], kind == kind[b]
        others = ~stray & ~home
        if tiles[a] or tiles[b] or walls[b]:
            no_choice = tiles[b] and sizes[a] == 1 < sizes[b] and not (odd & tiles & others).any()
            enough = likeness > AKIN or no_choice
        elif seen.style.frame.exists:  # neither has it, and one shadow is much like another
            enough = likeness > ALL_BUT_SAME and seen.bold[[a, b]].all()
        else:  # scenery resembles scenery now and then
            enough = likeness > TWIN
        if enough:
            plain = (tiles[b] or walls[b]) and sizes[a] == 1 and likeness > PLAIN_LIKENESS
            unsure[stray] = not plain
            unsure[home] |= not plain and sizes[b] == 1  # the two may be different faces
            kind[stray] = kind[b]
            tiles[stray | home] = not walls[b]
            odd[stray], odd[home], missing[home] = False, walls[b], False
    return replace(kinds, kind=kind, tiles=tiles, unsure=unsure)


def _strays_and_homes(seen: Evidence, kinds: Kinds, odd: Mask, missing: Mask) -> Indices:
    """Returns pairs of cells in which the first may join the second's kind, likeliest first."""
    kind, flowers = kinds.kind, _flowers(seen, kinds)
    may_stray = odd & (kinds.known == UNKNOWN) & ~kinds.grouped
    rank = np.where(may_stray, 2 * kinds.sizes + kinds.tiles, np.inf)
    candidates = odd & (seen.likeness > REMOTE) | missing & (seen.likeness > TWIN)
    candidates &= may_stray[:, None] & (kind[:, None] != kind) & ~(flowers[:, None] & flowers)
    candidates &= rank[:, None] <= rank  # the lesser joins the greater
    return np.argwhere(candidates)[np.argsort(-seen.likeness[candidates], kind="stable")]


def _flowers(seen: Evidence, kinds: Kinds) -> Mask:
    """Lone tiles are faces of their own if they are too many for marks to explain."""
    lone = kinds.tiles & (kinds.sizes == 1) & (kinds.known == UNKNOWN) & seen.style.frame.exists
    homes = np.unique(kinds.kind[kinds.tiles & (kinds.sizes % 2 == 1) & ~lone])
    return np.asarray(lone & (lone.sum() - len(homes) > MOST_MARKED))


def join_hinted_pair(seen: Evidence, kinds: Kinds) -> Kinds:
    """A hint marks two tiles at once, which no odd count shows. Any such pair becomes unsure.

    If the pair is tinted, it also joins the kind that it resembles.
    """
    kind, tiles = kinds.kind, kinds.tiles
    resembling = np.where(tiles[:, None] & tiles & (kind[:, None] != kind), seen.likeness, 0)
    nearest, likeness = resembling.argmax(1), resembling.max(1)
    pairs = tiles & (kinds.sizes == 2) & (kinds.known == UNKNOWN) & ~kinds.grouped
    tinted = tiles & seen.fit.tinted
    lit = (likeness > TWIN) & (kinds.count(tinted) == 2) & ~tinted[nearest]

    def standing_out(candidates: Mask) -> Mask:
        """Where many faces are similar, a pair that resembles another kind is nothing special."""
        cell = (likeness * (candidates & pairs)).argmax()
        pair, home = kind == kind[cell], kind == kind[nearest[cell]]
        rival = likeness[candidates & ~pair & ~home].max(initial=0)
        stands_out = candidates[cell] and pairs[cell] and likeness[cell] > rival + HINT_MARGIN
        return np.asarray(pair & stands_out)

    if (hinted := standing_out(lit)).any():
        kind = np.where(hinted, kind[nearest[hinted][likeness[hinted].argmax()]], kind)
    else:
        hinted = standing_out(tiles) & (likeness > TWIN)
    return replace(kinds, kind=kind, unsure=kinds.unsure | hinted)
