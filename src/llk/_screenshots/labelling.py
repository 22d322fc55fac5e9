"""A number for each kind of tile, and a sample of its face for the next reading."""

from typing import NamedTuple

import numpy as np

from .._support.errors import BoardError
from .arguments import LabelGroups, Named
from .evidence import Evidence
from .grid import EMPTY, UNKNOWN, Indices, Mask
from .kinds import FoundKinds
from .style import GameStyle


class Labelling(NamedTuple):
    labels: Indices  # of the cells on the screen
    groups: LabelGroups  # of labels
    style: GameStyle  # with a sample of each new label

    def counted_by_group(self) -> Indices:
        """Returns the labels, with the first of each group in place of the others."""
        labels = self.labels.copy()
        for group in self.groups:
            labels[np.isin(labels, group)] = group[0]
        return labels

    def odd(self) -> Mask:
        """Marks the tiles whose kind, or group, has an odd count."""
        tiles = self.counted_by_group().clip(0)
        return np.asarray((tiles > 0) & (np.bincount(tiles)[tiles] % 2 == 1))


def label_kinds(seen: Evidence, kinds: FoundKinds, named: Named) -> Labelling:
    labels, style = kinds.known.copy(), seen.style
    fresh = list(dict.fromkeys(kinds.kind[kinds.tiles & (labels == UNKNOWN)].tolist()))
    for label, kind in enumerate(fresh, style.labels.max(initial=0) + 1):
        labels[kinds.kind == kind] = label
    labels[labels == UNKNOWN] = EMPTY

    # A sample leaves out the strays that joined its kind, whose look would spoil it.
    looks = [seen.look == kind for kind in {*fresh, *kinds.kind[named.walls].tolist()}]
    samples = [seen.cells[look].mean(0, keepdims=True) for look in looks]
    style = style._replace(
        samples=np.concatenate([style.samples, *samples]),
        labels=np.concatenate([style.labels, *(labels[look][:1] for look in looks)]),
    )
    return Labelling(labels[seen.on_screen], _groups(labels, named), style)


def _groups(labels: Indices, named: Named) -> LabelGroups:
    """Groups that share a face become one."""
    groups = [set(group) for group in named.earlier_groups]
    for places in named.groups:
        for place in places:
            if labels[place] <= EMPTY:
                raise BoardError(f"cell {divmod(place, named.cols)} of a group shows no tile")
        group = set(labels[list(places)].tolist())
        joined = group.union(*(other for other in groups if other & group))
        groups = [*(other for other in groups if not other & group), joined]
    return tuple(tuple(sorted(group)) for group in groups if len(group) > 1)
