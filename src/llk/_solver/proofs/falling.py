"""Under gravity along the rows: what one row adds to a route that is traced from the top down.

A set of columns is an integer with a bit for each. So is a row's state, which has the columns in
which its remaining tiles started. Both count the ring's column as 0.
"""

import itertools
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .tiles import EMPTY, WALL, bits, run_through

AS_DEALT = -1  # the state of a row before the first move, when its tiles have not yet fallen


class Seek(NamedTuple):
    """One tile is taken. The route goes down these columns, with so many turns still allowed."""

    kind: int
    no_turn: int
    one_turn: int
    two_turns: int


class Join(NamedTuple):
    """Both tiles are taken, and their columns must go on down to a lane between them."""

    left: int
    right: int


class Fork(NamedTuple):
    """The route's lane is above. Two of these columns must lead down from it to equal tiles."""

    columns: int


Route = Literal["to come", "done"] | Seek | Join | Fork
Outcome = tuple[int, Route]  # the tiles that a route takes from a row, and what is left of it


class Standing(NamedTuple):
    kind: int
    column: int
    tile: int  # its bit in the state


class RowView:
    """One row in one state."""

    def __init__(self, cells: list[int], letters: str, state: int) -> None:
        start = [
            (kind, 1 << column) if kind == WALL or state >> column & 1 else (EMPTY, 0)
            for column, kind in enumerate(cells)
        ]
        now = start if state == AS_DEALT else _fallen(start, letters)
        self.empty = sum(1 << column for column, (kind, _) in enumerate(now) if kind == EMPTY)
        self.tiles = [
            Standing(kind, column, tile)
            for column, (kind, tile) in enumerate(now)
            if kind not in (EMPTY, WALL)
        ]
        self.state = sum(one.tile for one in self.tiles)

    def outcomes(self, route: Route, max_turns: int) -> Iterator[Outcome]:
        match route:
            case "to come":
                yield 0, "to come"
                yield from self._beginnings(max_turns)
            case "done":
                yield 0, "done"
            case Seek():
                yield from self._seek(route)
            case Join(left, right) if self.empty >> left & self.empty >> right & 1:
                yield 0, "done" if self._sight(left) >> right & 1 else route
            case Fork(columns):
                yield from self._fork(columns)

    def _sight(self, column: int) -> int:
        return run_through(self.empty, column)

    def _beginnings(self, max_turns: int) -> Iterator[Outcome]:
        """The routes that touch no higher row."""
        for one in self.tiles:
            by_turns_left = [0, 0, 0]
            by_turns_left[max_turns] = 1 << one.column
            if max_turns > 0:
                by_turns_left[max_turns - 1] = self._sight(one.column)
            yield one.tile, Seek(one.kind, *by_turns_left)
        for one, other in _equal_pairs(self.tiles):
            if self._sight(one.column) << 1 >> other.column & 1:
                yield one.tile | other.tile, "done"
            elif max_turns == 2:
                yield one.tile | other.tile, Join(one.column, other.column)
        if max_turns == 2:
            for lane in {self._sight(column) for column in bits(self.empty)}:
                yield 0, Fork(lane)

    def _seek(self, route: Seek) -> Iterator[Outcome]:
        kind, no_turn, one_turn, two_turns = route
        for one in self.tiles:
            if one.kind != kind:
                continue
            if no_turn >> one.column & 1 or (one_turn | two_turns) & self._sight(one.column):
                yield one.tile, "done"
            else:  # the route may pass the tile, and come back up to it
                for column in bits(two_turns & self.empty):
                    yield one.tile, Join(*sorted((column, one.column)))
        no_turn, one_turn, two_turns = (columns & self.empty for columns in route[1:])
        for column in bits(two_turns):  # it turns into this row, and then down again
            no_turn |= self._sight(column)
        if no_turn | one_turn | two_turns:
            yield 0, Seek(kind, no_turn, one_turn, two_turns)

    def _fork(self, columns: int) -> Iterator[Outcome]:
        reached = [one for one in self.tiles if columns >> one.column & 1]
        for one, other in _equal_pairs(reached):
            yield one.tile | other.tile, "done"
        if onward := columns & self.empty:
            yield 0, Fork(onward)
            for one in reached:
                yield one.tile, Seek(one.kind, onward, 0, 0)


def _equal_pairs(tiles: list[Standing]) -> Iterator[tuple[Standing, Standing]]:
    return (
        (one, other) for one, other in itertools.combinations(tiles, 2) if one.kind == other.kind
    )


def _fallen(cells: list[tuple[int, int]], letters: str) -> list[tuple[int, int]]:
    """Each cell is a kind and a tile. A stack is a run of one letter, which a wall cuts."""
    pulls = [
        "." if kind == WALL else letter for (kind, _), letter in zip(cells, letters, strict=True)
    ]
    fallen = []
    for pull, run in itertools.groupby(zip(pulls, cells, strict=True), key=lambda both: both[0]):
        stack = [cell for _, cell in run]
        tiles = [cell for cell in stack if cell[0] != EMPTY]
        gaps = [cell for cell in stack if cell[0] == EMPTY]
        fallen += stack if pull == "." else tiles + gaps if pull in "LU" else gaps + tiles
    return fallen
