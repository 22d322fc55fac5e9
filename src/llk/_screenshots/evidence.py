"""Everything that is measured of the cells, before anything is decided."""

import numpy as np

from .faces import Faces
from .grid import Floats, Indices, Mask
from .groups import Links
from .style import Style
from .twins import ALL_BUT_SAME, LEAST_DETAIL, detail, likeness, slopes

EMPTY, WALL, UNKNOWN = 0, -1, -2


class Evidence:
    """Each array has an entry for each cell on the screen, then for the style's samples."""

    def __init__(self, cells: Floats, style: Style, walls: Indices) -> None:
        self.style = style
        self.cells = np.concatenate([cells, style.samples])
        self.on_screen = np.arange(len(self.cells)) < len(cells)
        self.given = np.concatenate([np.full(len(cells), UNKNOWN), style.labels])
        self.given[walls] = WALL
        changes = slopes(self.cells)
        self.detail = detail(changes)
        self.likeness = likeness(changes)
        # A plain face has little detail, but unlike plain scenery it has an exact twin.
        share = np.where(self.likeness.max(1) > ALL_BUT_SAME, 1 / 16, 1 / 10)
        self.busy = self.detail > np.maximum(LEAST_DETAIL, share * style.detail)
        self.bold = self.detail > style.detail / 4
        self.fit = style.frame.fit(self.cells)
        faces = Faces(self.cells, style.see_through)
        self.links = Links.among(faces, style.trust, self._comparable(), style.tolerance)
        self.group = self.links.groups(style.tolerance, len(self.cells))

    def _comparable(self) -> Mask:
        """Which cells may be the same. A faint face is near a blank, and a blank near the floor."""

        def within(values: Floats, most: float) -> Mask:
            return np.asarray(abs(values[:, None] - values) < most)

        plain_and_alike = within(self.fit.edges, 0.35)
        for channel in self.cells.mean((2, 3)).T:
            plain_and_alike &= within(channel, 25)
        as_detailed = within(np.log2(self.detail + 0.01), 1)
        return np.where(self.busy[:, None] | self.busy, as_detailed, plain_and_alike)

    def count(self, marked: Mask) -> Indices:
        """For each cell, how many of its group are marked."""
        return np.bincount(self.group[marked], minlength=len(self.group))[self.group]

    def mostly(self, marked: Mask) -> Mask:
        return np.asarray(self.count(marked) >= self.count(~marked))

    @property
    def sizes(self) -> Indices:
        return self.count(self.on_screen)

    @property
    def known(self) -> Indices:
        """The label that the caller or an earlier reading gave each cell's group."""
        labels, given = np.full(len(self.group), UNKNOWN), self.given != UNKNOWN
        labels[self.group[given]] = self.given[given]
        labels[self.group[self.given == WALL]] = WALL
        return np.asarray(labels[self.group])

    def usual_size(self, tiles: Mask) -> int:
        """The count that nearly every kind has, or 0."""
        sizes = np.bincount(self.group[tiles & self.on_screen])
        tally = np.bincount(sizes[sizes > 0], minlength=1)
        return int(tally.argmax()) if tally.max() >= 0.8 * tally.sum() else 0
