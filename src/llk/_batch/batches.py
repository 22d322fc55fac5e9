"""`solve_many`: given boards, on threads."""

from collections.abc import Iterable, Iterator
from functools import partial

from .._board.board import Board, checked_board
from .._solver.solving import Solution, solve_batch
from .._support.arguments import checked_limits
from .._support.budget import Cancellation
from .._support.cores import checked_workers
from .workers import share_out

CELLS_A_BATCH = 8192  # solved on one release of the GIL


def solve_many(
    boards: Iterable[Board],
    *,
    workers: int | None = None,
    time_limit: float | None = 10.0,
    work_limit: int | None = None,
) -> list[Solution]:
    """`solve` each board, in order, on threads: by default one a core. Each gets both limits."""
    workers = checked_workers(workers)
    limits, cancellation = checked_limits(time_limit, work_limit), Cancellation()
    if isinstance(boards, Board):
        raise TypeError("solve_many takes several boards; use solve for one")
    checked = [checked_board(board) for board in boards]
    solved: dict[range, list[Solution]] = {}

    def work(batch: range) -> list[Solution]:
        return solve_batch(checked[batch.start : batch.stop], limits, cancellation)

    batches = list(_batches(checked, workers))
    share_out(work, partial(next, iter(batches), None), solved.__setitem__, workers, cancellation)
    return [solution for batch in batches for solution in solved[batch]]


def _batches(boards: list[Board], workers: int) -> Iterator[range]:
    longest = max(1, len(boards) // (8 * workers))  # so that a few slow boards are shared out
    start = cells = 0
    for stop, board in enumerate(boards, 1):
        rows, cols = board.shape
        cells += rows * cols
        if cells >= CELLS_A_BATCH or stop in (start + longest, len(boards)):
            yield range(start, stop)
            start, cells = stop, 0
