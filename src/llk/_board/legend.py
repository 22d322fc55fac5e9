"""From the core's bytes back to the caller's labels.

A tile's *face* stands for its label, and its *kind* says which tiles it links with. The two are
the same number unless the label is in a group.
"""

import functools
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

EMPTY, WALL = 0, 255
# What means each among strings, unless the caller says otherwise; the preferred one first.
EMPTY_SPELLINGS = (".", "", 0)
WALL_SPELLINGS = (-1, "#")

Label = int | float | str | None
Groups = tuple[tuple[Label, ...], ...]
Kinds = NDArray[np.uint8]
Faces = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Legend:
    """What each face is called, and which kind it has."""

    labels: NDArray[Any]  # by face, in the caller's dtype
    walls: tuple[Label, ...]  # the labels that walls have
    # With several wall labels, which one each cell has. Walls never move.
    wall_choices: Kinds | None = None
    groups: Groups = ()
    kind_of: Kinds | None = None  # by face; None without groups

    def kinds(self, faces: Faces) -> Kinds:
        return faces if self.kind_of is None else self.kind_of[faces]

    def name(self, kind: int) -> str:
        """For messages: the kind's label, or its whole group."""
        label = self.label(kind)
        return repr(next((group for group in self.groups if label in group), label))

    @functools.cached_property
    def plain_labels(self) -> list[Label]:
        return list(self.labels.tolist())

    def label_at(self, face: int, cell: tuple[int, int]) -> Label:
        if face == WALL and self.wall_choices is not None:
            return self.walls[int(self.wall_choices[cell])]
        return self.label(face)

    def label(self, face: int) -> Label:
        return self.plain_labels[face]

    def decode(self, faces: Faces) -> NDArray[Any]:
        grid = self.labels[faces]
        if self.wall_choices is not None:
            walls = faces == WALL
            grid[walls] = np.array(self.walls, grid.dtype)[self.wall_choices[walls]]
        return grid


class Labelled(Protocol):
    """What text and pictures need of a board."""

    _legend: Legend

    @property
    def _kinds(self) -> Kinds: ...
    @property
    def _faces(self) -> Faces: ...
    def _tile_labels(self) -> dict[int, Label]: ...
    def _odd_kinds(self) -> list[int]: ...


@functools.cache
def numbered(dtype: np.dtype[Any], has_wall: bool = True) -> Legend:
    """The legend in which faces are their own labels and a wall is -1."""
    return Legend(np.append(np.arange(WALL), -1).astype(dtype), (-1,) if has_wall else ())
