"""`survey`: the share of uniform deals that can be cleared."""

import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import nullcontext
from typing import NamedTuple

from .._board.rules import Rules, rules_or_standard
from .._dealing import checked_deal, deal
from .._solver.rating.rates import wilson_interval
from .._solver.solving import Status
from .._support.arguments import checked_limits, integer
from .._support.cores import checked_workers
from .._support.files import FilePath
from .judging import STATUS_OF_VERDICT, Setting, judge_seeds, kinds_dealt
from .seeds import count_seeds, without
from .survey_log import Logged, open_log
from .workers import Stop


class Survey(NamedTuple):
    """How many deals got each verdict."""

    solved: int
    unsolvable: int
    unknown: int

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval for the share that is solvable. Each unknown deal may go either way."""
        deals = sum(self)
        if not deals:
            return 0.0, 1.0
        low, _ = wilson_interval(self.solved, deals)
        _, high = wilson_interval(self.solved + self.unknown, deals)
        return low, high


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
    workers: int | None = None,
    executor: Executor | None = None,
    log: FilePath | None = None,
) -> Survey:
    """Count the verdicts on the uniform deals with seeds `seed`, `seed + 1` and so on.

    The work runs on `workers` threads, by default one a core, or else on `executor`. Each verdict
    goes into the file `log`. A later call with that log solves only the deals that it lacks, and
    those that it has as unknown under a lower limit.
    """
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {executor!r:.60}")
    if executor is not None and workers is not None:
        raise ValueError("an executor has its own workers, so give only one of the two")
    threads = checked_workers(workers)
    run = SurveyRun(rows, cols, kinds, deals, seed, rules, time_limit, work_limit)
    run.finish(threads if executor is None else executor, log)
    return run.counts


class SurveyRun:
    """A survey that can be watched and stopped. `survey` and the command both run one."""

    def __init__(
        self,
        rows: int,
        cols: int,
        kinds: int,
        deals: int,
        seed: int,
        rules: Rules | None,
        time_limit: float | None,
        work_limit: int | None,
    ) -> None:
        (rows, cols), kinds = checked_deal(rows, cols, kinds)
        seed, deals = integer("seed", seed), integer("deals", deals, least=0)
        rules, limits = rules_or_standard(rules), checked_limits(time_limit, work_limit)
        # Dealing one refuses a bad size or map, before a log is started for it.
        self.first_deal = deal(rows, cols, kinds, seed=seed, rules=rules, solvable=False)
        self.setting = Setting(rows, cols, kinds_dealt(rows, cols, kinds), rules, limits)
        self.stop = Stop()
        self.deals_left = deals
        self._seeds = range(seed, seed + deals)
        self._counts: Counter[Status] = Counter()
        self._retrying: set[int] = set()  # these count as unknown until they are judged again
        self._reached = seed  # this run has judged no seed from here on
        self._missing = [self._seeds]  # the seeds that had no verdict when it began
        self._found = 0  # how many of those have one now

    @property
    def counts(self) -> Survey:
        return Survey(*(self._counts[status] for status in Status))

    @property
    def interval(self) -> tuple[float, float]:
        """Slow deals finish last, so those that later ones have overtaken count as unknown."""
        begun = without(self._missing, [range(self._reached, self._seeds.stop)])
        overtaken = count_seeds(begun) - self._found
        return self.counts._replace(unknown=self.counts.unknown + overtaken).interval

    def finish(
        self,
        workers: Executor | int,
        log_path: FilePath | None,
        on_progress: Callable[[], object] = lambda: None,
    ) -> None:
        """Judge each seed that needs it, unless `stop` is requested first."""

        def record(first_seed: int, verdicts: bytes) -> None:
            if not verdicts:
                return
            if log:
                log.append(first_seed, verdicts)
            self._count(first_seed, verdicts)
            on_progress()

        with (
            nullcontext() if log_path is None else open_log(os.fsdecode(log_path), self.setting)
        ) as log:
            seeds = self._resume(log.logged) if log else [self._seeds]
            on_progress()
            judge_seeds(self.setting, seeds, record, workers, self.stop)

    def _resume(self, logged: Logged) -> list[range]:
        """Count what the log has on our seeds, and return those that are still to be judged."""
        seeds = [self._seeds]
        for status in (Status.SOLVED, Status.UNSOLVABLE, Status.UNKNOWN):  # a decision comes first
            rest = without(seeds, logged.by_status[status])
            self._counts[status] = count_seeds(seeds) - count_seeds(rest)
            seeds = rest
        self._missing = without(seeds, logged.worth_retrying)
        self._retrying = {seed for part in without(seeds, self._missing) for seed in part}
        self._counts[Status.UNKNOWN] += len(self._retrying)
        self.deals_left = count_seeds(seeds)
        return seeds

    def _count(self, first_seed: int, verdicts: bytes) -> None:
        judged = range(first_seed, first_seed + len(verdicts))
        retried = len(self._retrying.intersection(judged)) if self._retrying else 0
        for verdict, status in enumerate(STATUS_OF_VERDICT):
            self._counts[status] += verdicts.count(verdict)
        self._counts[Status.UNKNOWN] -= retried
        self._found += len(verdicts) - retried
        self._reached = max(self._reached, judged.stop)
        self.deals_left -= len(verdicts)
