"""`Game`: clicks, history and levels. It knows nothing of any screen."""

import threading
import warnings
from collections.abc import Callable, Iterable
from typing import Self, TypeVar

from .._board.board import Board, Cell
from .._board.inside import snapshot
from .._board.moves import CellLike
from .._board.rules import Rules
from .._solver.solving import solve
from .._support.arguments import checked_limits
from .._support.files import PathOrFile
from . import saves
from .beginning import begin
from .checkpoint import Checkpoint
from .hints import Plan
from .rewinding import REWIND_SECONDS, rewound
from .state import Event, State

Reply = TypeVar("Reply")

HINT_SECONDS = 0.1
DEAD_START = "the first board has no move, so it was reshuffled; reshuffle=False leaves it as it is"


class Game:
    """A game plays the campaign under `rules`, the boards in `levels`, or one `board`.

    It begins at `level`. A position with no move is reshuffled, unless `reshuffle` is false.

    Each call is whole: other threads and signal handlers see the game before it or after it, and
    a call that raises changes nothing.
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
        self._checkpoint = Checkpoint(state)
        # It is reentrant, so that a signal handler that saves the game cannot hang.
        self._lock = threading.RLock()
        self._is_changing = False  # only such a handler can find this true
        self._plan: Plan | None = None

    @classmethod
    def _in_state(cls, state: State) -> Self:
        game: Self = cls.__new__(cls)
        game._start(state)
        return game

    @property
    def _state(self) -> State:
        """The game between two calls. The caller holds the lock."""
        return self._checkpoint.rewound_copy() if self._is_changing else self._checkpoint.state

    def _state_to_store(self) -> State:
        """The same on boards of its own, which no handler or thread can play on meanwhile."""
        if not self._is_changing:
            self._checkpoint.checked_state()
        return self._checkpoint.rewound_copy()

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

    def _change(self, change: Callable[[State], tuple[State, Reply]]) -> Reply:
        """Make the whole change or, even if Ctrl-C comes, none of it. The caller holds the lock."""
        if self._is_changing:
            raise RuntimeError("a signal handler cannot change a game in the middle of a call")
        before = None
        try:
            self._is_changing = True
            state, before = self._checkpoint.checked_state(), self._checkpoint
            state, reply = change(state)
            self._checkpoint = Checkpoint(state)
            self._is_changing = False
            return reply
        except BaseException:
            try:
                if before:
                    self._checkpoint = before
                    before.rewind(before.state.timeline)
            finally:
                self._is_changing = False
            raise

    def click(self, cell: CellLike) -> list[Event]:
        """Select a tile, or remove it together with the selected one."""
        with self._lock:
            return self._change(lambda state: state.after_click(cell))

    def move(self, a: CellLike, b: CellLike) -> list[Event]:
        """Remove this pair, whatever is selected, or raise IllegalMoveError and say why not."""
        with self._lock:
            return self._change(lambda state: state.after_move(a, b))

    def deselect(self) -> None:
        """Clear the selection."""
        with self._lock:
            self._change(lambda state: (state.selecting(None), None))

    def hint(self) -> tuple[Cell, Cell] | None:
        """Return a legal pair. It starts a winning line, if the solver finds one quickly."""
        with self._lock:
            if self._plan and self._plan.holds_for(self._state.board):
                return self._plan.hint()
            board = snapshot(self._state.board)
        plan = Plan(board, solve(board, time_limit=HINT_SECONDS))
        move, self._plan = plan.hint(), plan
        return move

    def shuffle(self) -> list[Event]:
        """Rearrange the remaining tiles so that they can be cleared.

        If no such shuffle is found, this raises BoardError or, with no move left, reports "stuck".
        """
        with self._lock:
            return self._change(State.shuffled)

    def undo(self) -> bool:
        """Take back a shuffle, or a move with any shuffle that it forced. Return whether it did."""
        with self._lock:
            return self._change(State.undone)

    def redo(self) -> bool:
        """Repeat the step that was last undone. Return whether there was one."""
        with self._lock:
            return self._change(State.redone)

    def rewind(self, *, time_limit: float | None = REWIND_SECONDS) -> int | None:
        """Undo back to the latest position for which the solver finds a win, and count the steps.

        If it finds none in this level in time, it returns None and changes nothing.
        """
        seconds, _ = checked_limits(time_limit, None)
        with self._lock:
            return self._change(lambda state: state.gone_back(rewound(state.timeline, seconds)))

    def restart(self) -> None:
        """Go back to this level's deal, and forget its history."""
        with self._lock:
            self._change(State.restarted)

    def save(self, path: PathOrFile) -> None:
        """Write the game to a path, atomically, or to an open file.

        It refuses to write, or to replace, a file that `load` could not open.
        """
        with self._lock:  # for the write too, so that an earlier save never lands on a later one
            saves.write_save(self._state_to_store(), path)

    @classmethod
    def load(cls, path: PathOrFile) -> Self:
        """Read a game from a path or an open file. A damaged or newer save raises BoardError."""
        return cls._in_state(saves.read_save(path))

    # A pickle holds a save, so that it keeps opening whatever becomes of the fields above.
    def __getstate__(self) -> bytes:
        with self._lock:
            return saves.pickled(self._state_to_store())

    def __setstate__(self, state: bytes) -> None:
        self._start(saves.unpickled(state))
