"""`Game`: selection, reshuffles, history and the campaign. It knows nothing of any screen."""

import io
from collections.abc import Sequence
from typing import NamedTuple, Self

from .._board.board import Board, Cell, checked_board
from .._board.moves import Moves
from .._board.rules import STANDARD, Rules
from .._dealing import deal
from .._solver.solving import Solution, solve
from .._support.arguments import integer, seed_or_random
from .._support.errors import BoardError
from .._support.files import FilePath
from . import saves
from .clock import Clock
from .levels import LEVELS
from .timeline import Move, Shuffle, Timeline

HINT_SECONDS = 0.1


class Event(NamedTuple):
    """Something for a front end to show.

    `kind` is "selected" (`cells` is the tile), "removed" (`cells` is the route), "shuffled",
    "stuck", "level" (the next one was dealt) or "won".
    """

    kind: str
    cells: tuple[Cell, ...] = ()


class Game:
    """The campaign from `level` on, or with `board` that one board.

    State changes at once. Methods return the events that they caused.
    """

    _opening_events: Sequence[Event] = ()  # for a board that began with no move

    def __init__(
        self, level: int = 1, seed: int | None = None, *, board: Board | None = None
    ) -> None:
        level = integer("level", level)
        if not 1 <= level <= len(LEVELS):
            raise ValueError(f"level must be from 1 to {len(LEVELS)}, not {level}")
        self._seed = seed_or_random(seed)
        self._level: int | None = None
        if board is None:
            self._deal(level, STANDARD)
            return
        board = checked_board(board)
        self._begin(Board._from_kinds(board._kinds.copy(), board._legend, board.rules))
        events = self._keep_playable()
        self._begin(self.board)  # nobody should undo into a board with no move
        self._opening_events = events

    @classmethod
    def _campaign(cls, level: int, seed: int | None, rules: Rules) -> Self:
        """The campaign under other rules."""
        game = cls.__new__(cls)
        game._seed = seed_or_random(seed)
        game._deal(level, rules)
        return game

    def _begin(self, board: Board) -> None:
        self._timeline = Timeline(board)
        self._selected: Cell | None = None
        self._clock = Clock()  # a front end runs it

    def _deal(self, level: int, rules: Rules) -> None:
        self._begin(deal(*LEVELS[level - 1], seed=self._next_seed(), rules=rules))
        self._level = level

    def _next_seed(self) -> int:
        self._seed = (self._seed * 6364136223846793005 + 1) % 2**64
        return self._seed

    @property
    def board(self) -> Board:
        """The current position. Change it only through the game."""
        return self._timeline.board

    @property
    def level(self) -> int | None:
        """From 1 to 13, or None when playing a single board."""
        return self._level

    @property
    def selected(self) -> Cell | None:
        return self._selected

    @property
    def won(self) -> bool:
        return self.board.remaining == 0

    def click(self, cell: Cell) -> list[Event]:
        """Select a tile, or remove it together with the selected one."""
        cell = self.board._cell(cell)
        if not self.board._has_tile(cell) or cell == self._selected:
            return []
        route = self._selected and self.board.route(self._selected, cell)
        if not route:
            self._selected = cell
            return [Event("selected", (cell,))]
        self._timeline.add((route[0], cell))
        return [Event("removed", route), *self._after_moves()]

    def _autoplay(self, moves: Moves) -> list[Event]:
        """Play moves of a solution. Only a lone move is reported with its route."""
        self._clock.autoplayed = True
        route = self.board.route(*moves[0]) if len(moves) == 1 else None
        self.board._push_all(moves)
        self._timeline.forget_undone()
        return ([Event("removed", route)] if route else []) + self._after_moves()

    def _after_moves(self) -> list[Event]:
        self._selected = None
        if self.board.remaining:
            return self._keep_playable()
        self._clock.stop()
        if self._level is None or self._level == len(LEVELS):
            return [Event("won")]
        self._deal(self._level + 1, self.board.rules)
        return [Event("level")]

    def _keep_playable(self) -> list[Event]:
        return [] if self.won or self.board.has_move() else self._shuffle(forced=True)

    def _shuffle(self, *, forced: bool) -> list[Event]:
        try:
            self._timeline.add(Shuffle(self.board.shuffled(self._next_seed()), forced))
        except BoardError:
            return [Event("stuck")]
        self._selected = None
        return [Event("shuffled")]

    def deselect(self) -> None:
        self._selected = None

    def hint(self) -> Move | None:
        """A legal pair: the start of a winning line, if the solver finds one quickly."""
        return self._hint_from(solve(self.board, time_limit=HINT_SECONDS))

    def _hint_from(self, solution: Solution) -> Move | None:
        if not len(solution.moves):
            return self.board.find_move()
        a, b = solution.moves[0].tolist()
        return tuple(a), tuple(b)

    def shuffle(self) -> list[Event]:
        """Rearrange the remaining tiles so that they can be cleared, if they can be."""
        return [] if self.won else self._shuffle(forced=False)

    def undo(self) -> bool:
        """Take back a move, with any shuffle that it forced, or a shuffle. False if none."""
        if not self._timeline.can_undo:
            return False
        self._timeline.undo()
        self._selected = None
        return True

    def redo(self) -> bool:
        """Repeat what was last undone. False if there is nothing."""
        if not self._timeline.can_redo:
            return False
        self._timeline.redo()
        self._selected = None
        return True

    def restart(self) -> None:
        """Go back to this level's deal, and forget its history and its time."""
        self._begin(self._timeline.start())

    def save(self, path: FilePath) -> None:
        """Write the game atomically. Refuses to replace a file that `load` could not open."""
        saves.write(self._record(), path)

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """The saved game. Raises BoardError if the file is damaged or from a newer llk."""
        game = cls.__new__(cls)
        game._restore(saves.read(path))
        return game

    def _record(self) -> saves.Record:
        return saves.Record(self._timeline, self._level, self._seed, self._clock, self._selected)

    def _restore(self, record: saves.Record) -> None:
        self._timeline, self._level, self._seed, self._clock, self._selected = record

    # A pickle holds a save, so that it keeps opening whatever becomes of the fields above.
    def __getstate__(self) -> bytes:
        return saves.to_json(self._record())

    def __setstate__(self, state: bytes) -> None:
        self._restore(saves.from_json(io.BytesIO(state)))
