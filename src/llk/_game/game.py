"""`Game`: clicks, history and levels. It knows nothing of any screen."""

import threading
import warnings
from collections.abc import Callable, Iterable
from typing import Self

from .._board.board import Board, Cell
from .._board.inside import checked_cell, has_tile, snapshot
from .._board.moves import CellLike, Moves
from .._board.rules import Rules
from .._solver.solving import Solution, solve
from .._support.files import PathOrFile
from . import saves
from .beginning import begin
from .state import Event, Outcome, State
from .timeline import Move

HINT_SECONDS = 0.1
DEAD_START = "the first board has no move, so it was reshuffled; reshuffle=False leaves it as it is"


class Game:
    """A game plays the campaign under `rules`, the boards in `levels`, or one `board`.

    It begins at `level`. A position with no move is reshuffled, unless `reshuffle` is false.

    Each call is whole: other threads see the game before it or after it, and a call that raises
    changes nothing.
    """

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
        state, events = begin(
            level, seed, board=board, levels=levels, rules=rules, reshuffle=reshuffle
        )
        self._start(state)
        if Event("shuffled") in events:
            warnings.warn(DEAD_START, stacklevel=2)

    def _start(self, state: State) -> None:
        self._state = state
        # It is reentrant, so that a signal handler that saves the game cannot hang.
        self._lock = threading.RLock()

    @classmethod
    def _in_state(cls, state: State) -> Self:
        game: Self = cls.__new__(cls)
        game._start(state)
        return game

    @property
    def board(self) -> Board:
        """The current position. Change it only through the game."""
        with self._lock:
            return self._state.board

    @property
    def level(self) -> int | None:
        """The level's number, from 1. A game of one board has None."""
        with self._lock:
            return self._state.level

    @property
    def selected(self) -> Cell | None:
        """The tile that waits for a second click, if any."""
        with self._lock:
            return self._state.selected

    @property
    def won(self) -> bool:
        """Whether the last level, or the one board, is clear."""
        with self._lock:
            return self._state.board.remaining == 0

    @property
    def can_undo(self) -> bool:
        """Whether `undo` has a step to take back."""
        with self._lock:
            return self._state.timeline.can_undo

    @property
    def can_redo(self) -> bool:
        """Whether `redo` has a step to repeat."""
        with self._lock:
            return self._state.timeline.can_redo

    def _change(self, change: Callable[[State], Outcome]) -> list[Event]:
        """Make the whole change or, even if Ctrl-C comes, none of it. The caller holds the lock."""
        before = self._state
        rewind = before.timeline.rewinder()
        try:
            self._state, events = change(before)
            return events
        except BaseException:
            self._state = before
            rewind()
            raise

    def click(self, cell: CellLike) -> list[Event]:
        """Select a tile, or remove it together with the selected one."""
        with self._lock:
            board, selected = self._state.board, self._state.selected
            clicked = checked_cell(board, cell)
            if not has_tile(board, clicked) or clicked == selected:
                return []
            if selected and board.can_link(selected, clicked):
                return self._change(lambda state: state.after_move(selected, clicked))
            self._state = self._state.selecting(clicked)
            return [Event("selected", (clicked,))]

    def move(self, a: CellLike, b: CellLike) -> list[Event]:
        """Remove this pair, whatever is selected, or raise IllegalMoveError and say why not."""
        with self._lock:
            first, second = (checked_cell(self._state.board, cell) for cell in (a, b))
            return self._change(lambda state: state.after_move(first, second))

    def _move_all(self, moves: Moves) -> list[Event]:
        with self._lock:
            return self._change(lambda state: state.after_moves(moves))

    def deselect(self) -> None:
        """Clear the selection."""
        with self._lock:
            self._state = self._state.selecting(None)

    def hint(self) -> Move | None:
        """Return a legal pair. It starts a winning line, if the solver finds one quickly."""
        with self._lock:
            board = snapshot(self._state.board)
        return hint_from(solve(board, time_limit=HINT_SECONDS), board)

    def shuffle(self) -> list[Event]:
        """Rearrange the remaining tiles so that they can be cleared, if they can be."""
        with self._lock:
            return [] if self.won else self._change(State.shuffled)

    def undo(self) -> bool:
        """Take back a shuffle, or a move with any shuffle that it forced. Return whether it did."""
        with self._lock:
            if not self.can_undo:
                return False
            self._change(State.undone)
            return True

    def redo(self) -> bool:
        """Repeat the step that was last undone. Return whether there was one."""
        with self._lock:
            if not self.can_redo:
                return False
            self._change(State.redone)
            return True

    def restart(self) -> None:
        """Go back to this level's deal, and forget its history."""
        with self._lock:
            self._change(State.restarted)

    def save(self, path: PathOrFile) -> None:
        """Write the game to a path, atomically, or to an open file.

        It refuses to replace a file that `load` could not open.
        """
        with self._lock:  # for the write too, so that an earlier save never lands on a later one
            saves.write_save(self._state, path)

    @classmethod
    def load(cls, path: PathOrFile) -> Self:
        """Read a game from a path or an open file. A damaged or newer save raises BoardError."""
        return cls._in_state(saves.read_save(path))

    # A pickle holds a save, so that it keeps opening whatever becomes of the fields above.
    def __getstate__(self) -> bytes:
        with self._lock:
            return saves.pickled(self._state)

    def __setstate__(self, state: bytes) -> None:
        self._start(saves.unpickled(state))


def hint_from(solution: Solution, board: Board) -> Move | None:
    """Return the solution's first move or, if it has none, any move of the board."""
    if not len(solution.moves):
        return board.find_move()
    a, b = solution.moves[0].tolist()
    return tuple(a), tuple(b)
