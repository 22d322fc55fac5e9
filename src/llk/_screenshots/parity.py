"""Every kind has an even count, so a tile that was left out of its group shows."""

import numpy as np

from .evidence import UNKNOWN, WALL, Evidence
from .grid import Mask
from .twins import AKIN, TWIN

REMOTE = 0.3  # the least likeness that means anything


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
        if tiles[a] or tiles[b] or walls[b]:
            last_two = sizes[a] == 1 < sizes[b] and not (odd & tiles & ~stray & ~kind).any()
            enough = likeness > AKIN or last_two
        else:  # scenery resembles scenery now and then
            enough = likeness > TWIN and not seen.fit.foreign[[a, b]].any()
        if enough:
            rival = seen.likeness[a, ~stray & ~kind].max(initial=0)
            plain = likeness > max(TWIN, (1 + rival) / 2)
            unsure[stray] = not (plain and sizes[a] == 1 and (tiles[b] or walls[b]))
            group[stray] = group[b]
            tiles[stray | kind] = not walls[b]
            odd[stray], odd[kind] = False, walls[b]
    return tiles, unsure


def adopt_lit_pair(seen: Evidence, tiles: Mask) -> Mask:
    """Joins to their kind, and returns, two tiles that a hint tints: no count shows those."""
    lit = tiles & seen.fit.tinted & seen.on_screen
    plain = tiles & ~seen.fit.tinted
    lit &= (seen.sizes == 2) & (seen.known == UNKNOWN) & (seen.count(lit) == 2)
    lit &= (seen.likeness * plain).max(1) > TWIN
    if lit.sum() != 2 or (tiles & seen.fit.tinted).sum() > 2 + tiles.sum() / 10:
        return np.zeros_like(tiles)
    seen.group[lit] = seen.group[(seen.likeness[lit] * plain).sum(0).argmax()]
    return lit
