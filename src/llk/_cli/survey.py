"""`llk survey`."""

import argparse
import json
import math
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from .._batch.batches import survey_with_progress
from .options import (
    CommandError,
    add_deal,
    add_json,
    add_rules,
    add_time_limit,
    at_least,
    progress_bar,
    rules_of,
)

SUMMARY = "measure the share of uniform deals that can be cleared"
Z_95 = 1.959964


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal(parser)
    parser.add_argument(
        "--deals", type=at_least(1), default=10_000, metavar="N", help="(default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=0, help="of the first deal; the rest count up")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_time_limit(parser)
    add_json(parser)
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    (rows, cols), kinds, deals, seed = options.size, options.kinds, options.deals, options.seed
    rules, limit, started = rules_of(options), options.time_limit, time.perf_counter()
    with _executor(options.scheduler) as executor, progress_bar(deals, "deals") as bar:
        result = survey_with_progress(
            rows, cols, kinds, deals, seed, rules, limit, executor, bar.update
        )
    elapsed, counts = time.perf_counter() - started, result._asdict()
    intervals = {name: wilson_interval(count, deals) for name, count in counts.items()}
    if options.json:
        setting = {"rows": rows, "cols": cols, "kinds": kinds, "deals": deals, "seed": seed}
        shares = {name: count / deals for name, count in counts.items()}
        figures = {"shares": shares, "intervals": intervals, "seconds": elapsed}
        print(json.dumps(setting | counts | figures))
        return 0
    print(f"{deals:,} deals of {rows}x{cols}, {kinds} kinds, from seed {seed}, in {elapsed:.1f} s")
    print(f"{'':10} {'deals':>11} {'share':>8}   95% confidence interval")
    for name, count in counts.items():
        low, high = intervals[name]
        print(f"{name:10} {count:11,} {count / deals:8.2%}   {low:.2%} to {high:.2%}")
    return 0


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """Unlike the usual plus-or-minus, it stays honest at shares near 0 and 1."""
    centre = count + Z_95**2 / 2
    spread = Z_95 * math.sqrt(count * (total - count) / total + Z_95**2 / 4)
    low, high = ((centre + sign * spread) / (total + Z_95**2) for sign in (-1, 1))
    return low if count else 0.0, high if count < total else 1.0


@contextmanager
def _executor(scheduler: str | None) -> Iterator[Executor | None]:
    if scheduler is None:
        yield None
        return
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise CommandError(
            "--scheduler needs Dask: in llk's source folder, run pip install '.[dask]'"
        ) from None
    try:
        client = Client(scheduler, timeout=10)
    except (OSError, ValueError) as error:
        raise CommandError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False)
        except (CancelledError, KilledWorker, ImportError) as error:
            raise CommandError(f"the cluster could not finish the survey: {error!r}") from None
