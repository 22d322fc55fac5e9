"""The verdicts on ranges of seeds, found in short chunks on any executor."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

from .._board.rules import Rules
from .._dealing.deals import uniform_stack
from .._solver.solving import VERDICTS, Status, batch_of_stack
from .._support.arguments import Limits
from .seeds import count_seeds
from .workers import Stop, share_out

CELLS_A_CHUNK = 1 << 18
FEWEST_CHUNKS = 64  # so that a small survey is shared out too
# No executor can cancel a running task, so a task starts no deal after this long.
SECONDS_A_CHUNK = 0.25

# Verdicts travel as bytes, each an index into this, so that counting them hardly holds the GIL.
STATUS_OF_VERDICT = tuple(Status)
VERDICT_OF_FINDING = bytes.maketrans(
    bytes(VERDICTS), bytes(STATUS_OF_VERDICT.index(status) for status, _ in VERDICTS.values())
)


class Setting(NamedTuple):
    """All that a deal's verdict depends on, besides its seed."""

    rows: int
    cols: int
    kinds: int
    rules: Rules
    limits: Limits


def kinds_dealt(rows: int, cols: int, kinds: int) -> int:
    """A kind needs a pair of tiles, so a small board has fewer kinds than were asked for."""
    return min(kinds, rows * cols // 2)


def judge_seeds(
    setting: Setting,
    seeds: list[range],
    on_verdicts: Callable[[int, bytes], object],
    workers: Executor | int,
    stop: Stop,
) -> None:
    """Hand `on_verdicts` a seed and the verdicts from it on, until all are judged or `stop`."""
    pending = deque(filter(None, seeds))
    deals_that_fit = CELLS_A_CHUNK // (setting.rows * setting.cols)
    size = largest = max(1, min(deals_that_fit, count_seeds(seeds) // FEWEST_CHUNKS))

    def next_chunk() -> range | None:
        if not pending:
            return None
        part = pending.popleft()
        if rest := part[size:]:
            pending.appendleft(rest)
        return part[:size]

    def take_back(chunk: range, verdicts: bytes) -> None:
        nonlocal size
        if rest := chunk[len(verdicts) :]:
            pending.appendleft(rest)
            size = max(1, len(verdicts))  # what fitted in the time
        else:
            size = min(largest, max(size, 2 * len(chunk)))
        on_verdicts(chunk.start, verdicts)

    work = partial(_judge_chunk, setting, stop)
    share_out(work, next_chunk, take_back, workers, stop.cancellation)


def _judge_chunk(setting: Setting, stop: Stop, seeds: range) -> bytes:
    """Judge as many of the first seeds as there is time for."""
    rows, cols, kinds, rules, limits = setting
    if stop.requested:
        return b""
    # A process pool works on main threads, which must watch for Ctrl-C instead.
    is_main = threading.current_thread() is threading.main_thread()
    try:
        batch = batch_of_stack(uniform_stack((rows, cols), kinds, seeds), rules, SECONDS_A_CHUNK)
        batch.run(*limits, None if is_main else stop.cancellation)
    except KeyboardInterrupt:
        stop.request()  # for the chunks that the pool has already queued
        raise
    # A search that was cut short says "unknown", which is not that deal's verdict.
    return b"" if stop.requested else batch.findings.translate(VERDICT_OF_FINDING)
