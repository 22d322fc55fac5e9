"""The time spent on a level."""

from time import monotonic


class Clock:
    def __init__(self, seconds: float = 0.0, autoplayed: bool = False) -> None:
        self.autoplayed = autoplayed  # then the time sets no record
        self._banked = seconds
        self._started: float | None = None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._started is None else monotonic() - self._started)

    def start(self) -> None:
        if self._started is None:
            self._started = monotonic()

    def stop(self) -> None:
        self._banked, self._started = self.seconds, None
