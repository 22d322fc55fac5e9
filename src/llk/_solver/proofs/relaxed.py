"""The relaxed game: a tile leaves alone once a route joins it to a possible partner's cell."""

from collections.abc import Iterator

from ..._board.rules import Rules
from .reading import Fact, fact
from .tiles import EMPTY, WALL, Tiles, bit_rows, bits, run_through

CellsByRow = dict[int, int]  # a set of cells, by the rows that have any


class RelaxedGame:
    def __init__(self, tiles: Tiles, rules: Rules) -> None:
        self._kinds, self._max_turns = tiles.kinds, rules.max_turns
        self._free = bit_rows(tiles.kinds == EMPTY, ring=rules.outside)
        self._tiles = bit_rows((tiles.kinds != EMPTY) & (tiles.kinds != WALL))
        self._cells_of = {kind: bit_rows(tiles.kinds == kind) for kind in tiles.counts}
        self._touching = [0] * len(self._free)  # the tiles next to an equal one
        for cells in self._cells_of.values():
            for r in range(1, len(cells) - 2):
                self._touching[r] |= cells[r] & _beside(cells, r)

    def leaves_a_tile(self, facts: set[Fact]) -> bool:
        """A tile that goes blocks no route, so the order of play makes no difference."""
        free, left, before = list(self._free), list(self._tiles), None
        rows = list(range(len(left)))
        while left != before:
            before, rows = list(left), [r for r in reversed(rows) if left[r]]
            for r in rows:
                untried = left[r]
                while exposed := untried & (_beside(free, r) | self._touching[r]):
                    c = exposed.bit_length() - 1
                    untried ^= 1 << c
                    if self._can_leave(r, c, free, facts):
                        left[r] ^= 1 << c
                        free[r] |= 1 << c
        return any(left)

    def _can_leave(self, r: int, c: int, free: list[int], facts: set[Fact]) -> bool:
        tile = r - 1, c - 1
        equal = self._cells_of[self._kinds.item(tile)]
        for row, found in _within_reach(equal, free, r, c, self._max_turns):
            for col in bits(found):
                other = row - 1, col - 1
                if other != tile and fact(tile, other, False) not in facts:
                    return True
        return False


def _beside(cells: list[int], r: int) -> int:
    return cells[r - 1] | cells[r + 1] | cells[r] << 1 | cells[r] >> 1


def _within_reach(
    goals: list[int], free: list[int], r: int, c: int, max_turns: int | None
) -> Iterator[tuple[int, int]]:
    """The goals, free or not, at which a route from (r, c) can end, as pieces of rows."""
    # Where the next leg may start along a row or a column, and the cells that such legs covered.
    row_starts, column_starts = {r: 1 << c}, {r: 1 << c}
    on_row, on_column = [0] * len(free), [0] * len(free)
    turns = 0
    while (row_starts or column_starts) and (max_turns is None or turns <= max_turns):
        after_row: CellsByRow = {}
        after_column: CellsByRow = {}
        for r, starts in row_starts.items():
            while starts := starts & ~on_row[r]:
                run = run_through(free[r], starts.bit_length() - 1)
                if found := (run << 1 | run >> 1) & goals[r]:
                    yield r, found
                on_row[r] |= run
                after_row[r] = after_row.get(r, 0) | run
        for r, starts in column_starts.items():
            if starts := starts & ~on_column[r]:
                on_column[r] |= starts
                for step in (-1, 1):
                    row, beam = r + step, starts
                    while beam:
                        if found := beam & goals[row]:
                            yield row, found
                        if beam := beam & free[row] & ~on_column[row]:
                            on_column[row] |= beam
                            after_column[row] = after_column.get(row, 0) | beam
                        row += step
        row_starts, column_starts, turns = after_column, after_row, turns + 1
