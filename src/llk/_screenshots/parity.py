"""What the game guarantees: every kind has an even count, and often all have the same."""

import numpy as np

from .grid import Floats, Indices, Mask
from .twins import TWIN

AKIN = 0.5


def usual_count(sizes: Indices) -> int:
    """The count that nearly every kind has, or 0."""
    tally = np.bincount(sizes, minlength=1)
    return int(tally.argmax()) if tally.max() >= 0.8 * len(sizes) else 0


def pair_off(
    group: Indices, sizes: Indices, tile: Mask, spare: Mask, named: Mask, alike: Floats
) -> tuple[Indices, Mask]:
    """Joins odd groups that resemble each other, as a selected tile does its kind."""
    parent, unsure = np.arange(len(sizes)), np.zeros(len(group), bool)
    odd = (tile | spare) & (sizes % 2 == 1)
    cells = np.flatnonzero(odd[group])
    among = alike[np.ix_(cells, cells)]
    first, second = np.nonzero(np.triu(among > AKIN))
    for index in np.argsort(-among[first, second], kind="stable"):
        a, b = sorted(
            cells[[first[index], second[index]]], key=lambda c: (named[group[c]], sizes[group[c]])
        )
        stray, kind = group[a], group[b]
        if stray == kind or not (odd[stray] and odd[kind]) or named[stray]:
            continue
        if not (tile[stray] or tile[kind]) and alike[a, b] < 0.65:
            continue
        odd[[stray, kind]] = False
        parent[stray] = kind
        rival = alike[a, (group != kind) & (group != stray)].max(initial=0)
        plain = alike[a, b] > max(TWIN, (1 + rival) / 2) and sizes[stray] == 1 and tile[kind]
        unsure[group == stray] = not plain
    return parent, unsure
