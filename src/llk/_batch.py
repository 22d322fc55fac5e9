"""`solve_many` and `survey`: many boards, on threads or on any executor."""

import os
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from ._arguments import integer, seconds
from ._board import Board, checked_board
from ._budget import Cancellation
from ._dealing import checked_deal, deal
from ._rules import Rules, rules_or_standard
from ._solver import Solution, Status, solve_batch

Piece = TypeVar("Piece")
Result = TypeVar("Result")

CELLS_A_BATCH = 8192  # solved on one release of the GIL
CELLS_A_RANGE = 1 << 16  # of seeds, sent to a worker at once
PIECES_IN_FLIGHT = 1024


class Survey(NamedTuple):
    """How many deals got each verdict."""

    solved: int
    unsolvable: int
    unknown: int


Survey.__module__ = "llk"


def solve_many(
    boards: Iterable[Board], *, workers: int | None = None, time_limit: float | None = 10.0
) -> list[Solution]:
    """`solve` each board, in order, on threads: by default one a core. Each gets `time_limit`."""
    workers = _cores() if workers is None else integer("workers", workers, least=1)
    limit, cancellation = seconds(time_limit), Cancellation()
    if isinstance(boards, Board):
        raise TypeError("solve_many takes several boards; use solve for one")
    batches = _batches([checked_board(board) for board in boards], workers)
    work = partial(solve_batch, time_limit=limit, cancellation=cancellation)
    with ThreadPoolExecutor(workers) as pool:
        solved = dict(_as_finished(pool, work, batches, cancellation))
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
    cancellation = Cancellation()
    with ExitStack() as stack:
        if executor is None:
            executor = stack.enter_context(ThreadPoolExecutor(_cores()))
        # Only threads share our memory. Other workers get Ctrl-C themselves, or finish their range.
        shared = cancellation if isinstance(executor, ThreadPoolExecutor) else None
        work = partial(
            _count, rows, cols, kinds, rules_or_standard(rules), seconds(time_limit), shared
        )
        finished = _as_finished(executor, work, ranges, cancellation)
        stack.callback(finished.close)
        for _, part in finished:
            counts += part
            on_progress(part.total())
    return Survey(*(counts[status] for status in Status))


def _count(
    rows: int,
    cols: int,
    kinds: int,
    rules: Rules,
    time_limit: float,
    cancellation: Cancellation | None,
    seeds: range,
) -> Counter[str]:
    boards = [deal(rows, cols, kinds, seed=seed, rules=rules, solvable=False) for seed in seeds]
    return Counter(s.status.value for s in solve_batch(boards, time_limit, cancellation))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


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


def _as_finished(
    executor: Executor,
    work: Callable[[Piece], Result],
    pieces: Iterable[Piece],
    cancellation: Cancellation,
) -> Generator[tuple[int, Result], None, None]:
    """Each piece's number and result. Leaving early, as on Ctrl-C, stops the rest."""
    numbered = enumerate(pieces)
    running: dict[Future[Result], int] = {}
    try:
        while True:
            for number, piece in islice(numbered, PIECES_IN_FLIGHT - len(running)):
                running[executor.submit(work, piece)] = number
            if not running:
                return
            # Waking by the clock spares the workers the GIL, and lets Windows deliver Ctrl-C.
            for future in wait(running, timeout=0.03).done:
                yield running.pop(future), future.result()
    finally:
        cancellation.request()
        for future in running:
            future.cancel()
