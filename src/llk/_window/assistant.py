"""The solver's help: hints, verdicts and autoplay."""

import math
import tkinter as tk
from collections.abc import Callable
from functools import partial

from .._board.moves import Moves
from .._game.game import Game
from .._game.session import Session
from .._solver.solving import Solution, Status
from .stage import Stage
from .timers import BackgroundSolver, Timer

HINT_SECONDS, VERDICT_SECONDS = 0.5, 5.0
SLOWEST_STEP_MS, FASTEST_STEP_MS = 450, 15
AUTOPLAY_MS = 30_000  # a long line hurries to fit in this
MOST_STEPS = 600  # a longer one plays several moves a step


class Assistant:
    """`say` shows a message by its key, and `play` makes moves in the game."""

    def __init__(
        self,
        root: tk.Tk,
        stage: Stage,
        say: Callable[[str | None], object],
        play: Callable[[Moves], object],
    ) -> None:
        self._stage, self._say, self._play = stage, say, play
        self._solver, self._next_step = BackgroundSolver(root), Timer(root)
        self.autoplaying = False

    @property
    def busy(self) -> bool:
        return self.autoplaying or self._solver.busy

    def stop(self) -> None:
        if self.busy:
            self._say(None)
        self.autoplaying = False
        self._next_step.cancel()
        self._solver.cancel()

    def _ask(self, game: Game, seconds: float, then: Callable[[Solution], object]) -> None:
        self.stop()
        self._say("thinking")
        self._solver.ask(game.board, seconds, then)

    def judge(self, game: Game) -> None:
        self._ask(game, VERDICT_SECONDS, lambda solution: self._say(solution.status.value))

    def hint(self, session: Session) -> None:
        self._ask(session.game, HINT_SECONDS, partial(self._show_hint, session))

    def _show_hint(self, session: Session, solution: Solution) -> None:
        move = session.hint_from(solution)
        if move is None:
            self._say("unsolvable")
            return
        self._say(f"hint_{solution.status.value}")
        self._stage.catch_up()
        self._stage.highlights.hint = move
        self._stage.viewport.centre_on(*move)

    def toggle_autoplay(self, game: Game) -> None:
        if self.autoplaying:
            self.stop()
        else:
            self._ask(game, VERDICT_SECONDS, self._start_playing)
            self.autoplaying = True

    def _start_playing(self, solution: Solution) -> None:
        length = len(solution.moves)
        if solution.status == Status.UNSOLVABLE or not length:
            self.autoplaying = False
            self._say(solution.status.value)
            return
        self._say("autoplaying" if solution.status == Status.SOLVED else "autoplaying_unsure")
        delay = min(max(AUTOPLAY_MS // length, FASTEST_STEP_MS), SLOWEST_STEP_MS)
        self._step(solution.moves, math.ceil(length / MOST_STEPS), delay)

    def _step(self, moves: Moves, at_once: int, delay: int) -> None:
        now, later = moves[:at_once], moves[at_once:]
        if not len(later):
            self.stop()
        self._stage.catch_up()
        self._stage.viewport.centre_on(*map(tuple, now[-1].tolist()))
        self._play(now)
        if len(later):
            self._stage.draw()  # before the delay starts, so that input always gets its turn
            self._next_step.start(delay, partial(self._step, later, at_once, delay))
