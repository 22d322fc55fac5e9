# ruff: noqa: SLF001
"""`Game`: clicks, history and levels. It knows nothing of any screen."""

import io
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Self

import numpy as np

from .._board.board import Board, Cell, checked_board
from .._board.inside import checked_cell, has_tile, snapshot
from .._board.moves import Moves
from .._board.rules import Rules, rules_or_standard
from .._solver.solving import Solution, solve
from .._support.arguments import integer, seed_or_random
from .._support.files import FilePath
from . import saves
from .levels import LEVELS
from .packs import checked_levels
from .state import Event, Outcome, State, at_level, on_board
from .timeline import Move, one_move

HINT_SECONDS = 0.1
DEAD_START = "the first board has no move, so it was reshuffled; reshuffle=False leaves it as it is"


class Game:
    """The campaign under `rules`, or the boards in `levels`, from `level` on; or one `board`.

    A position with no move is reshuffled, unless `reshuffle` is false. State changes at once, and
    not at all if a method raises. Methods return the events that they caused.
    """

    _opening_events: Sequence[Event] = ()  # for a board that began with no move

    def __init__(
        self,
        level: int = 1,
        seed: int | None = None,
        *,
        board: Board | None = None,
        levels: Iterable[Board] | None = None,
        rules: Rules | None = None,
        reshuffle: bool = True,
    ) -> None:
        if sum(choice is not None for choice in (board, levels, rules)) > 1:
            raise ValueError("give only one of board, levels and rules: a board has its own rules")
        if not isinstance(reshuffle, bool | np.bool_):
            raise TypeError(f"reshuffle must be True or False, not {reshuffle!r:.60}")
        pack = () if levels is None else tuple(map(snapshot, checked_levels(levels)))
        level, seed, last = integer("level", level), seed_or_random(seed), len(pack or LEVELS)
        if not 1 <= level <= last:
            raise ValueError(f"level must be from 1 to {last}, not {level}")
        self._state, self._opening_events = (
            at_level(level, seed, bool(reshuffle), pack, rules_or_standard(rules))
            if board is None
            else on_board(checked_board(board), seed, bool(reshuffle))
        )
        if Event("shuffled") in self._opening_events:
            warnings.warn(DEAD_START, stacklevel=2)

    @property
    def board(self) -> Board:
        """The current position. Change it only through the game."""
        return self._state.board

    @property
    def level(self) -> int | None:
        """From 1, or None when playing a single board."""
        return self._state.level

    @property
    def selected(self) -> Cell | None:
        return self._state.selected

    @property
    def won(self) -> bool:
        return self.board.remaining == 0

    def _change(self, change: Callable[[State], Outcome]) -> list[Event]:
        """Wholly or, even if Ctrl-C comes, not at all."""
        before, rewind = self._state, self._state.timeline.rewinder()
        try:
            self._state, events = change(before)
            return events
        except BaseException:
            self._state = before
            rewind()
            raise

    def click(self, cell: Cell) -> list[Event]:
        """Select a tile, or remove it together with the selected one."""
        board, selected = self._state.board, self._state.selected
        cell = checked_cell(board, cell)
        if not has_tile(board, cell) or cell == selected:
            return []
        if selected and (route := board.route(selected, cell)):
            return self._play(one_move((selected, cell)), route)
        events = [Event("selected", (cell,))]
        self._state = self._state.selecting(cell)
        return events

    def _play(self, moves: Moves, route: tuple[Cell, ...] | None) -> list[Event]:
        return self._change(lambda now: now.after(moves, route))

    def deselect(self) -> None:
        self._state = self._state.selecting(None)

    def hint(self) -> Move | None:
        """A legal pair: the start of a winning line, if the solver finds one quickly."""
        return hint_from(solve(self.board, time_limit=HINT_SECONDS), self.board)

    def shuffle(self) -> list[Event]:
        """Rearrange the remaining tiles so that they can be cleared, if they can be."""
        return [] if self.won else self._change(State.shuffled)

    def undo(self) -> bool:
        """Take back a move, with any shuffle that it forced, or a shuffle. False if none."""
        if can_undo := self._state.timeline.can_undo:
            self._change(lambda now: (now.with_timeline(now.timeline.undo()), []))
        return can_undo

    def redo(self) -> bool:
        """Repeat what was last undone. False if there is nothing."""
        if can_redo := self._state.timeline.can_redo:
            self._change(lambda now: (now.with_timeline(now.timeline.redo()), []))
        return can_redo

    def restart(self) -> None:
        """Go back to this level's deal, and forget its history and its time."""
        self._state = self._state.restarted()

    def save(self, path: FilePath) -> None:
        """Write the game atomically. Refuses to replace a file that `load` could not open."""
        saves.SAVE.write(saves.to_json(self._state), path)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """The saved game. Raises BoardError if the file is damaged or from a newer llk."""
        game = cls.__new__(cls)
        game._state = saves.SAVE.read(path)
        return game

    # A pickle holds a save, so that it keeps opening whatever becomes of the fields above.
    def __getstate__(self) -> bytes:
        return saves.to_json(self._state)

    def __setstate__(self, state: bytes) -> None:
        self._state = saves.SAVE.parse(io.BytesIO(state))


def hint_from(solution: Solution, board: Board) -> Move | None:
    if not len(solution.moves):
        return board.find_move()
    a, b = solution.moves[0].tolist()
    return tuple(a), tuple(b)
