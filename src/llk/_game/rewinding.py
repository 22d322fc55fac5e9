"""The search for the latest position of a level that can be won.

Between two shuffles, every position before a winnable one is winnable too. So the search goes back
in strides that double, and then halves the gap, one shuffle's stretch of moves at a time.
"""

import time
from bisect import bisect_left
from contextlib import suppress
from typing import NamedTuple

from .._board.inside import progress_of
from .._solver.solving import Status, solve_until_cancelled
from .._support.budget import Cancellation, OutOfTime
from .timeline import Timeline

REWIND_SECONDS = 10.0
# Of the time that is left, what one position gets in each pass. A small share comes first, or a
# hard position would hide the easy ones before it.
TIME_SHARES = (1 / 16, 1 / 2, 1)


class Rewound(NamedTuple):
    timeline: Timeline  # on boards of its own
    steps: int  # that were undone


def rewound(
    timeline: Timeline, seconds: float, cancellation: Cancellation | None = None
) -> Rewound | None:
    """Go back to the latest win that is found in time, and leave the given boards as they are."""
    search = _WinSearch(timeline, seconds, cancellation)
    with suppress(OutOfTime):
        for share in TIME_SHARES:
            search.look_back(share)
    wins = [steps for steps, status in search.statuses.items() if status == Status.SOLVED]
    return Rewound(search.go_to(min(wins)), min(wins)) if wins else None


class _WinSearch:
    """Each position is known by the number of steps back to it."""

    def __init__(
        self, timeline: Timeline, seconds: float, cancellation: Cancellation | None
    ) -> None:
        self.statuses: dict[int, Status] = {}
        self._timeline, self._steps = timeline.with_copied_boards(), 0
        self._deadline, self._cancellation = time.monotonic() + seconds, cancellation

    def go_to(self, steps: int) -> Timeline:
        for _ in range(steps - self._steps):
            if not progress_of(self._timeline.board)[0]:  # this step reaches an earlier board
                self._timeline = self._timeline.with_copied_boards()
            self._timeline = self._timeline.undo()
        for _ in range(self._steps - steps):
            self._timeline = self._timeline.redo()
        self._steps = steps
        return self._timeline

    def look_back(self, share: float) -> None:
        latest = 0
        while True:
            earliest = latest + progress_of(self.go_to(latest).board)[0]
            if self._finds_win(range(latest, earliest + 1), share):
                return
            if not self.go_to(earliest).can_undo:
                return
            latest = earliest + 1

    def _finds_win(self, stretch: range, share: float) -> bool:
        stride = 1
        while stretch:
            nearest, stretch = stretch[:stride], stretch[stride:]
            if self._is_won(nearest[-1], share):
                bisect_left(nearest, True, key=lambda steps: self._is_won(steps, share))
                return True
            stride *= 2
        return False

    def _is_won(self, steps: int, share: float) -> bool:
        if self.statuses.get(steps, Status.UNKNOWN) == Status.UNKNOWN:
            is_cancelled = self._cancellation is not None and self._cancellation.requested
            if is_cancelled or (self.statuses and time.monotonic() >= self._deadline):
                raise OutOfTime
            board = self.go_to(steps).board
            seconds = share * max(self._deadline - time.monotonic(), 0)
            self.statuses[steps] = solve_until_cancelled(board, seconds, self._cancellation).status
        return self.statuses[steps] == Status.SOLVED
