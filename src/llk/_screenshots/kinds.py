"""What has been decided of the cells so far. Each step that decides more returns a new one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from . import thresholds as tuned
from .grid import UNKNOWN, WALL, Indices, Mask


@dataclass(frozen=True)
class FoundKinds:
    """The arrays have the same entries as those of `Evidence`."""

    kind: Indices  # cells that show the same face share a number
    on_screen: Mask
    given: Indices  # the label from the caller or an earlier reading, or UNKNOWN
    grouped: Mask  # the caller put its face in a group, so it needs no twin
    tiles: Mask
    unsure: Mask  # a step decided it by a close call

    def count(self, marked: Mask) -> Indices:
        """Returns for each cell how many of its kind are marked."""
        return np.bincount(self.kind[marked], minlength=len(self.kind))[self.kind]

    def mostly(self, marked: Mask) -> Mask:
        return np.asarray(self.count(marked) >= self.count(~marked))

    @cached_property
    def sizes(self) -> Indices:
        """Each cell's kind shows so many times."""
        return self.count(self.on_screen)

    @cached_property
    def known(self) -> Indices:
        """Each cell's kind was given this label, or UNKNOWN."""
        labels, given = np.full(len(self.kind), UNKNOWN), self.given != UNKNOWN
        labels[self.kind[given]] = self.given[given]
        labels[self.kind[self.given == WALL]] = WALL
        return np.asarray(labels[self.kind])

    @cached_property
    def new(self) -> Mask:
        return np.asarray(self.known == UNKNOWN)

    def usual_size(self, tiles: Mask) -> int:
        """Returns the count that nearly every kind of these tiles has, lone faces apart, or 0."""
        sizes = np.bincount(self.kind[tiles & self.on_screen])
        tally = np.bincount(sizes[sizes > 1], minlength=1)
        return int(tally.argmax()) if tally.max() >= tuned.USUAL_SHARE * tally.sum() else 0
