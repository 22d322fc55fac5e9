"""From the cells' images to their labels and doubts."""

from typing import NamedTuple

import numpy as np

from .doubts import doubtful_groups
from .evidence import EMPTY, UNKNOWN, Evidence
from .grid import Floats, Indices, Mask
from .parity import adopt_hinted_pair, adopt_strays
from .style import Style
from .tiles import find_tiles


class Labelling(NamedTuple):
    labels: Indices
    doubtful: Mask
    style: Style  # with a sample of each new label


def label_cells(cells: Floats, style: Style, walls: Indices) -> Labelling:
    seen = Evidence(cells, style, walls)
    pure = seen.group.copy()  # before any stray joins, whose look would spoil the samples
    tiles, unsure_tiles = find_tiles(seen)
    tiles, unsure_strays = adopt_strays(seen, tiles)
    hinted = adopt_hinted_pair(seen, tiles)
    unsure_tiles &= (seen.group == pure) | unsure_strays
    doubtful = unsure_tiles | unsure_strays | hinted | doubtful_groups(seen, tiles)

    labels, group = seen.known, seen.group
    fresh = list(dict.fromkeys(group[tiles & (labels == UNKNOWN)].tolist()))
    for label, kind in enumerate(fresh, style.labels.max(initial=0) + 1):
        labels[group == kind] = label
    labels[labels == UNKNOWN] = EMPTY

    fresh += np.unique(group[walls]).tolist()
    samples = [seen.cells[pure == kind].mean(0, keepdims=True) for kind in fresh]
    style = style._replace(
        samples=np.concatenate([style.samples, *samples]),
        labels=np.concatenate([style.labels, *(labels[pure == kind][:1] for kind in fresh)]),
    )
    return Labelling(labels[seen.on_screen], doubtful[seen.on_screen], style)
