"""`llk survey`."""

import argparse
import json
import time
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext

from .._batch.survey_log import deal_fields, limit_fields
from .._batch.surveys import SurveyRun
from .._batch.workers import ClusterError
from .._solver.rating.rates import wilson_interval
from .._support.cores import checked_workers
from .._support.version import VERSION
from .options import (
    CommandError,
    add_json,
    add_kinds,
    add_limits,
    add_rules,
    at_least,
    limits_of,
    progress_bar,
    rules_of,
    say,
    size,
    workers,
)
from .wording import kinds_fields, kinds_in_words, rules_line

SUMMARY = "measure the share of uniform deals that can be cleared"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("size", type=size, metavar="ROWSxCOLS")
    add_kinds(parser)
    parser.add_argument(
        "--deals", type=at_least(1), default=10_000, metavar="N", help="(default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=0, help="of the first deal; the rest count up")
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--workers", type=workers, metavar="N", help="threads (default: all, which is one a core)"
    )
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    parser.add_argument(
        "--log", metavar="FILE", help="write each seed and verdict here, and resume from it"
    )
    add_limits(parser)
    add_json(parser)
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    (rows, cols), deals, rules = options.size, options.deals, rules_of(options)
    survey = SurveyRun(rows, cols, options.kinds, deals, options.seed, rules, **limits_of(options))
    started = time.perf_counter()
    try:
        _finish(survey, options)
    except (KeyboardInterrupt, ClusterError) as error:
        _report(survey, options, time.perf_counter() - started)
        stopped = f"stopped after {deals - survey.deals_left:,} of {deals:,} deals"
        if isinstance(error, ClusterError):
            raise CommandError(f"{stopped}: {error}") from None
        say(stopped)
        raise
    _report(survey, options, time.perf_counter() - started)
    return 0


def _finish(survey: SurveyRun, options: argparse.Namespace) -> None:
    def show_progress() -> None:
        bar.update(options.deals - survey.deals_left - bar.n)

    where: AbstractContextManager[Executor | int] = nullcontext(checked_workers(options.workers))
    if options.scheduler is not None:
        from .cluster import cluster  # which loads asyncio

        where = cluster(options.scheduler, survey.stop)
    with where as executor, progress_bar(options.deals, "deals") as bar:
        survey.finish(executor, options.log, show_progress)


def _report(survey: SurveyRun, options: argparse.Namespace, seconds: float) -> None:
    """Print the figures for the deals that have been judged, if there are any."""
    if sum(survey.counts):
        print((_json if options.json else _text)(survey, options, seconds))


def _json(survey: SurveyRun, options: argparse.Namespace, seconds: float) -> str:
    counts, judged = survey.counts._asdict(), sum(survey.counts)
    fields = {
        "solvable": survey.interval,
        **deal_fields(survey.setting),
        **kinds_fields(survey.first_deal),
        **limit_fields(survey.setting.limits),
        "deals": options.deals,
        "seed": options.seed,
        "version": VERSION,
        **counts,
        "shares": {name: count / judged for name, count in counts.items()},
        "intervals": {name: wilson_interval(count, judged) for name, count in counts.items()},
        "seconds": seconds,
    }
    return json.dumps(fields)


def _text(survey: SurveyRun, options: argparse.Namespace, seconds: float) -> str:
    (low, high), judged = survey.interval, sum(survey.counts)
    deals = f"{judged:,}" if judged == options.deals else f"{judged:,} of {options.deals:,}"
    board = "{}x{}, with {}".format(*options.size, kinds_in_words(survey.first_deal))
    rows = [
        f"{name:10} {count:11,} {count / judged:8.2%}"
        for name, count in survey.counts._asdict().items()
    ]
    return (
        f"{low:.2%} to {high:.2%} are solvable, with 95% confidence\n"
        f"{deals} deals of {board}, from seed {options.seed}, in {seconds:.1f} s\n"
        f"{rules_line(survey.first_deal)}" + "\n".join(rows)
    )
