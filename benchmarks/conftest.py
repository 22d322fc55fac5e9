"""Times each case for one unit of work, and ends the run with a table of ratios."""

from collections import defaultdict

import pytest

RESULTS = defaultdict(dict)  # group, then case: seconds for one unit


@pytest.fixture
def measure(benchmark):
    """`work(fresh())` is timed, and `fresh` is not. The best round counts."""

    def measure(group, case, work, fresh=lambda: None, *, units=1, rounds=5):
        benchmark.group = group
        result = benchmark.pedantic(work, setup=lambda: ((fresh(),), {}), rounds=rounds)
        if benchmark.stats:
            record(
                group, case, benchmark.stats["min"] / (units(result) if callable(units) else units)
            )
        return result

    def record(group, case, seconds):
        RESULTS[group][case] = benchmark.extra_info[case] = seconds

    measure.record = record
    return measure


@pytest.fixture
def sized(benchmark):
    """An untimed run only shows that a benchmark works, so it takes a quarter of a side or count.

    The result is even, so that a square of that side holds whole pairs.
    """
    return lambda number: max(number // 8, 1) * 2 if benchmark.disabled else number


def as_time(seconds):
    scale, unit = next(
        (s, u)
        for s, u in ((1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns"))
        if seconds >= s or u == "ns"
    )
    return f"{seconds / scale:6.1f} {unit:2}"


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("time for one unit, and its ratio to the group's first line")
    for group, cases in RESULTS.items():
        terminalreporter.line(group)
        baseline = next(iter(cases.values()))
        for case, seconds in cases.items():
            terminalreporter.line(f"    {case:34} {as_time(seconds)}  {seconds / baseline:10.3g}")
