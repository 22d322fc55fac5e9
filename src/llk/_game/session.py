"""`Session`: all that the window and the command line may use of a `Game` beyond its public API."""

import warnings
from typing import Any, Self

from .._board.board import Cell
from .._board.moves import Moves
from .._board.rules import STANDARD
from .clock import Clock
from .game import DEAD_START, Game
from .state import Event
from .timeline import last_move


class Session:
    def __init__(self, game: Game) -> None:
        self.game = game

    @classmethod
    def start(cls, **arguments: Any) -> Self:
        """Of a new `Game`, with no warning: a front end reports `opening_events` in its own way."""
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", DEAD_START)
            return cls(Game(**arguments))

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
    def reshuffles(self) -> bool:
        return self.game._state.reshuffle

    @property
    def last_level(self) -> int:
        return self.game._state.last_level

    @property
    def is_campaign(self) -> bool:
        return self.game.level is not None and not self.game._state.pack

    @property
    def timed_level(self) -> int | None:
        """The level whose best time applies. Other boards and rules would not be comparable."""
        return self.game.level if self.is_campaign and self.game.board.rules == STANDARD else None

    @property
    def last_touched(self) -> Cell | None:
        move = last_move(self.game.board)
        return self.game.selected or (move and move[1])

    def autoplay(self, moves: Moves) -> list[Event]:
        self.clock.helped = True
        return self.game._play(moves)
