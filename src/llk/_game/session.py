# ruff: noqa: SLF001
"""`Session`: all that the window and the command line may use of a `Game` beyond its public API."""

import warnings
from typing import Any, Self

from .._board.board import Board, Cell
from .._board.inside import kinds_of, last_move
from .._board.moves import Moves
from .._board.rules import STANDARD
from .._solver.solving import Solution
from .._support.files import FilePath
from .clock import Clock
from .game import DEAD_START, Game, hint_from
from .packs import PACK
from .saves import SAVE
from .state import Event
from .timeline import Move


class Session:
    def __init__(self, game: Game) -> None:
        self.game = game

    @classmethod
    def start(cls, **arguments: Any) -> Self:
        """Of a new `Game`, with no warning: a front end reports `opening_events` in its own way."""
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", DEAD_START)
            return cls(Game(**arguments))

    @classmethod
    def copying(cls, board: Board, seed: int | None = None) -> Self:
        """Of a position in another game, which a reshuffle that nobody asked for would spoil."""
        return cls(Game(seed=seed, board=board, reshuffle=False))

    @classmethod
    def stored_in(cls, path: FilePath, seed: int | None = None) -> Self | None:
        """Of a saved game, or of a level pack from its start. None for any other file."""
        if SAVE.is_file(path):
            return cls(Game.load(path))
        return cls.start(seed=seed, levels=PACK.read(path)) if PACK.is_file(path) else None

    @property
    def opening_events(self) -> list[Event]:
        """What became of a first board that had no move."""
        return list(self.game._opening_events)

    @property
    def clock(self) -> Clock:
        """This level's. It stands still unless the front end runs it."""
        return self.game._state.clock

    @property
    def can_undo(self) -> bool:
        return self.game._state.timeline.can_undo

    @property
    def can_redo(self) -> bool:
        return self.game._state.timeline.can_redo

    @property
    def has_history(self) -> bool:
        return self.can_undo or self.can_redo

    @property
    def has_progress(self) -> bool:
        """Whether leaving it unsaved would lose anything."""
        return not self.game.won and (self.has_history or (self.game.level or 1) > 1)

    @property
    def reshuffles(self) -> bool:
        return self.game._state.reshuffle

    @property
    def last_level(self) -> int:
        return self.game._state.last_level

    @property
    def timed_level(self) -> int | None:
        """The level whose best time applies. Other boards and rules would not be comparable."""
        state = self.game._state
        return state.level if not state.pack and state.board.rules == STANDARD else None

    @property
    def last_touched(self) -> Cell | None:
        move = last_move(self.game.board)
        return self.game.selected or (move and move[1])

    def are_alike(self, a: Cell, b: Cell) -> bool:
        """Whether two tiles would link if a route joined them."""
        return a != b and bool(kinds_of(self.game.board)[a] == kinds_of(self.game.board)[b])

    def hint_from(self, solution: Solution) -> Move | None:
        """Like `Game.hint`, from a solution that a front end waited for in its own way."""
        self.clock.helped = True
        return hint_from(solution, self.game.board)

    def autoplay(self, moves: Moves) -> list[Event]:
        """Play moves of a solution. Only a lone move is reported with its route."""
        self.clock.helped = True
        return self.game._play(moves, self.game.board.route(*moves[0]) if len(moves) == 1 else None)
