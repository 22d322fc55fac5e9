"""What the bot believes about a game's rules, from the moves that were taken and refused."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from .._board.board import Board, Cell
from .._board.rules import Rules
from .._grid.gravity_maps import GRAVITIES
from .._screenshots import Screenshot
from .grids import EMPTY, WALL, LabelGrid, Step, cells_with_tiles, faces_in, odd_faces

RING = (-1, -1)  # stands for every cell round the board
SIGNS_OF_A_WALL = 2  # against a face: a doubt of the reader's is one, and each refusal is another


class Beliefs:
    def __init__(self, deal: Screenshot, known_rules: Mapping[str, Any]) -> None:
        self._dealt, self._groups = deal.board.to_array(), deal.board.groups
        guesses = ({"gravity": g, "middle": m} for g in GRAVITIES for m in ("second", "first"))
        self._all_rules = list(dict.fromkeys(Rules(**{**g, **known_rules}) for g in guesses))
        self.rules = self._all_rules  # those that fit what was seen; plans follow the first
        self.surprises = 0  # how often none of them did
        self.unlinked: set[frozenset[int]] = set()  # pairs of unlike faces
        self._linked: set[int] = set()
        self._signs = Counter({int(self._dealt[cell]) for cell in deal.doubtful})
        # A wall may be read as an empty cell, and the ring may be closed.
        self._suspect_cells = {cell for cell in deal.doubtful if self._dealt[cell] == EMPTY}
        self._open_cells = cells_with_tiles(self._dealt)

    def strict_board(self, grid: LabelGrid, pairs: list[set[int]], rules: Rules) -> Board:
        """The board with every suspect as a wall, and on which these unlike faces link."""
        walls = {face for face in self._unproven(grid) if self._signs[face] >= SIGNS_OF_A_WALL}
        grid = np.where(np.isin(grid, list(walls)), WALL, grid)
        closed = self._suspect_cells - self._open_cells
        for cell in closed - {RING}:
            grid[cell] = grid[cell] or WALL
        rules = replace(rules, outside=rules.outside and RING not in closed)
        return Board(grid, rules, groups=[*self._groups, *pairs])

    def lenient_board(self, grid: LabelGrid, rules: Rules) -> Board:
        """The board with every move that the game might take."""
        return Board(grid, rules, groups=[*self._groups, self.lone_faces(grid)])

    def lone_faces(self, grid: LabelGrid) -> set[int]:
        """Faces with odd counts must link with each other, as flowers do."""
        return odd_faces(grid).difference(*self._groups)

    def may_be_cleared(self, grid: LabelGrid) -> bool:
        """Whether no tile is left, or only one face that may be a wall."""
        faces = faces_in(grid)
        return len(faces) <= 1 and faces <= self._unproven(grid)

    def outcome(self, step: Step, rules: Rules | None = None) -> LabelGrid:
        board = self._board_for(step, rules or self.rules[0])
        walls = board.to_array() == WALL
        board.push(*step.move)
        return np.where(walls, step.grid, board.to_array())  # suspects stay as they were read

    def count_outcomes(self, step: Step) -> int:
        return len({self.outcome(step, rules).tobytes() for rules in self.rules})

    def could_explain(self, step: Step, seen: LabelGrid) -> bool:
        return bool(self._foretelling(step, seen, self._all_rules))

    def may_leave_no_move(self, step: Step) -> bool:
        boards = (self.lenient_board(self.outcome(step, r), r) for r in self._all_rules)
        return not all(board.has_move() for board in boards)

    def taken(self, steps: list[Step], seen: LabelGrid) -> bool:
        """Keeps the gravities that foretold what is seen, and says whether any did."""
        self._open_cells |= cells_with_tiles(seen)
        for step in steps:
            self._open_cells |= self._crossed(step)
            self._linked |= step.faces
        kept = self._foretelling(steps[-1], seen, self.rules)
        self.surprises += not kept
        self.rules = (
            kept
            or self._foretelling(steps[-1], seen, self._all_rules)
            or self._foretelling(steps[-1], seen, self.rules, shuffled=True)
            or self._all_rules
        )
        return bool(kept)

    def refused(self, step: Step) -> None:
        """Blames the unlike faces, or else what the route crosses, or else the face."""
        if len(step.faces) == 2:
            self.unlinked.add(step.faces)
        elif suspects := self._crossed(step) - self._open_cells:
            self._suspect_cells |= suspects
        else:
            self._signs.update(step.faces)

    def _foretelling(
        self, step: Step, seen: LabelGrid, candidates: list[Rules], *, shuffled: bool = False
    ) -> list[Rules]:
        def fits(outcome: LabelGrid) -> bool:
            if shuffled:  # which keeps the cells that hold tiles
                return np.array_equal(outcome > EMPTY, seen > EMPTY)
            return np.array_equal(outcome, seen)

        return [rules for rules in candidates if fits(self.outcome(step, rules))]

    def _unproven(self, grid: LabelGrid) -> set[int]:
        """The faces that have a sign against them, and of which no pair has gone."""
        return {face for face in faces_in(grid) - self._linked if self._signs[face]}

    def _board_for(self, step: Step, rules: Rules) -> Board:
        board = self.strict_board(step.grid, [self.lone_faces(step.grid)], rules)
        return board if board.can_link(*step.move) else self.lenient_board(step.grid, rules)

    def _crossed(self, step: Step) -> set[Cell]:
        """The cells on the move's route."""
        rows, cols = step.grid.shape
        corners = self._board_for(step, self.rules[0]).route(*step.move) or ()
        return {
            (row, col) if 0 <= row < rows and 0 <= col < cols else RING
            for (top, left), (bottom, right) in map(sorted, pairwise(corners))
            for row in range(top, bottom + 1)
            for col in range(left, right + 1)
        }
