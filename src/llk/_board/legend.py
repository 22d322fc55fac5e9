"""From the core's kinds back to the caller's labels."""

import functools
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

EMPTY, WALL = 0, 255

Label = int | float | str | None
Kinds = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Legend:
    """What each kind is called."""

    labels: NDArray[Any]  # by kind, in the caller's dtype
    walls: tuple[Label, ...]  # the labels that walls have
    # With several wall labels, which one each cell has. Walls never move.
    wall_choices: Kinds | None = None

    def label_at(self, kind: int, cell: tuple[int, int]) -> Label:
        if kind == WALL and self.wall_choices is not None:
            return self.walls[int(self.wall_choices[cell])]
        return self.label(kind)

    def label(self, kind: int) -> Label:
        label: Label = self.labels.item(kind)
        return label

    def decode(self, kinds: Kinds) -> NDArray[Any]:
        grid = self.labels[kinds]
        if self.wall_choices is not None:
            walls = kinds == WALL
            grid[walls] = np.array(self.walls, grid.dtype)[self.wall_choices[walls]]
        return grid


class Labelled(Protocol):
    """What text and pictures need of a board."""

    _legend: Legend

    @property
    def _kinds(self) -> Kinds: ...
    def _tile_labels(self) -> dict[int, Label]: ...
    def _odd_kinds(self) -> list[int]: ...


@functools.cache
def numbered(dtype: np.dtype[Any]) -> Legend:
    """The legend in which kinds are their own labels and a wall is -1."""
    return Legend(np.append(np.arange(WALL), -1).astype(dtype), (-1,))
