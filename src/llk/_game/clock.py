"""The time spent on a level."""

from time import monotonic

LONGEST_GAME = 1e9  # seconds


class Clock:
    def __init__(self, seconds: float = 0.0, helped: bool = False) -> None:
        self.helped = helped  # by a hint or Autoplay, so that the time sets no record
        self._banked = seconds
        self._started: float | None = None

    @property
    def seconds(self) -> float:
        running = 0.0 if self._started is None else monotonic() - self._started
        return min(self._banked + running, LONGEST_GAME)

    def run(self, running: bool) -> None:
        self._banked, self._started = self.seconds, monotonic() if running else None
