"""A call that happens later, and can be called off."""

import tkinter as tk
from collections.abc import Callable

POLL_MS = 15  # between two looks at work on another thread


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
