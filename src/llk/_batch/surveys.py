"""`survey`: the verdicts on a range of seeds, in short chunks on any executor."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

from .._board.rules import Rules, rules_or_standard
from .._dealing import checked_deal, deal
from .._solver.solving import Status, solve_batch
from .._support.arguments import Limits, checked_limits, integer
from .workers import Stop, cores, share_out

CELLS_A_CHUNK = 1 << 16
# No executor can cancel a running task, so a task starts no deal after this long.
SECONDS_A_CHUNK = 0.25


class Survey(NamedTuple):
    """How many deals got each verdict."""

    solved: int
    unsolvable: int
    unknown: int


class Setting(NamedTuple):
    """All that a deal's verdict depends on, besides its seed."""

    rows: int
    cols: int
    kinds: int
    rules: Rules
    limits: Limits


def survey(
    rows: int,
    cols: int,
    kinds: int,
    deals: int,
    *,
    seed: int = 0,
    rules: Rules | None = None,
    time_limit: float | None = 10.0,
    work_limit: int | None = None,
    executor: Executor | None = None,
) -> Survey:
    """Count the verdicts on the uniform deals with seeds `seed`, `seed + 1` and so on."""
    (rows, cols), kinds = checked_deal(rows, cols, kinds)
    seed, deals = integer("seed", seed), integer("deals", deals, least=0)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {executor!r:.60}")
    limits = checked_limits(time_limit, work_limit)
    setting = Setting(rows, cols, kinds, rules_or_standard(rules), limits)
    counts: Counter[Status] = Counter()
    seeds = [range(seed, seed + deals)]
    judge_seeds(setting, seeds, lambda _, verdicts: counts.update(verdicts), executor, Stop())
    return Survey(*(counts[status] for status in Status))


def judge_seeds(
    setting: Setting,
    seeds: list[range],
    on_verdicts: Callable[[int, list[Status]], object],
    executor: Executor | None,
    stop: Stop,
) -> None:
    """Hand `on_verdicts` a seed and the verdicts from it on, until all are judged or `stop`."""
    pending = deque(filter(None, seeds))
    deals = sum(part.stop - part.start for part in pending)
    size = largest = max(1, min(CELLS_A_CHUNK // (setting.rows * setting.cols), deals // 64))

    def next_chunk() -> range | None:
        if not pending:
            return None
        part = pending.popleft()
        if rest := part[size:]:
            pending.appendleft(rest)
        return part[:size]

    def take_back(chunk: range, verdicts: list[Status]) -> None:
        nonlocal size
        if rest := chunk[len(verdicts) :]:
            pending.appendleft(rest)
            size = max(1, len(verdicts))  # what fitted in the time
        else:
            size = min(largest, max(size, 2 * len(chunk)))
        on_verdicts(chunk.start, verdicts)

    work, workers = partial(_judge_chunk, setting, stop), cores() if executor is None else executor
    share_out(work, next_chunk, take_back, workers, stop.cancellation)


def _judge_chunk(setting: Setting, stop: Stop, seeds: range) -> list[Status]:
    """The verdicts on as many of the first seeds as there is time for."""
    rows, cols, kinds, rules, limits = setting
    if stop.requested:
        return []
    # A process pool works on main threads, which must watch for Ctrl-C instead.
    is_main = threading.current_thread() is threading.main_thread()
    try:
        boards = [deal(rows, cols, kinds, seed=seed, rules=rules, solvable=False) for seed in seeds]
        found = solve_batch(boards, limits, None if is_main else stop.cancellation, SECONDS_A_CHUNK)
    except KeyboardInterrupt:
        stop.request()  # for the chunks that the pool has already queued
        raise
    # A search that was cut short says "unknown", which is not that deal's verdict.
    return [] if stop.requested else [solution.status for solution in found]
