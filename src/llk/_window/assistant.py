"""The solver's help: hints, verdicts, the way back to a win, and Autoplay."""

import math
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from .._board.moves import Moves
from .._game.hints import hint_from
from .._game.inside import go_back, state_of
from .._game.rewinding import REWIND_SECONDS, Rewound, rewound
from .._solver.solving import Solution, Status, solve_until_cancelled
from .._support.budget import Cancellation
from .table import Table
from .timers import POLL_MS, Timer
from .words import mark, tr

Found = TypeVar("Found")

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
    """It works on one question at a time, on another thread, and answers on Tk's."""

    def __init__(self, root: tk.Tk, table: Table) -> None:
        self._table, self._stage, self._say = table, table.stage, table.say
        self._thread, self._cancellation = ThreadPoolExecutor(1), Cancellation()
        self._next = Timer(root)  # a look for the answer, or a step of Autoplay

    @property
    def busy(self) -> bool:
        return self._table.autoplaying or self._next.running

    def stop(self) -> None:
        if self.busy:
            self._say("")
        self._table.autoplaying = False
        self._cancellation.request()
        self._next.cancel()

    def _think(
        self, search: Callable[[Cancellation], Found], then: Callable[[Found], None]
    ) -> None:
        def poll() -> None:
            if answer.done():
                self._table.note_help()
                then(answer.result())
            else:
                self._next.start(POLL_MS, poll)

        self.stop()
        self._say(tr("Thinking…"))
        self._cancellation = Cancellation()
        answer = self._thread.submit(search, self._cancellation)
        self._next.start(1, poll)

    def _solve(self, seconds: float, then: Callable[[Solution], None]) -> None:
        self._think(partial(solve_until_cancelled, self._table.game.board.copy(), seconds), then)

    def judge(self) -> None:
        self._solve(VERDICT_SECONDS, self._show_verdict)

    def _show_verdict(self, solution: Solution) -> None:
        say = self._table.say_lost if solution.status == Status.UNSOLVABLE else self._say
        say(tr(VERDICTS[solution.status]))

    def rewind(self) -> None:
        timeline = state_of(self._table.game).timeline.with_copied_boards()
        self._think(partial(rewound, timeline, REWIND_SECONDS), self._go_back)

    def _go_back(self, found: Rewound | None) -> None:
        if found is None:
            self._say(tr("The solver found no earlier position that can be won."))
        elif not found.steps:
            self._say(tr(VERDICTS[Status.SOLVED]))
        else:
            go_back(self._table.game, found)
            self._table.after_jump()
            self._say(tr("This can still be won. Steps undone: {count:,}.", count=found.steps))

    def hint(self) -> None:
        self._solve(HINT_SECONDS, self._show_hint)

    def _show_hint(self, solution: Solution) -> None:
        move = hint_from(solution, self._table.game.board)
        if move is None:
            self._table.say_lost(tr(VERDICTS[Status.UNSOLVABLE]))
            return
        self._say(tr(HINTS[solution.status]))
        self._stage.catch_up()
        self._stage.highlights.hint = move
        self._stage.viewport.centre_on(*move)

    def toggle_autoplay(self) -> None:
        if self._table.autoplaying:
            self.stop()
        else:
            self._solve(VERDICT_SECONDS, self._start_playing)
            self._table.autoplaying = True

    def _start_playing(self, solution: Solution) -> None:
        length = len(solution.moves)
        if solution.status == Status.UNSOLVABLE or not length:
            self._table.autoplaying = False
            self._show_verdict(solution)
            return
        self._say(tr(AUTOPLAYS[solution.status]))
        delay = min(max(AUTOPLAY_MS // length, FASTEST_STEP_MS), SLOWEST_STEP_MS)
        self._step(solution.moves, math.ceil(length / MOST_STEPS), delay)

    def _step(self, moves: Moves, at_once: int, delay: int) -> None:
        now, later = moves[:at_once], moves[at_once:]
        if not len(later):
            self.stop()
        a, b = map(tuple, now[-1].tolist())
        self._stage.catch_up()
        self._stage.viewport.centre_on(a, b)
        if len(now) == 1:
            self._table.move((a, b))
        else:
            self._table.move_all(now)
        if len(later):
            self._stage.draw()  # before the delay starts, so that input always gets its turn
            self._next.start(delay, partial(self._step, later, at_once, delay))
