"""Work that happens later, and can be called off: a timer, and the solver on its own thread."""

import tkinter as tk
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from .._board.board import Board
from .._solver.solving import Solution, solve_batch
from .._support.arguments import Limits
from .._support.budget import Cancellation

POLL_MS = 15


class Timer:
    """At most one pending call."""

    def __init__(self, widget: tk.Misc) -> None:
        self._widget = widget
        self._pending: str | None = None

    @property
    def running(self) -> bool:
        return self._pending is not None

    def start(self, milliseconds: int, action: Callable[[], object]) -> None:
        def fire() -> None:
            self._pending = None
            action()

        self.cancel()
        self._pending = self._widget.after(milliseconds, fire)

    def cancel(self) -> None:
        if self._pending is not None:
            self._widget.after_cancel(self._pending)
            self._pending = None


class BackgroundSolver:
    """One question at a time. The answer arrives on Tk's thread, unless it is cancelled first."""

    def __init__(self, widget: tk.Misc) -> None:
        self._poll = Timer(widget)
        self._thread = ThreadPoolExecutor(1)
        self._cancellation = Cancellation()

    @property
    def busy(self) -> bool:
        return self._poll.running

    def ask(self, board: Board, seconds: float, then: Callable[[Solution], object]) -> None:
        self.cancel()
        self._cancellation = Cancellation()
        limits = Limits(seconds)
        answer = self._thread.submit(solve_batch, [board.copy()], limits, self._cancellation)

        def poll() -> None:
            if answer.done():
                then(answer.result()[0])
            else:
                self._poll.start(POLL_MS, poll)

        self._poll.start(1, poll)

    def cancel(self) -> None:
        self._cancellation.request()
        self._poll.cancel()
