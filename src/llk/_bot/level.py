"""The loop that clears one board: choose moves, click them, look, and learn."""

import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from PIL import Image

from .._board.board import Cell
from .beliefs import Beliefs
from .desktop import Pixel
from .eyes import Eyes, Look, Played
from .grids import EMPTY, Step, TilePair, count_tiles
from .pace import SLOWEST, Pace
from .planner import Planner

# Seconds for which a look must last before it is believed.
FALLING = 0.6  # if tiles may yet fall, as they do some time after a pair goes
REACTION = 1.5  # if nothing explains it, since a game may take so long over a move
PATIENCE = 4.0  # if the board is hidden, or a shuffle has not come

SHUFFLE_TRIES = 3
MOST_IDLE_TURNS = 40  # in a row that remove no tile
SELECTED = 4.0  # a selected tile's thumbnail differs by more levels than this


class Buttons(NamedTuple):
    ok: Pixel | None = None
    shuffle: Pixel | None = None


class GiveUp(Exception):
    def __init__(self, reason: str, picture: Image.Image) -> None:
        super().__init__(reason)
        self.picture = picture


class _Won(Exception):
    """Any look may show the win, because a game may take the last move late."""


class LevelPlay:
    def __init__(
        self, eyes: Eyes, pace: Pace, buttons: Buttons, known_rules: Mapping[str, Any]
    ) -> None:
        self.eyes, self.pace, self.buttons = eyes, pace, buttons
        self.beliefs = Beliefs(eyes.deal, known_rules)
        self.planner = Planner(self.beliefs)
        self.played = Played([], eyes.grid)
        self.unselected = eyes.last  # the last look in which no tile should be selected
        self.missed: TilePair | None = None  # it gets a second try, with the slowest clicks
        self.last_clicked: Step | None = None
        self.last_taken: Step | None = None
        self.clicked_at = 0.0

    def play(self) -> None:
        """Returns when the board is clear, or raises GiveUp."""
        fewest, idle_turns = count_tiles(self.eyes.grid), 0
        try:
            while idle_turns < MOST_IDLE_TURNS:
                self._take_turn()
                tiles = count_tiles(self.eyes.grid)
                fewest, idle_turns = (tiles, 0) if tiles < fewest else (fewest, idle_turns + 1)
        except _Won:
            return
        raise self._give_up("the game takes none of the bot's moves")

    def _take_turn(self) -> None:
        retry, self.missed = self.missed, None
        moves = [retry] if retry else self.planner.next_moves(self.eyes.grid, self.pace.run)
        if not moves:
            self._get_a_shuffle()
        elif steps := self._click_moves(moves, SLOWEST if retry else self.pace.slowness):
            self._await_outcome(steps[-1])
            if count_tiles(self.eyes.grid) <= count_tiles(self.played.expected):
                self._learn_from_taken(steps, is_retry=bool(retry))
            else:
                self._learn_from_missed(steps, is_retry=bool(retry))
        else:  # the board has changed by itself
            self._watch(lambda look: FALLING)
            self._learn_from_change()

    def _click_moves(self, moves: list[TilePair], slowness: float) -> list[Step]:
        """Stops short if a glance shows anything else than the board that a move needs."""
        steps, grid = [], self.eyes.grid
        for move in moves:
            time.sleep(max(0, self.clicked_at + self.pace.gap - time.monotonic()))
            if not self.eyes.glance(grid, move):
                break
            self._click([self.eyes.centre(cell) for cell in move], slowness)
            self.last_clicked = Step(grid, move)
            steps.append(self.last_clicked)
            grid = self.beliefs.outcome(self.last_clicked)
            clicked = [cell for step in steps for cell in step.move]
            self.played = Played(clicked, grid, is_last=self.beliefs.may_be_cleared(grid))
        return steps

    def _await_outcome(self, step: Step) -> None:
        is_sure = self.beliefs.count_outcomes(step) == 1

        def wait(look: Look) -> float:
            """The less a look is like what the move should leave, the longer it must last."""
            if look.hidden or look.has_new_face or self.played.is_last:
                return REACTION
            if is_sure and (look.grid == self.played.expected).all():
                return 0
            if not self.beliefs.could_explain(step, look.grid):
                return REACTION
            if (look.grid != step.grid)[look.grid > EMPTY].any():
                return 0  # the tiles have fallen
            return REACTION if self.beliefs.surprises else FALLING

        self._watch(wait)

    def _learn_from_taken(self, steps: list[Step], *, is_retry: bool) -> None:
        self.pace.taken(len(steps), lag=time.monotonic() - self.clicked_at)
        if not self.beliefs.taken(steps, self.eyes.grid):
            self.pace.surprised()
        if is_retry:
            self.pace.missed(in_a_run=False)  # so the first try was too fast
        self.unselected, self.last_taken = self.eyes.last, steps[-1]

    def _learn_from_change(self) -> None:
        """What looks like the game's own doing may be the last move's tiles, falling late."""
        step, grid = self.last_taken, self.eyes.grid
        self.pace.surprised()
        if step and self.beliefs.could_explain(step, grid):
            self.beliefs.taken([step], grid)

    def _learn_from_missed(self, steps: list[Step], *, is_retry: bool) -> None:
        self._deselect()
        if len(steps) > 1:
            self.pace.missed(in_a_run=True)
        elif (self.eyes.grid != steps[0].grid).any():
            self._learn_from_change()
        elif is_retry:
            self.planner.refused(steps[0])
        else:
            self.missed = steps[0].move

    def _deselect(self) -> None:
        """A tile that stayed selected would spoil the next move, so this clicks it again."""

        def mark(look: Look, cell: Cell) -> float:
            return float(self.unselected.differences(look.thumbnails, look.grid)[cell])

        cell = max(self.played.clicked, key=lambda cell: mark(self.eyes.last, cell))
        if (first_mark := mark(self.eyes.last, cell)) <= SELECTED:
            return
        for _ in range(2):  # if the mark grows, the tile was not selected, and now it is
            self._click([self.eyes.centre(cell)], SLOWEST)
            self._watch(lambda look: REACTION)
            if mark(self.eyes.last, cell) < first_mark + SELECTED:
                return

    def _get_a_shuffle(self) -> None:
        """The game has the first chance, since a player's shuffles are often counted."""
        dead, button = self.eyes.grid, self.buttons.shuffle
        self.played = Played([], dead)

        def comes_within(seconds: float) -> bool:
            self._watch(
                lambda look: FALLING if look.hidden or (look.grid != dead).any() else seconds,
                is_dead=True,
            )
            self.unselected = self.eyes.last
            return bool((self.eyes.grid != dead).any())

        if comes_within(REACTION if button else PATIENCE):
            return
        if button:
            for _ in range(SHUFFLE_TRIES):
                self._click([button], SLOWEST)
                if comes_within(PATIENCE):
                    return
        if not self.planner.forgive():
            cause = "does not shuffle" if button else "there is no --shuffle"
            raise self._give_up(f"the game takes no more moves, and {cause}")

    def _watch(self, wait: Callable[[Look], float], *, is_dead: bool = False) -> None:
        """Looks until the board shows. A dialog is expected after a win, or if no move is left."""
        look = self.eyes.watch(self.played, wait)
        if self.played.is_last and (look.hidden or not count_tiles(look.grid)):
            raise _Won
        if not look.hidden:
            return
        steps = filter(None, (self.last_clicked, self.last_taken))  # a dialog may come late
        if self.buttons.ok and (is_dead or any(map(self.beliefs.may_leave_no_move, steps))):
            self._click([self.buttons.ok], SLOWEST)
        look = self.eyes.watch(self.played, lambda look: PATIENCE if look.hidden else FALLING)
        if look.hidden:
            raise self._give_up("the board is hidden, or has gone from the screen", look)

    def _click(self, points: list[Pixel], slowness: float) -> None:
        for point in points:
            self.eyes.desktop.click(point, slowness)
        self.eyes.desktop.leave(self.eyes.deal.box)
        self.clicked_at = time.monotonic()

    def _give_up(self, reason: str, look: Look | None = None) -> GiveUp:
        picture = (look or self.eyes.last).reading.picture()
        return GiveUp(f"{count_tiles(self.eyes.grid)} tiles are left: {reason}", picture)
