"""Every kind has an even count, so a tile that was left out of its group shows."""

import numpy as np

from .evidence import UNKNOWN, WALL, Evidence
from .grid import Mask
from .twins import AKIN, ALL_BUT_SAME, TWIN

REMOTE, PLAIN = 0.3, 0.7  # the least likeness that means anything, and that leaves no doubt


def adopt_strays(seen: Evidence, tiles: Mask) -> tuple[Mask, Mask]:
    """Joins odd groups that are alike, as a selected or half-hidden tile is to its kind.

    It changes the groups, and returns the tiles and the cells for which it was a close call.
    """
    group, sizes, known = seen.group, seen.sizes, seen.known
    tiles, unsure, walls = tiles.copy(), np.zeros_like(tiles), known == WALL
    loose = (known == UNKNOWN) & seen.busy & (sizes == 1)
    odd = (tiles | loose) & (sizes % 2 == 1) | walls
    resembling = np.where(odd[:, None] & odd & (group[:, None] != group), seen.likeness, 0)
    first, second = np.nonzero(resembling > REMOTE)
    rank = np.where(known == UNKNOWN, 2 * sizes + tiles, 2 * len(group))
    for pair in np.argsort(-resembling[first, second], kind="stable"):
        a, b = first[pair], second[pair]
        if not (odd[a] and odd[b] and known[a] == UNKNOWN and rank[a] <= rank[b]):
            continue
        likeness, stray, kind = resembling[a, b], group == group[a], group == group[b]
        others = ~stray & ~kind
        if tiles[a] or tiles[b] or walls[b]:
            no_choice = tiles[b] and sizes[a] == 1 < sizes[b] and not (odd & tiles & others).any()
            enough = likeness > AKIN or no_choice
        elif seen.style.frame.exists:  # neither has it, and one shadow is much like another
            enough = likeness > ALL_BUT_SAME and seen.bold[[a, b]].all()
        else:  # scenery resembles scenery now and then
            enough = likeness > TWIN
        if enough:
            # It is no close call if both the likeness and the counts point to this kind alone.
            rival, odd_rival = (seen.likeness[a, m].max(initial=0) for m in (others, others & odd))
            plain = likeness > max(PLAIN, rival + 0.02, (1 + odd_rival) / 2)
            unsure[stray] = not (plain and sizes[a] == 1 and (tiles[b] or walls[b]))
            group[stray] = group[b]
            tiles[stray | kind] = not walls[b]
            odd[stray], odd[kind] = False, walls[b]
    return tiles, unsure


def adopt_hinted_pair(seen: Evidence, tiles: Mask) -> Mask:
    """A hint marks two tiles at once, which no odd count shows. Returns any such pair.

    It joins the kind that it resembles if it is tinted, or makes a full board's counts equal.
    """
    group, sizes, tinted = seen.group, seen.sizes, tiles & seen.fit.tinted
    resembling = np.where(tiles[:, None] & tiles & (group[:, None] != group), seen.likeness, 0)
    nearest, likeness = resembling.argmax(1), resembling.max(1)
    pairs = tiles & (sizes == 2) & (seen.known == UNKNOWN)
    tint_is_rare = tinted.sum() <= 2 + tiles.sum() / 10
    lit = (likeness > TWIN) & (seen.count(tinted) == 2) & ~tinted[nearest] & tint_is_rare
    usual = seen.usual_size(tiles)
    short = sizes != usual
    completing = short & short[nearest] & (short.sum() == usual) & tiles.all()
    # Two pairs may well be two rare kinds, unless they are more alike than any other two.
    completing &= likeness > (REMOTE if usual > 4 else likeness[~short].max(initial=AKIN))

    def standing_out(candidates: Mask) -> Mask:
        """Where many faces are similar, a pair that resembles another kind is nothing special."""
        cell = (likeness * (candidates & pairs)).argmax()
        pair, kind = group == group[cell], group == group[nearest[cell]]
        rival = likeness[candidates & ~pair & ~kind].max(initial=0)
        return np.asarray(pair & candidates[cell] & pairs[cell] & (likeness[cell] > rival + 0.1))

    if (hinted := standing_out(lit | completing)).any():
        group[hinted] = group[nearest[hinted][likeness[hinted].argmax()]]
        return hinted
    return np.asarray(standing_out(tiles) & (likeness > TWIN))
