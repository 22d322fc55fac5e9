"""Whether a diagram holds every position that play can reach, and so proves a loss."""

import functools

import numpy as np
from numpy.typing import NDArray

from ..._board.rules import Rules
from ..._grid.gravity_maps import Letters
from ..._support.errors import BoardError
from .falling import AS_DEALT, Route, RowView
from .reading import NodeRows
from .scope import SIDEWAYS
from .tiles import EMPTY, WALL, bit_rows

ROOT, START = 0, -1  # the first node of the top row, and the last of each
# A visit is one look at an edge. Real proofs need about a hundred for each of theirs.
MAX_VISITS, MAX_VISITS_AN_EDGE = 60_000_000, 5_000

Branches = dict[int, int]


def fault_in_diagram(
    diagram: NodeRows, kinds: NDArray[np.uint8], letters: Letters, rules: Rules, is_a_part: bool
) -> str | None:
    """Why it proves nothing of this board, or None if it holds."""
    if not set(letters.flat) <= SIDEWAYS:
        kinds, letters = kinds.T, letters.T
    if len(diagram) != len(kinds):
        return f"its diagram has {len(diagram)} rows, where this board needs {len(kinds)}"
    every_tile = [row >> 1 for row in bit_rows((kinds != EMPTY) & (kinds != WALL))[1:-2]]
    if not any(every_tile) or _holds(diagram, [0] * len(diagram)):
        return "it does not rule out the empty board"
    if is_a_part and not _holds(diagram, every_tile):
        return "its diagram lacks the start of the part, which a move elsewhere may settle"
    any_move = Checker(diagram, kinds, letters, rules).trace(0, "to come")
    if not any_move.stays_within(START, ROOT):
        return "a first move leads out of its diagram"
    if not any_move.stays_within(ROOT, ROOT):
        return "a move leads out of its diagram"
    return None


def _holds(diagram: NodeRows, states: list[int]) -> bool:
    node = ROOT
    for nodes, state in zip(diagram, states, strict=True):
        if state not in nodes[node]:
            return False
        node = nodes[node][state]
    return True


class Checker:
    """The ring above and below is a row like any other, and the start is one more node a row."""

    def __init__(
        self, diagram: NodeRows, kinds: NDArray[np.uint8], letters: Letters, rules: Rules
    ) -> None:
        cells = np.pad(kinds, 1, constant_values=EMPTY if rules.outside else WALL).tolist()
        pulls = ["".join(row) for row in np.pad(letters, 1, constant_values=".")]
        inner = [[{s << 1: below for s, below in node.items()} for node in row] for row in diagram]
        ring = [{0: ROOT}]
        self.nodes = [[*row, {AS_DEALT: START}] for row in (ring, *inner, ring)]
        self.max_turns = rules.max_turns or 0
        self.view = functools.cache(lambda row, state: RowView(cells[row], pulls[row], state))
        self.trace = functools.cache(lambda row, route: Trace(self, row, route))
        edge_count = sum(len(node) for row in self.nodes for node in row)
        self._most_visits, self._visits = min(MAX_VISITS, MAX_VISITS_AN_EDGE * edge_count), 0

    def visit(self, row: int, node: int) -> Branches:
        self._visits += len(edges := self.nodes[row][node])
        if self._visits > self._most_visits:
            limit = f"its limit of {self._most_visits:,} visits"
            raise BoardError(f"checking the proof takes more than {limit}")
        return edges


class Trace:
    """A route where it enters one row. Its questions are about the nodes of that row."""

    def __init__(self, checker: Checker, row: int, route: Route) -> None:
        self._checker, self._row, self._route = checker, row, route
        self._is_past_the_board = row == len(checker.nodes)
        # Cached here and not on the class, so that the answers go when the checker does.
        self.onward = functools.cache(self._onward)
        self.can_end = functools.cache(self._can_end)
        self.stays_within = functools.cache(self._stays_within)

    def _onward(self, state: int) -> list[tuple[int, "Trace"]]:
        """For each way through the row: the state that it leaves, and the route in the next row."""
        view = self._checker.view(self._row, state)
        return [
            (view.state ^ taken, self._checker.trace(self._row + 1, rest))
            for taken, rest in view.outcomes(self._route, self._checker.max_turns)
        ]

    def _can_end(self, node: int) -> bool:
        """Whether the route makes a move in any of the node's positions."""
        if self._is_past_the_board:
            return self._route == "done"
        for state, below in self._checker.visit(self._row, node).items():
            for _, rest in self.onward(state):
                if rest.can_end(below):
                    return True
        return False

    def _stays_within(self, node: int, target: int) -> bool:
        """Whether every such move leads to one of the target's positions."""
        if self._is_past_the_board or (self._route == "done" and node == target):
            return True
        allowed = self._checker.nodes[self._row][target]
        return all(
            after in allowed and rest.stays_within(below, allowed[after])
            for state, below in self._checker.visit(self._row, node).items()
            for after, rest in self.onward(state)
            if rest.can_end(below)
        )
