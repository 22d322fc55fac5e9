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
from .grids import EMPTY, WALL, Grid, Move, faces_in, odd_faces

RING = (-1, -1)  # stands for every cell round the board
SIGNS_OF_A_WALL = 2  # against a face: a doubt of the reader's is one, and each refusal is another


class Beliefs:
    def __init__(self, deal: Screenshot, known_rules: Mapping[str, Any]) -> None:
        self._dealt, self._groups = deal.board.to_array(), deal.board.groups
        guesses = ({"gravity": g, "middle": m} for g in GRAVITIES for m in ("second", "first"))
        self.all_rules = list(dict.fromkeys(Rules(**{**g, **known_rules}) for g in guesses))
        self.rules = self.all_rules  # those that fit what was seen; plans follow the first
        self.surprises = 0  # how often none of them did
        self.unlinked: set[frozenset[int]] = set()  # pairs of unlike faces
        self._linked: set[int] = set()
        self._signs = Counter({int(self._dealt[cell]) for cell in deal.doubtful})
        # A wall may be read as an empty cell, and the ring may be closed.
        self._suspect_cells = {cell for cell in deal.doubtful if self._dealt[cell] == EMPTY}
        self._open_cells = {(row, col) for row, col in np.argwhere(self._dealt > EMPTY).tolist()}

    def strict_board(self, grid: Grid, pairs: list[set[int]], rules: Rules) -> Board:
        """The board with every suspect as a wall, and on which these unlike faces link."""
        walls = {face for face in self._unproven(grid) if self._signs[face] >= SIGNS_OF_A_WALL}
        grid = np.where(np.isin(grid, list(walls)), WALL, grid)
        closed = self._suspect_cells - self._open_cells
        for cell in closed - {RING}:
            grid[cell] = grid[cell] or WALL
        rules = replace(rules, outside=rules.outside and RING not in closed)
        return Board(grid, rules, groups=[*self._groups, *pairs])

    def lenient_board(self, grid: Grid, rules: Rules) -> Board:
        """The board with every move that the game might take."""
        return Board(grid, rules, groups=[*self._groups, self.lone_faces(grid)])

    def lone_faces(self, grid: Grid) -> set[int]:
        """Faces with odd counts must link with each other, as flowers do."""
        return odd_faces(grid).difference(*self._groups)

    def may_be_cleared(self, grid: Grid) -> bool:
        """Whether no tile is left, or only one face that may be a wall."""
        faces = faces_in(grid)
        return len(faces) <= 1 and faces <= self._unproven(grid)

    def outcome(self, grid: Grid, move: Move, rules: Rules) -> Grid:
        board = self._board_for(grid, move, rules)
        before = board.to_array()
        board.push(*move)
        after = board.to_array()
        return np.where((before == WALL) & (after == WALL), grid, after)

    def outcomes(self, grid: Grid, move: Move, *, reopened: bool = False) -> set[bytes]:
        rules = self.all_rules if reopened else self.rules
        return {self.outcome(grid, move, each).tobytes() for each in rules}

    def taken(self, grid: Grid, move: Move) -> None:
        self._open_cells |= self._crossed(grid, move)
        self._linked |= {int(grid[cell]) for cell in move}

    def refused(self, grid: Grid, move: Move) -> None:
        faces = frozenset(int(grid[cell]) for cell in move)
        if len(faces) == 2:
            self.unlinked.add(faces)
        elif suspects := self._crossed(grid, move) - self._open_cells:
            self._suspect_cells |= suspects
        else:
            self._signs.update(faces)

    def learn_gravity(self, grid: Grid, move: Move, seen: Grid) -> None:
        """Keeps the rules that foretell what was seen. If none does, all are open again."""

        def fitting(candidates: list[Rules], *, shuffled: bool) -> list[Rules]:
            view = np.sign if shuffled else np.asarray
            return [r for r in candidates if (view(self.outcome(grid, move, r)) == view(seen)).all()]

        kept = fitting(self.rules, shuffled=False)
        self.surprises += not kept
        self.rules = (
            kept
            or fitting(self.all_rules, shuffled=False)
            or fitting(self.rules, shuffled=True)
            or self.all_rules
        )

    def _unproven(self, grid: Grid) -> set[int]:
        """The faces that have a sign against them, and of which no pair has gone."""
        return {face for face in faces_in(grid) - self._linked if self._signs[face]}

    def _board_for(self, grid: Grid, move: Move, rules: Rules) -> Board:
        board = self.strict_board(grid, [self.lone_faces(grid)], rules)
        return board if board.can_link(*move) else self.lenient_board(grid, rules)

    def _crossed(self, grid: Grid, move: Move) -> set[Cell]:
        """The cells on the move's route."""
        rows, cols = grid.shape
        corners = self._board_for(grid, move, self.rules[0]).route(*move) or ()
        return {
            (row, col) if 0 <= row < rows and 0 <= col < cols else RING
            for (top, left), (bottom, right) in map(sorted, pairwise(corners))
            for row in range(top, bottom + 1)
            for col in range(left, right + 1)
        }
