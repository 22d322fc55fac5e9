"""Which moves to play next."""

import random

import numpy as np

from .._board.board import Board
from .._board.moves import Moves
from .._solver import replay, solve
from .._support.errors import IllegalMoveError
from .beliefs import Beliefs
from .grids import WALL, LabelGrid, Step, TilePair

THINKING = 8.0  # seconds for a plan, until surprises show that plans do not last
GLIMPSE = 0.02  # seconds to judge each move, when no move of the plan can be played
PAIRINGS = 8  # guesses at how the lone faces pair off
MOST_REFUSALS = 6  # in one position, after which a shuffle is the better hope


class Planner:
    def __init__(self, beliefs: Beliefs) -> None:
        self.beliefs, self._random = beliefs, random.Random(0)
        self._line: list[TilePair] = []  # a win, or else the best line that was found
        self._pairs: list[set[int]] = []  # the unlike faces that it links
        self._left = 0  # the tiles that it leaves
        self._refused: list[Step] = []
        self._has_forgiven = False

    def next_moves(self, grid: LabelGrid, most: int) -> list[TilePair]:
        """Returns up to so many moves to play without a look, and none if a shuffle is needed."""
        line = self._rest_of_line(grid) or self._plan(grid)
        line = [move for move in line if not self._was_refused(Step(grid, move))]
        board = self._board(grid)
        if not (playable := [move for move in line if board.can_link(*move)]):
            return self._last_resort(grid)
        probe = max(playable, key=lambda move: self.beliefs.count_outcomes(Step(grid, move)))
        if self.beliefs.count_outcomes(Step(grid, probe)) > 1:
            return [probe]  # it best tells the gravities apart
        return self._run(grid, board, line, most)

    def refused(self, step: Step) -> None:
        self.beliefs.refused(step)
        self._refused.append(step)
        self._line = []

    def forgive(self) -> bool:
        """Forgets the refusals, once, since they may have been lost clicks. Says whether it did."""
        if self._has_forgiven or not self._refused:
            return False
        self._refused, self._has_forgiven = [], True
        self.beliefs.unlinked.clear()
        return True

    def _run(
        self, grid: LabelGrid, board: Board, line: list[TilePair], most: int
    ) -> list[TilePair]:
        """Follows the line for as long as its outcome is sure. A winning move is played alone."""
        run: list[TilePair] = []
        for move in line:
            if not board.can_link(*move):
                continue  # it waits for a move that was refused
            step = Step(grid, move)
            after = self.beliefs.outcome(step)
            is_sure = len(step.faces) == 1 and self.beliefs.count_outcomes(step) == 1
            if not is_sure or self.beliefs.may_be_cleared(after):
                return run or [move]
            run.append(move)
            if len(run) == most:
                break
            grid, board = after, self._board(after)
        return run

    def _last_resort(self, grid: LabelGrid) -> list[TilePair]:
        """Any move that the game might take. One that it refused may have another route by now."""
        refused_here = [step.move for step in self._refused if np.array_equal(step.grid, grid)]
        if len(refused_here) >= MOST_REFUSALS:
            return []
        strict = self._board(grid)

        def cost(step: Step) -> tuple[bool, bool, int]:
            after = self._board(self.beliefs.outcome(step))
            tiles_left = solve(after, time_limit=GLIMPSE).remaining
            return self._was_refused(step), not strict.can_link(*step.move), tiles_left

        moves = _listed(self.beliefs.lenient_board(grid, self.beliefs.rules[0]).moves())
        steps = [Step(grid, move) for move in moves if move not in refused_here]
        steps = [step for step in steps if step.faces not in self.beliefs.unlinked]
        return [min(steps, key=cost).move] if steps else []

    def _was_refused(self, step: Step) -> bool:
        return any((old.move, old.faces) == (step.move, step.faces) for old in self._refused)

    def _rest_of_line(self, grid: LabelGrid) -> list[TilePair]:
        """The end of the plan, if it still holds."""
        board = self._board(grid)
        moves_left = (board.remaining - self._left) // 2
        if not 0 < moves_left <= len(self._line):
            return []
        try:
            replay(board, self._line[-moves_left:])
        except IllegalMoveError:
            return []
        return self._line[-moves_left:]

    def _plan(self, grid: LabelGrid) -> list[TilePair]:
        tries = PAIRINGS if len(self.beliefs.lone_faces(grid)) > 2 else 1
        seconds = THINKING / tries / (1 + self.beliefs.surprises) ** 2
        for _ in range(tries):
            self._pairs = self._guess_pairs(grid)
            solution = solve(self._board(grid), time_limit=seconds)
            if not solution.remaining:
                break
        self._line, self._left = _listed(solution.moves), solution.remaining
        return self._line

    def _guess_pairs(self, grid: LabelGrid) -> list[set[int]]:
        faces = sorted(self.beliefs.lone_faces(grid))
        self._random.shuffle(faces)
        pairs = []
        while faces:
            face = faces.pop()
            if mates := [mate for mate in faces if {face, mate} not in self.beliefs.unlinked]:
                faces.remove(mates[0])
                pairs.append({face, mates[0]})
        return pairs

    def _board(self, grid: LabelGrid) -> Board:
        """A lone face that has no mate is in the way, like a wall."""
        mateless = self.beliefs.lone_faces(grid).difference(*self._pairs)
        walled = np.where(np.isin(grid, list(mateless)), WALL, grid)
        return self.beliefs.strict_board(walled, self._pairs, self.beliefs.rules[0])


def _listed(moves: Moves) -> list[TilePair]:
    """Each move has its cells in reading order, so that it equals itself in any list."""
    return [(tuple(a), tuple(b)) for a, b in map(sorted, moves.tolist())]
