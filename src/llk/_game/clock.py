"""The time spent on a deal."""

from time import monotonic

LONGEST_GAME = 1e9  # seconds


class Clock:
    """A stopwatch. It stands still unless a front end runs it."""

    def __init__(self, seconds: float = 0.0, helped: bool = False) -> None:
        self.helped = helped  # whether the solver was asked about this deal, which bars a record
        self._banked = seconds
        self._started: float | None = None

    @property
    def seconds(self) -> float:
        running = 0.0 if self._started is None else monotonic() - self._started
        return min(self._banked + running, LONGEST_GAME)

    def run(self, running: bool) -> None:
        self._banked = self.seconds
        self._started = monotonic() if running else None
