"""Undo and redo across moves and shuffles.

Moves in effect live in the boards' own compiled histories, so only a shuffle costs a copy of the
board. All else is immutable, which makes a change easy to take back.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

import numpy as np

from .._board.board import Board, Cell
from .._board.inside import progress_of, push_all, unplayed
from .._board.moves import Moves

Item = TypeVar("Item")
LinkedStack = tuple[Item, Any] | None  # the top, and the stack below it


class Shuffle(NamedTuple):
    """A shuffle holds the board that it made, and so the moves that were played on that since."""

    board: Board
    seed: int = 0
    forced: bool = False  # by the move before it, with which it is undone


HistoryStep = Moves | Shuffle


def _items(stack: LinkedStack[Item]) -> Iterator[Item]:
    while stack:
        item, stack = stack
        yield item


class Timeline(NamedTuple):
    """A method that returns a timeline may play on this one's boards, and so use this one up."""

    stage: Shuffle  # the latest one in effect, or else the start
    earlier: LinkedStack[Shuffle] = None
    undone: LinkedStack[HistoryStep] = None

    @classmethod
    def starting(cls, board: Board) -> "Timeline":
        return cls(Shuffle(board))

    @classmethod
    def replayed(
        cls,
        start: Board,
        done: Iterable[Item],
        undone: Iterable[Item],
        step_of: Callable[[Item, Board], HistoryStep],
    ) -> "Timeline":
        """Replay stored steps, each read at the position before it. An illegal move raises."""
        timeline = cls.starting(start)
        for entry in done:
            timeline = timeline.after(step_of(entry, timeline.board))
        ahead, steps = timeline.board.copy(), []
        for entry in undone:
            steps.append(step_of(entry, ahead))
            ahead = advanced(ahead, steps[-1])
        for step in reversed(steps):
            timeline = timeline._replace(undone=(step, timeline.undone))
        return timeline

    @property
    def board(self) -> Board:
        return self.stage.board

    @property
    def _has_moves(self) -> bool:
        """Whether any were played since the last shuffle."""
        return progress_of(self.board)[0] > 0

    @property
    def can_undo(self) -> bool:
        return self.earlier is not None or self._has_moves

    @property
    def can_redo(self) -> bool:
        return self.undone is not None

    def after(self, step: HistoryStep, undone: LinkedStack[HistoryStep] = None) -> "Timeline":
        if isinstance(step, Shuffle):
            return Timeline(step, (self.stage, self.earlier), undone)
        push_all(self.board, step)
        return Timeline(self.stage, self.earlier, undone)

    def after_move(self, a: Cell, b: Cell) -> "Timeline":
        self.board.push(a, b)
        return Timeline(self.stage, self.earlier)

    def undo(self) -> "Timeline":
        if self._has_moves:
            step = np.array([self.board.pop()], np.int32)
            return Timeline(self.stage, self.earlier, (step, self.undone))
        assert self.earlier
        before = Timeline(*self.earlier, (self.stage, self.undone))
        return before.undo() if self.stage.forced and before._has_moves else before

    def redo(self) -> "Timeline":
        assert self.undone
        step, rest = self.undone
        if isinstance(step, Shuffle):
            return self.after(step, rest)
        self.board.push(*step[0].tolist())  # no signal handler can run in the middle of this
        undone = (step[1:], rest) if len(step) > 1 else rest
        later = Timeline(self.stage, self.earlier, undone)
        following = later.undone and later.undone[0]
        return later.redo() if isinstance(following, Shuffle) and following.forced else later

    def with_copied_boards(self) -> "Timeline":
        """Copy the two boards that one change can reach: this one, and the one before it."""

        def copied(stage: Shuffle) -> Shuffle:
            return stage._replace(board=stage.board.copy())

        earlier = self.earlier and (copied(self.earlier[0]), self.earlier[1])
        return Timeline(copied(self.stage), earlier, self.undone)

    def _stages(self) -> list[Shuffle]:
        return [*_items((self.stage, self.earlier))][::-1]

    def start(self) -> Board:
        return unplayed(self._stages()[0].board)[0]

    def done_steps(self) -> Iterator[HistoryStep]:
        for number, stage in enumerate(self._stages()):
            start, moves = unplayed(stage.board)
            if number:
                yield stage._replace(board=start)
            if len(moves):
                yield np.ascontiguousarray(moves)

    def undone_steps(self) -> Iterator[HistoryStep]:
        for kind, steps in groupby(_items(self.undone), type):
            run: list[Any] = [*steps]
            yield from run if kind is Shuffle else [np.concatenate(run)]


def advanced(scratch: Board, step: HistoryStep) -> Board:
    """Return the position after a step. Moves are played on `scratch` itself."""
    if isinstance(step, Shuffle):
        return step.board.copy()
    push_all(scratch, step)
    return scratch
