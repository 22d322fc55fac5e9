"""The solver's help: hints, verdicts, the way back to a win, and Autoplay."""

import math
import tkinter as tk
from collections.abc import Callable
from functools import partial

from .._board.moves import Moves
from .._game.game import Game
from .._game.hints import hint_from
from .._game.inside import state_of
from .._game.rewinding import REWIND_SECONDS, Rewound, rewound
from .._solver.solving import Solution, Status, solve_until_cancelled
from .._support.budget import Cancellation
from .stage import Stage
from .timers import BackgroundSolver, Done, Timer
from .words import mark, tr

HINT_SECONDS, VERDICT_SECONDS = 0.5, 5.0
SLOWEST_STEP_MS, FASTEST_STEP_MS = 450, 15
AUTOPLAY_MS = 30_000  # a long line hurries to fit in this
MOST_STEPS = 600  # a longer one plays several moves a step

VERDICTS = {
    Status.SOLVED: mark("Yes, this can still be won."),
    Status.UNSOLVABLE: mark("No, this cannot be won as it stands. Undo, or shuffle."),
    Status.UNKNOWN: mark("Not sure: the solver found no answer in time."),
}
HINTS = {
    Status.SOLVED: mark("This pair leads to a win."),
    Status.UNSOLVABLE: mark(
        "This pair can go, but the board cannot be won as it stands. Undo, or shuffle."
    ),
    Status.UNKNOWN: mark("This pair can go, though it may not win."),
}
AUTOPLAYS = {
    Status.SOLVED: mark("Showing the solution. Press A to stop."),
    Status.UNKNOWN: mark("Showing the best line found. Press A to stop."),
}


class Assistant:
    """`say` shows a message, and `say_lost` one that offers the way back.

    `play` makes moves, and `on_help` is called before every answer.
    """

    def __init__(
        self,
        root: tk.Tk,
        stage: Stage,
        say: Callable[[str], object],
        say_lost: Callable[[str], object],
        play: Callable[[Moves], object],
        on_help: Callable[[], object],
    ) -> None:
        self._stage, self._play, self._on_help = stage, play, on_help
        self._say, self._say_lost = say, say_lost
        self._solver, self._next_step = BackgroundSolver(root), Timer(root)
        self.autoplaying = False

    @property
    def busy(self) -> bool:
        return self.autoplaying or self._solver.busy

    def stop(self) -> None:
        if self.busy:
            self._say("")
        self.autoplaying = False
        self._next_step.cancel()
        self._solver.cancel()

    def _think(
        self, search: Callable[[Cancellation], Done], then: Callable[[Done], object]
    ) -> None:
        def answer(found: Done) -> None:
            self._on_help()
            then(found)

        self.stop()
        self._say(tr("Thinking…"))
        self._solver.ask(search, answer)

    def _ask(self, game: Game, seconds: float, then: Callable[[Solution], object]) -> None:
        self._think(partial(solve_until_cancelled, game.board.copy(), seconds), then)

    def judge(self, game: Game) -> None:
        self._ask(game, VERDICT_SECONDS, self._show_verdict)

    def _show_verdict(self, solution: Solution) -> None:
        say = self._say_lost if solution.status == Status.UNSOLVABLE else self._say
        say(tr(VERDICTS[solution.status]))

    def find_way_back(self, game: Game, then: Callable[[Rewound | None], object]) -> None:
        timeline = state_of(game).timeline.with_copied_boards()
        self._think(partial(rewound, timeline, REWIND_SECONDS), then)

    def hint(self, game: Game) -> None:
        self._ask(game, HINT_SECONDS, partial(self._show_hint, game))

    def _show_hint(self, game: Game, solution: Solution) -> None:
        move = hint_from(solution, game.board)
        if move is None:
            self._say_lost(tr(VERDICTS[Status.UNSOLVABLE]))
            return
        self._say(tr(HINTS[solution.status]))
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
            self._show_verdict(solution)
            return
        self._say(tr(AUTOPLAYS[solution.status]))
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
