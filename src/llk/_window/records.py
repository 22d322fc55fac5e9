"""The player's best times, as this window knows them."""

import math
from collections.abc import Callable

from .._game.best_times import BestTimes, best_of
from .._game.clock import Clock
from .._game.profile import Profile
from .._support.errors import BoardError
from .keeper import not_saved, unreadable
from .words import as_clock, tr


class Records:
    """A record that cannot be stored still counts while the window is open."""

    def __init__(self, profile: Profile, say: Callable[[str], object]) -> None:
        self._profile, self._say = profile, say
        self.best_times: BestTimes = {}
        self.refresh()

    def refresh(self) -> None:
        """Take in the records that other windows have set."""
        try:
            self.best_times = best_of(self.best_times, self._profile.read_best_times())
        except (BoardError, OSError) as error:
            self._say(unreadable(error))

    def result(self, timed_level: int | None, clock: Clock) -> str:
        """Describe a cleared board's time, and keep it if it is a record."""
        time = tr("Time {time}", time=as_clock(clock.seconds))
        if timed_level is None:
            return time
        self.refresh()
        best = self.best_times.get(timed_level, math.inf)
        if clock.helped:
            time = tr("{time}, with help, so it sets no record", time=time)
        elif clock.seconds < best:
            self._set(timed_level, clock.seconds)
            return tr("{time}: your best yet!", time=time)
        return time if best == math.inf else time + "\n" + tr("Best {time}", time=as_clock(best))

    def _set(self, level: int, seconds: float) -> None:
        self.best_times[level] = seconds
        try:
            self._profile.merge_best_times(self.best_times)
        except (BoardError, OSError) as error:
            self._say(not_saved(error))
