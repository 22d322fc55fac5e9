"""Whether a diagram holds every position that play can reach, and so proves a loss."""

import functools

import numpy as np
from numpy.typing import NDArray

from ..._board.rules import Rules
from ..._grid.gravity_maps import Letters
from ..._support.errors import BoardError
from .falling import AS_DEALT, Outcome, Route, RowView
from .reading import MAX_VISITS, Diagram
from .scope import SIDEWAYS
from .tiles import EMPTY, WALL

NOWHERE = -1  # in place of a node, for no position at all
ROOT = 0


def fault_in_diagram(
    diagram: Diagram, kinds: NDArray[np.uint8], letters: Letters, rules: Rules
) -> str | None:
    """Why it proves nothing of this board, or None if it holds."""
    if not set(letters.flat) <= SIDEWAYS:
        kinds, letters = kinds.T, letters.T
    if len(diagram) != len(kinds):
        return f"its diagram has {len(diagram)} rows, where this board needs {len(kinds)}"
    if not ((kinds != EMPTY) & (kinds != WALL)).any() or _holds_the_empty_board(diagram):
        return "it does not rule out the empty board"
    checker = Checker(diagram, kinds, letters, rules)
    if not checker.stays_within(0, checker.start, "to come", ROOT):
        return "a first move leads out of its diagram"
    if not checker.stays_within(0, ROOT, "to come", ROOT):
        return "a move leads out of its diagram"
    return None


def _holds_the_empty_board(diagram: Diagram) -> bool:
    node = ROOT
    for nodes in diagram:
        if 0 not in nodes[node]:
            return False
        node = nodes[node][0]
    return True


class Checker:
    """The ring above and below is a row like any other, and the start is one more node a row."""

    def __init__(
        self, diagram: Diagram, kinds: NDArray[np.uint8], letters: Letters, rules: Rules
    ) -> None:
        self._cells = np.pad(kinds, 1, constant_values=EMPTY if rules.outside else WALL).tolist()
        self._letters = ["".join(row) for row in np.pad(letters, 1, constant_values=".")]
        self._max_turns, self._visits = rules.max_turns or 0, 0
        self._nodes = [[{0: ROOT}]]
        for nodes in diagram:
            self._nodes.append([{state << 1: n for state, n in node.items()} for node in nodes])
        self._nodes.append([{0: ROOT}])
        self.start = ROOT
        for nodes in reversed(self._nodes):
            nodes.append({AS_DEALT: self.start})
            self.start = len(nodes) - 1
        # Cached here and not on the class, so that the answers go when the checker does.
        self._view = functools.cache(self._view_of)
        self._outcomes = functools.cache(self._outcomes_of)
        self.stays_within = functools.cache(self._stays_within)

    def _view_of(self, row: int, state: int) -> RowView:
        return RowView(self._cells[row], self._letters[row], state)

    def _outcomes_of(self, row: int, state: int, route: Route) -> list[Outcome]:
        """The row's state after each way in which the route can go, and what is left of it."""
        view = self._view(row, state)
        tiles = sum(one.tile for one in view.tiles)
        return [(tiles ^ taken, rest) for taken, rest in view.outcomes(route, self._max_turns)]

    def _stays_within(self, row: int, node: int, route: Route, target: int) -> bool:
        """Whether finishing the route in any position of `node` gives a position of `target`."""
        if row == len(self._nodes):
            return route != "done" or target != NOWHERE
        if route == "done" and node == target:
            return True
        # Most routes cannot be finished at all, and that need be found only once.
        if target != NOWHERE and self.stays_within(row, node, route, NOWHERE):
            return True
        edges, allowed = (
            self._nodes[row][node],
            {} if target == NOWHERE else self._nodes[row][target],
        )
        self._visits += len(edges)
        if self._visits > MAX_VISITS:
            raise BoardError(
                f"checking the proof takes more than the limit of {MAX_VISITS:,} visits"
            )
        for state, below in edges.items():
            for after, rest in self._outcomes(row, state, route):
                if not self.stays_within(row + 1, below, rest, allowed.get(after, NOWHERE)):
                    return False
        return True
