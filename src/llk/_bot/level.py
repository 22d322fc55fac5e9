"""The loop that clears one board: choose moves, click them, look, and learn."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from PIL import Image

from .._board.board import Cell
from .beliefs import Beliefs
from .desktop import Point
from .eyes import Eyes, Look, Played
from .grids import Grid, Move, count_tiles
from .pace import SLOWEST, Pace
from .planner import Planner

# Seconds for which a look must last before it is believed.
FALLING = 0.6  # if a gravity explains it, since tiles may fall some time after a pair goes
REACTION = 1.5  # if nothing does, since a game may take so long over a move
PATIENCE = 4.0  # if the board is hidden, or a shuffle has not come

SHUFFLE_TRIES = 3
MOST_IDLE_TURNS = 40  # in a row that remove no tile
SELECTED = 4.0  # a selected tile's thumbnail differs by more levels than this


class Buttons(NamedTuple):
    ok: Point | None = None
    shuffle: Point | None = None


class GiveUp(Exception):
    def __init__(self, reason: str, picture: Image.Image) -> None:
        super().__init__(reason)
        self.picture = picture


class Level:
    def __init__(
        self, eyes: Eyes, pace: Pace, buttons: Buttons, known_rules: Mapping[str, Any]
    ) -> None:
        self.eyes, self.desktop, self.pace, self.buttons = eyes, eyes.desktop, pace, buttons
        self.beliefs = Beliefs(eyes.deal, known_rules)
        self.planner = Planner(self.beliefs)
        self.unselected = eyes.last  # the last look in which no tile should be selected
        self.missed: Move | None = None  # it gets a second try, with the slowest clicks
        self.is_won = False

    @property
    def grid(self) -> Grid:
        return self.eyes.last.grid

    def play(self) -> None:
        fewest, idle_turns = count_tiles(self.grid), 0
        while not self.is_won:
            if self.missed:
                self._play_moves([self.missed])
            elif moves := self.planner.next_moves(self.grid, self.pace.run):
                self._play_moves(moves)
            else:
                self._get_a_shuffle()
            idle_turns = 0 if count_tiles(self.grid) < fewest else idle_turns + 1
            fewest = min(fewest, count_tiles(self.grid))
            if idle_turns > MOST_IDLE_TURNS:
                raise self._give_up("the game takes none of its moves", self.eyes.last)

    def _play_moves(self, moves: list[Move]) -> None:
        is_retry, self.missed, start = bool(self.missed), None, self.grid
        steps, expected = self._click_moves(moves, SLOWEST if is_retry else self.pace.slowness)
        if not steps:
            self._look_again()
            return
        clicked = [cell for _, move in steps for cell in move]
        played = Played(clicked, expected, is_last=self.beliefs.may_be_cleared(expected))
        look = self._watch_move(played, *steps[-1])
        if played.is_last and (look.hidden or not count_tiles(look.grid)):
            self.is_won = True  # what hides the board is the victory dialog, or the next level
            return
        if look.hidden:
            self._wait_for_board(played, may_be_dead=self._may_be_dead(*steps[-1]))

        if count_tiles(self.grid) <= count_tiles(expected):
            self._learn_from(steps)
            if is_retry:
                self.pace.missed(in_a_run=False)  # the first try was too fast
            return
        if len(steps) > 1:
            self.pace.missed(in_a_run=True)
        elif is_retry:
            self.planner.refused(*steps[0])
        else:
            self.missed = moves[0]
        self._deselect(clicked)
        if (self.grid != start).any():
            self.missed = None

    def _click_moves(
        self, moves: list[Move], slowness: float
    ) -> tuple[list[tuple[Grid, Move]], Grid]:
        """Returns each move that was clicked with the grid before it, and the grid after all."""
        steps, grid = [], self.grid
        for move in moves:
            if not self.eyes.glance(grid, move):
                break
            self._click([self._centre(cell) for cell in move], slowness)
            steps.append((grid, move))
            grid = self.beliefs.outcome(grid, move, self.beliefs.rules[0])
        return steps, grid

    def _watch_move(self, played: Played, before: Grid, move: Move) -> Look:
        is_sure = len(self.beliefs.outcomes(before, move)) == 1 and not played.is_last

        def wait(look: Look) -> float:
            if look.hidden or look.has_new_face or played.is_last:
                return REACTION
            if is_sure and (look.grid == played.expected).all():
                return 0
            is_explained = look.grid.tobytes() in self.beliefs.outcomes(before, move, reopened=True)
            return FALLING if is_explained else REACTION

        return self.eyes.watch(played, wait)

    def _learn_from(self, steps: list[tuple[Grid, Move]]) -> None:
        surprises = self.beliefs.surprises
        self.beliefs.learn_gravity(*steps[-1], self.grid)
        for step in steps:
            self.beliefs.taken(*step)
        self.pace.taken(len(steps))
        if self.beliefs.surprises > surprises:
            self.pace.surprised()
        self.unselected = self.eyes.last

    def _deselect(self, clicked: list[Cell]) -> None:
        """A tile that stayed selected would spoil the next move, so this clicks it again."""

        def mark(look: Look, cell: Cell) -> float:
            return float(self.unselected.differences(look.thumbnails, look.grid)[cell])

        cell = max(clicked, key=lambda cell: mark(self.eyes.last, cell))
        if (before := mark(self.eyes.last, cell)) <= SELECTED:
            return
        for _ in range(2):  # if the mark grows, the tile was not selected, and now it is
            self._click([self._centre(cell)], SLOWEST)
            look = self.eyes.watch(
                Played([cell], self.grid),
                lambda look: REACTION if look.hidden or mark(look, cell) > SELECTED else 0,
            )
            if look.hidden or mark(look, cell) < before + SELECTED:
                return

    def _get_a_shuffle(self) -> None:
        """The game has the first chance, since a player's shuffles are often counted."""
        dead, button = self.grid, self.buttons.shuffle
        played = Played([], dead)

        def has_changed(patience: float) -> bool:
            def wait(look: Look) -> float:
                return FALLING if look.hidden or (look.grid != dead).any() else patience

            if self.eyes.watch(played, wait).hidden:
                self._wait_for_board(played, may_be_dead=True)
            self.unselected = self.eyes.last
            return bool((self.grid != dead).any())

        if has_changed(REACTION if button else PATIENCE):
            return
        if not button:
            reason = "the game takes no more moves, and there is no --shuffle"
            raise self._give_up(reason, self.eyes.last)
        for _ in range(SHUFFLE_TRIES):
            self._click([button], SLOWEST)
            if has_changed(PATIENCE):
                return
        raise self._give_up("the game takes no more moves, and does not shuffle", self.eyes.last)

    def _look_again(self) -> None:
        """The board has changed by itself."""
        played = Played([], self.grid)
        if self.eyes.watch(played, lambda look: FALLING).hidden:
            self._wait_for_board(played, may_be_dead=False)

    def _may_be_dead(self, before: Grid, move: Move) -> bool:
        return any(
            not self.beliefs.lenient_board(self.beliefs.outcome(before, move, r), r).has_move()
            for r in self.beliefs.all_rules
        )

    def _wait_for_board(self, played: Played, *, may_be_dead: bool) -> None:
        """A dialog is expected only when no move is left. Any other may not be the game's."""
        if may_be_dead and self.buttons.ok:
            self._click([self.buttons.ok], SLOWEST)
        look = self.eyes.watch(played, lambda look: PATIENCE if look.hidden else FALLING)
        if look.hidden:
            raise self._give_up("the board is hidden, or has gone from the screen", look)

    def _centre(self, cell: Cell) -> Point:
        x, y = self.eyes.deal.clicks([(cell, cell)])[0, 0].tolist()
        return x, y

    def _click(self, points: list[Point], slowness: float) -> None:
        for point in points:
            self.desktop.click(point, slowness)
        self.desktop.leave(self.eyes.deal.box)

    def _give_up(self, reason: str, look: Look) -> GiveUp:
        return GiveUp(f"{count_tiles(self.grid)} tiles are left: {reason}", look.reading.picture())
