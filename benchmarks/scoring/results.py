"""What became of each board, as a table and as a plot."""

import enum
import statistics
from typing import NamedTuple

QUICKLY = 1.0  # seconds
ROW = "{:22} {:>6} {:>8} {:>7} {:>6} {:>5} {:>7} {:>10} {:>8}"
HEADING = ROW.format(
    "set", "boards", "decided", "in 1 s", "wrong", "late", "failed", "median ms", "total s"
)


class Outcome(enum.Enum):
    DECIDED, UNDECIDED, WRONG, LATE, FAILED = range(5)


class Result(NamedTuple):
    outcome: Outcome
    seconds: float  # the limit, if no answer came


def times_of_decided(results):
    return sorted(seconds for outcome, seconds in results if outcome is Outcome.DECIDED)


def row(name, results):
    outcomes, times = zip(*results, strict=True)
    decided = times_of_decided(results)
    return ROW.format(
        name,
        len(results),
        len(decided),
        sum(seconds <= QUICKLY for seconds in decided),
        *map(outcomes.count, (Outcome.WRONG, Outcome.LATE, Outcome.FAILED)),
        f"{1000 * statistics.median(times):.2f}",
        f"{sum(times):.2f}",
    )


def draw(runs, time_limit, path):
    """Each of `runs` is an engine's name and its results, on the same boards."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.8), dpi=110, layout="constrained")
    axes, boards = figure.subplots(), len(runs[0][1])
    curves = []
    for _, results in runs:
        times = times_of_decided(results)
        counts = [*range(1, len(times) + 1), len(times)]
        curves += axes.step([*times, time_limit], counts, where="post")
    curves.append(axes.axhline(boards, color="grey", linestyle=":"))
    names = [name for name, _ in runs] + [f"all {boards:,} boards"]
    for text in figure.legend(curves, names, loc="outside lower center").get_texts():
        text.set_parse_math(False)
    axes.set(xscale="log", xlabel="seconds for each board", ylabel="boards decided")
    axes.set_xlim(right=time_limit)
    axes.set_ylim(bottom=0)
    axes.grid(alpha=0.3)
    figure.savefig(path)
