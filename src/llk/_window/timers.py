"""Work that happens later, and can be called off: a timer, and work on another thread."""

import gc
import threading
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from .._support.budget import Cancellation

Done = TypeVar("Done")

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


def off_tks_thread(
    widget: tk.Misc, work: Callable[[], Done], is_called_off: Callable[[], bool]
) -> Done | None:
    """Wait for the work while the window lives on. If it is called off, it runs on unheeded."""
    result: Future[Done] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    gc.collect()  # or that thread might be the one to free a closed dialog, which calls Tk
    threading.Thread(target=run, daemon=True).start()
    polled = tk.BooleanVar(widget)
    while not (result.done() or is_called_off()):
        widget.after(POLL_MS, polled.set, True)
        widget.wait_variable(polled)
    return None if is_called_off() else result.result()


class BackgroundSolver:
    """One question at a time. The answer arrives on Tk's thread, unless it is cancelled first."""

    def __init__(self, widget: tk.Misc) -> None:
        self._poll = Timer(widget)
        self._thread = ThreadPoolExecutor(1)
        self._cancellation = Cancellation()

    @property
    def busy(self) -> bool:
        return self._poll.running

    def ask(self, search: Callable[[Cancellation], Done], then: Callable[[Done], object]) -> None:
        self.cancel()
        self._cancellation = Cancellation()
        answer = self._thread.submit(search, self._cancellation)

        def poll() -> None:
            if answer.done():
                then(answer.result())
            else:
                self._poll.start(POLL_MS, poll)

        self._poll.start(1, poll)

    def cancel(self) -> None:
        self._cancellation.request()
        self._poll.cancel()
