"""`llk survey`."""

import argparse
import json
import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from typing import Any

from .._batch.survey_log import SurveyLog
from .._batch.surveys import Setting, judge_seeds
from .._batch.workers import Stop
from .._dealing import deal
from .._solver.rating.rates import wilson_interval
from .._solver.solving import Status
from .._support.arguments import checked_limits
from .._support.errors import BoardError
from .._support.version import VERSION
from .cluster import ClusterError, cluster
from .options import (
    CommandError,
    add_deal,
    add_json,
    add_limits,
    add_rules,
    at_least,
    limits_of,
    progress_bar,
    rules_of,
    say,
)

SUMMARY = "measure the share of uniform deals that can be cleared"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal(parser)
    parser.add_argument(
        "--deals", type=at_least(1), default=10_000, metavar="N", help="(default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=0, help="of the first deal; the rest count up")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    parser.add_argument(
        "--log", metavar="FILE", help="write each seed and verdict here, and resume from it"
    )
    add_limits(parser)
    add_json(parser)
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    (rows, cols), kinds, rules = options.size, options.kinds, rules_of(options)
    deal(rows, cols, kinds, solvable=False)  # refuses a bad size before a log is started for it
    limits = limits_of(options)
    setting = Setting(rows, cols, kinds, rules, checked_limits(**limits))
    fields = {"rows": rows, "cols": cols, "kinds": kinds, "rules": asdict(rules)} | limits
    seeds, started = range(options.seed, options.seed + options.deals), time.perf_counter()
    with _log(options.log, fields) if options.log else nullcontext() as log:
        counts, missing = log.split(seeds) if log else (Counter[Status](), [seeds])
        try:
            _judge(options, setting, missing, counts, log)
        except (KeyboardInterrupt, ClusterError) as error:
            _report(options, fields, counts, time.perf_counter() - started)
            stopped = f"stopped after {counts.total():,} of {options.deals:,} deals"
            if isinstance(error, ClusterError):
                raise CommandError(f"{stopped}: {error}") from None
            say(stopped)
            raise
    _report(options, fields, counts, time.perf_counter() - started)
    return 0


@contextmanager
def _log(path: str, fields: dict[str, Any]) -> Iterator[SurveyLog]:
    if os.path.exists(path) and not os.path.isfile(path):
        raise CommandError(f"{path}: a log must be an ordinary file")
    with open(path, "a+b") as file:
        try:
            log = SurveyLog(file, fields, VERSION)
        except BoardError as error:
            raise CommandError(f"{path}: {error}") from None
        if log.release != VERSION:
            say(f"{path} was started by llk {log.release}, which may have left other deals unknown")
        yield log


def _judge(
    options: argparse.Namespace,
    setting: Setting,
    seeds: list[range],
    counts: Counter[Status],
    log: SurveyLog | None,
) -> None:
    def record(first: int, verdicts: list[Status]) -> None:
        if log:
            log.append(first, verdicts)
        counts.update(verdicts)
        bar.update(len(verdicts))

    stop, address = Stop(), options.scheduler
    with (
        nullcontext() if address is None else cluster(address, stop) as executor,
        progress_bar(options.deals, "deals", counts.total()) as bar,
    ):
        judge_seeds(setting, seeds, record, executor, stop)


def _report(
    options: argparse.Namespace, fields: dict[str, Any], tally: Counter[Status], elapsed: float
) -> None:
    """Of the deals judged so far, if there are any."""
    if not (judged := tally.total()):
        return
    counts = {status.value: tally[status] for status in Status}
    intervals = {name: wilson_interval(count, judged) for name, count in counts.items()}
    if options.json:
        run = {"deals": options.deals, "seed": options.seed, "version": VERSION}
        shares = {name: count / judged for name, count in counts.items()}
        figures = {"shares": shares, "intervals": intervals, "seconds": elapsed}
        print(json.dumps(fields | run | counts | figures))
        return
    deals = f"{judged:,}" + (f" of {options.deals:,}" if judged < options.deals else "")
    size = "{rows}x{cols}, {kinds} kinds".format_map(fields)
    print(f"{deals} deals of {size}, from seed {options.seed}, in {elapsed:.1f} s")
    print(f"{'':10} {'deals':>11} {'share':>8}   95% confidence interval")
    for name, count in counts.items():
        low, high = intervals[name]
        print(f"{name:10} {count:11,} {count / judged:8.2%}   {low:.2%} to {high:.2%}")
