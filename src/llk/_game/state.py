"""All that a game is at one moment, and how one moment leads to the next."""

from typing import Literal, NamedTuple

from .._board.board import Board, Cell
from .._board.inside import checked_cell, face_at, snapshot
from .._board.legend import EMPTY, WALL
from .._board.moves import CellLike, Moves
from .._board.rules import STANDARD, Rules
from .._dealing import deal
from .._support.errors import BoardError
from .clock import Clock
from .levels import LEVELS
from .packing import NO_PACK, Pack
from .rewinding import Rewound
from .timeline import Shuffle, Timeline

SEED_MULTIPLIER = 6364136223846793005  # of a linear congruential generator with 64 bits


class Event(NamedTuple):
    """Something that happened, for a front end to show.

    `cells` holds the tile that was "selected", or the route of the pair that was "removed".
    "level" means that the next level was dealt, and "stuck" that no move is left.
    """

    kind: Literal["selected", "removed", "shuffled", "stuck", "level", "won"]
    cells: tuple[Cell, ...] = ()


Transition = tuple["State", list[Event]]


class State(NamedTuple):
    """A method that plays a move plays it on this state's board, and so uses this state up."""

    timeline: Timeline
    clock: Clock
    seed: int  # later deals and shuffles come from it
    reshuffle: bool = True
    level: int | None = None
    pack: Pack = NO_PACK  # the levels, unless they are the campaign's
    selected: Cell | None = None

    @property
    def board(self) -> Board:
        return self.timeline.board

    @property
    def last_level(self) -> int:
        return len(self.pack or LEVELS)

    @property
    def is_campaign(self) -> bool:
        return self.level is not None and not self.pack

    @property
    def timed_level(self) -> int | None:
        """The level whose best time applies. Other boards and rules would not be comparable."""
        return self.level if self.is_campaign and self.board.rules == STANDARD else None

    # Each click runs one of these two, where `_replace` would take longer than the move.
    def with_timeline(self, timeline: Timeline) -> "State":
        return State(timeline, self.clock, self.seed, self.reshuffle, self.level, self.pack)

    def selecting(self, cell: Cell | None) -> "State":
        return State(
            self.timeline, self.clock, self.seed, self.reshuffle, self.level, self.pack, cell
        )

    def after_click(self, clicked: CellLike) -> Transition:
        board, selected = self.board, self.selected
        cell = checked_cell(board, clicked)
        if face_at(board, cell) in (EMPTY, WALL) or cell == selected:
            return self, []
        if selected and board.can_link(selected, cell):
            return self.after_move(selected, cell)
        return self.selecting(cell), [Event("selected", (cell,))]

    def after_move(self, a: CellLike, b: CellLike) -> Transition:
        """Remove a pair. This raises IllegalMoveError if the rules forbid it."""
        a, b = checked_cell(self.board, a), checked_cell(self.board, b)
        route = self.board.route(a, b) or ()
        state, events = _moved_on(self.with_timeline(self.timeline.after_move(a, b)))
        return state, [Event("removed", route), *events]

    def after_moves(self, moves: Moves) -> Transition:
        """Remove many pairs at once, with no event for each."""
        return _moved_on(self.with_timeline(self.timeline.after(moves)))

    def shuffled(self, *, forced: bool = False) -> Transition:
        """If no shuffle is found, the game is stuck, unless it has a move. Then this raises."""
        if not self.board.remaining:
            return self, []
        state = self._replace(seed=_next_seed(self.seed))
        try:
            shuffle = Shuffle(self.board.shuffled(state.seed), state.seed, forced)
        except BoardError:
            if self.board.has_move():
                raise
            return state, [Event("stuck")]
        return state.with_timeline(self.timeline.after(shuffle)), [Event("shuffled")]

    def undone(self) -> tuple["State", bool]:
        timeline = self.timeline
        return (self.with_timeline(timeline.undo()), True) if timeline.can_undo else (self, False)

    def redone(self) -> tuple["State", bool]:
        timeline = self.timeline
        return (self.with_timeline(timeline.redo()), True) if timeline.can_redo else (self, False)

    def gone_back(self, found: Rewound | None) -> tuple["State", int | None]:
        if found is None:
            return self, None
        return self.with_timeline(found.timeline) if found.steps else self, found.steps

    def restarted(self) -> Transition:
        """Go back to the deal. The clock runs on, or a rehearsal would set a record."""
        return self.with_timeline(Timeline.starting(self.timeline.start())), []


def on_board(board: Board, seed: int, reshuffle: bool) -> Transition:
    """Begin a game of one board."""
    return _opened(State(Timeline.starting(snapshot(board)), Clock(), seed, reshuffle))


def at_level(level: int, seed: int, reshuffle: bool, pack: Pack, rules: Rules) -> Transition:
    """Begin a level. `rules` are for the campaign, since a pack's boards have their own."""
    if pack:
        while level < len(pack) and not pack[level - 1].remaining:
            level += 1
        board = pack[level - 1].copy()
    else:
        seed = _next_seed(seed)
        board = deal(*LEVELS[level - 1], seed=seed, rules=rules)
    return _opened(State(Timeline.starting(board), Clock(), seed, reshuffle, level, pack))


def _opened(state: State) -> Transition:
    """Make a new board playable. Its first shuffle is no step, or undo would lead to no move."""
    state, events = _moved_on(state)
    return state.with_timeline(Timeline.starting(state.board)), events


def _moved_on(state: State) -> Transition:
    """Do what the position calls for: nothing, a shuffle, the next level or the win."""
    board = state.board
    if board.remaining:
        if board.has_move():
            return state, []
        return state.shuffled(forced=True) if state.reshuffle else (state, [Event("stuck")])
    if state.level is None or state.level == state.last_level:
        return state, [Event("won")]
    state, events = at_level(state.level + 1, state.seed, state.reshuffle, state.pack, board.rules)
    return state, [Event("level"), *events]


def _next_seed(seed: int) -> int:
    return (seed * SEED_MULTIPLIER + 1) % 2**64
