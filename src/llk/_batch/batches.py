"""`solve_many` and `survey`: many boards, on threads or on any executor."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from .._board.board import Board, checked_board
from .._board.rules import Rules, rules_or_standard
from .._dealing import checked_deal, deal
from .._solver.solving import Solution, Status, solve_batch
from .._support.arguments import Limits, checked_limits, integer
from .._support.budget import Cancellation
from .workers import cores, share_out

CELLS_A_BATCH = 8192  # solved on one release of the GIL
CELLS_A_RANGE = 1 << 16  # of seeds, sent to a worker at once


class Survey(NamedTuple):
    """How many deals got each verdict."""

    solved: int
    unsolvable: int
    unknown: int


def solve_many(
    boards: Iterable[Board], *, workers: int | None = None, time_limit: float | None = 10.0
) -> list[Solution]:
    """`solve` each board, in order, on threads: by default one a core. Each gets `time_limit`."""
    workers = cores() if workers is None else integer("workers", workers, least=1)
    limit, cancellation = checked_limits(time_limit, None), Cancellation()
    if isinstance(boards, Board):
        raise TypeError("solve_many takes several boards; use solve for one")
    batches = _batches([checked_board(board) for board in boards], workers)
    work = partial(solve_batch, limits=limit, cancellation=cancellation)
    solved: dict[int, list[Solution]] = {}
    share_out(work, batches, solved.__setitem__, workers, cancellation)
    return [solution for number in range(len(solved)) for solution in solved[number]]


def survey(
    rows: int,
    cols: int,
    kinds: int,
    deals: int,
    *,
    seed: int = 0,
    rules: Rules | None = None,
    time_limit: float | None = 10.0,
    executor: Executor | None = None,
) -> Survey:
    """Count the verdicts on the uniform deals with seeds `seed`, `seed + 1` and so on."""
    return survey_with_progress(rows, cols, kinds, deals, seed, rules, time_limit, executor, int)


def survey_with_progress(
    rows: int,
    cols: int,
    kinds: int,
    deals: int,
    seed: int,
    rules: Rules | None,
    time_limit: float | None,
    executor: Executor | None,
    on_progress: Callable[[int], object],
) -> Survey:
    (rows, cols), kinds = checked_deal(rows, cols, kinds)
    seed, deals = integer("seed", seed), integer("deals", deals, least=0)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {executor!r:.60}")
    step = max(1, min(CELLS_A_RANGE // (rows * cols), deals // 64))
    ranges = (range(s, min(s + step, seed + deals)) for s in range(seed, seed + deals, step))
    counts: Counter[str] = Counter()

    def tally(_: int, part: Counter[str]) -> None:
        counts.update(part)
        on_progress(part.total())

    cancellation = Cancellation()
    # Only threads share our memory. Other workers get Ctrl-C themselves, or finish their range.
    shared = cancellation if isinstance(executor, ThreadPoolExecutor | None) else None
    work = partial(
        _count,
        rows,
        cols,
        kinds,
        rules_or_standard(rules),
        checked_limits(time_limit, None),
        shared,
    )
    share_out(work, ranges, tally, cores() if executor is None else executor, cancellation)
    return Survey(*(counts[status] for status in Status))


def _count(
    rows: int,
    cols: int,
    kinds: int,
    rules: Rules,
    limits: Limits,
    cancellation: Cancellation | None,
    seeds: range,
) -> Counter[str]:
    if cancellation and cancellation.requested:
        return Counter()
    boards = [deal(rows, cols, kinds, seed=seed, rules=rules, solvable=False) for seed in seeds]
    return Counter(s.status.value for s in solve_batch(boards, limits, cancellation))


def _batches(boards: list[Board], workers: int) -> Iterator[list[Board]]:
    longest = max(1, len(boards) // (8 * workers))  # so that a few slow boards are shared out
    batch, cells = [], 0
    for board in boards:
        rows, cols = board.shape
        batch.append(board)
        cells += rows * cols
        if cells >= CELLS_A_BATCH or len(batch) == longest:
            yield batch
            batch, cells = [], 0
    if batch:
        yield batch
