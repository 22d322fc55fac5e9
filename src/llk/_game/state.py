# ruff: noqa: SLF001
"""All that a game is at one moment, and how one moment leads to the next."""

from typing import NamedTuple

from .._board.board import Board, Cell
from .._board.inside import snapshot
from .._board.moves import Moves
from .._board.rules import Rules
from .._dealing import deal
from .._support.errors import BoardError
from .clock import Clock
from .levels import LEVELS
from .timeline import Shuffle, Timeline


class Event(NamedTuple):
    """Something for a front end to show.

    `kind` is "selected" (`cells` is the tile), "removed" (`cells` is the route), "shuffled",
    "stuck", "level" (the next one was dealt) or "won".
    """

    kind: str
    cells: tuple[Cell, ...] = ()


Outcome = tuple["State", list[Event]]


class State(NamedTuple):
    timeline: Timeline
    clock: Clock  # a front end runs it
    seed: int  # later deals and shuffles come from it
    reshuffle: bool = True
    level: int | None = None
    pack: tuple[Board, ...] = ()  # the levels, unless they are the campaign's
    selected: Cell | None = None

    @property
    def board(self) -> Board:
        return self.timeline.stage.board

    @property
    def last_level(self) -> int:
        return len(self.pack or LEVELS)

    # Each click runs these two, where `_replace` would take longer than the move.
    def with_timeline(self, timeline: Timeline) -> "State":
        return State(timeline, *self[1:-1], None)

    def selecting(self, cell: Cell | None) -> "State":
        return State(*self[:-1], cell)

    def restarted(self) -> "State":
        timeline = Timeline.starting(self.timeline.start())
        return self.with_timeline(timeline)._replace(clock=Clock(helped=self.clock.helped))

    def after(self, moves: Moves, route: tuple[Cell, ...] | None) -> Outcome:
        state, events = self.with_timeline(self.timeline.after(moves))._settled()
        return state, [Event("removed", route), *events] if route else events

    def _settled(self) -> Outcome:
        if self.board.remaining:
            return self._playable()
        if self.level is None or self.level == self.last_level:
            return self, [Event("won")]
        state, events = at_level(
            self.level + 1, self.seed, self.reshuffle, self.pack, self.board.rules
        )
        return state, [Event("level"), *events]

    def _playable(self) -> Outcome:
        if self.board.has_move():
            return self, []
        return self.shuffled(forced=True) if self.reshuffle else (self, [Event("stuck")])

    def shuffled(self, *, forced: bool = False) -> Outcome:
        state = self._replace(seed=_next_seed(self.seed))
        try:
            shuffle = Shuffle(self.board.shuffled(state.seed), state.seed, forced)
        except BoardError:
            return state, [Event("stuck")]
        return state.with_timeline(self.timeline.after(shuffle)), [Event("shuffled")]

    def opened(self) -> Outcome:
        """Ready for a first move. Nobody should undo a shuffle into a board that has none."""
        state, events = self._settled()
        return state.with_timeline(Timeline.starting(state.board)), events


def _next_seed(seed: int) -> int:
    return (seed * 6364136223846793005 + 1) % 2**64


def on_board(board: Board, seed: int, reshuffle: bool) -> Outcome:
    return State(Timeline.starting(snapshot(board)), Clock(), seed, reshuffle).opened()


def at_level(
    level: int, seed: int, reshuffle: bool, pack: tuple[Board, ...], rules: Rules
) -> Outcome:
    """`rules` are for the campaign's levels; a pack's have their own."""
    if pack:
        while level < len(pack) and not pack[level - 1].remaining:
            level += 1
        board = pack[level - 1].copy()
    else:
        seed = _next_seed(seed)
        board = deal(*LEVELS[level - 1], seed=seed, rules=rules)
    return State(Timeline.starting(board), Clock(), seed, reshuffle, level, pack).opened()
