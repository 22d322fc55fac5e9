"""Undo and redo across moves and shuffles.

Moves live in the boards' own compiled histories, so only a shuffle costs a copy of the board.
"""

from typing import NamedTuple

from .._board.board import Board, Cell

Move = tuple[Cell, Cell]


class Shuffle(NamedTuple):
    board: Board
    forced: bool  # by the move before it, with which it is undone


class Timeline:
    def __init__(self, start: Board) -> None:
        self._stages = [Shuffle(start, forced=False)]
        self._undone: list[Move | Shuffle] = []  # the next to redo is last

    @property
    def board(self) -> Board:
        return self._stages[-1].board

    @property
    def can_undo(self) -> bool:
        return len(self._stages) > 1 or self.board._moves_played > 0

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def add(self, step: Move | Shuffle) -> None:
        self._apply(step)
        self.forget_undone()

    def forget_undone(self) -> None:
        self._undone.clear()

    def _apply(self, step: Move | Shuffle) -> None:
        if isinstance(step, Shuffle):
            self._stages.append(step)
        else:
            self.board.push(*step)

    def step_back(self) -> None:
        self._undone.append(self.board.pop() if self.board._moves_played else self._stages.pop())

    def undo(self) -> None:
        self.step_back()
        if self._next_is_forced() and self.can_undo:
            self.step_back()

    def redo(self) -> None:
        self._apply(self._undone[-1])
        self._undone.pop()
        if self._next_is_forced():
            self._apply(self._undone.pop())

    def _next_is_forced(self) -> bool:
        step = self._undone[-1] if self._undone else None
        return isinstance(step, Shuffle) and step.forced

    def start(self) -> Board:
        return self._stages[0].board._unplayed()[0]

    def steps(self) -> tuple[list[Move | Shuffle], int]:
        """Every step from the start, the undone ones too, and how many are in effect."""
        steps: list[Move | Shuffle] = []
        for board, forced in self._stages:
            start, moves = board._unplayed()
            steps += [Shuffle(start, forced), *((tuple(a), tuple(b)) for a, b in moves.tolist())]
        return steps[1:] + self._undone[::-1], len(steps) - 1
