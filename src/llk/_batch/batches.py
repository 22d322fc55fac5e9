"""`solve_many`: given boards, or a stack of grids, on threads."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._board.board import Board, checked_board
from .._board.labels import stack_of_kinds
from .._board.rules import Rules, rules_or_standard
from .._solver.jobs import Batch
from .._solver.solving import Solution, batch_of_stack, solutions_of, solve
from .._support.arguments import Limits, checked_limits
from .._support.budget import Cancellation
from .._support.cores import checked_workers
from .workers import share_out

CELLS_A_BATCH = 1 << 15  # solved on one release of the GIL
HEAD_START_SECONDS = 0.0005  # about as long as threads take to start
BATCHES_A_WORKER = 4  # into which the rest is cut, so that slow boards at the end are shared out


def solve_many(
    boards: Iterable[Board] | NDArray[np.integer[Any]],
    *,
    rules: Rules | None = None,
    workers: int | None = None,
    time_limit: float | None = 10.0,
    work_limit: int | None = None,
) -> list[Solution]:
    """`solve` each board, in order, on threads: by default one a core. Each gets both limits.

    `boards` may be an (n, rows, cols) array of integers, whose grids are played under `rules`.
    """
    given: _Boards | _Stack
    if isinstance(boards, np.ndarray) and boards.ndim > 1:
        given = _Stack(boards, rules_or_standard(rules))
    elif isinstance(boards, Board):
        raise TypeError("solve_many takes several boards; use solve for one")
    elif rules is None:
        given = _Boards(boards)
    else:
        raise TypeError("rules go with an (n, rows, cols) array, since a board has its own")
    threads = checked_workers(workers)
    if len(given) == 1:
        return [solve(given.board(0), time_limit=time_limit, work_limit=work_limit)]
    limits, cancellation = checked_limits(time_limit, work_limit), Cancellation()
    running_cells = given.running_cells()
    is_small = len(given) > 0 and running_cells[-1] <= CELLS_A_BATCH
    solutions = _solved_at_once(given, limits) if is_small else []
    parts = list(_parts(running_cells, len(solutions), threads))
    solved: dict[range, list[Solution]] = {}

    def work(part: range) -> list[Solution]:
        batch = given.batch(slice(part.start, part.stop))
        batch.run(*limits, cancellation)
        return solutions_of(batch, lambda index: given.board(part[index]))

    if parts:
        share_out(work, partial(next, iter(parts), None), solved.__setitem__, threads, cancellation)
    for part in parts:
        solutions += solved[part]
    return solutions


def _solved_at_once(given: "_Boards | _Stack", limits: Limits) -> list[Solution]:
    """Solve the first boards on this thread. If they are few and easy, no other is needed."""
    batch = given.batch(slice(None), start_within=HEAD_START_SECONDS)
    batch.run(min(limits.seconds, HEAD_START_SECONDS), limits.steps)
    solutions = solutions_of(batch, given.board)
    return solutions[:-1] if batch.is_late else solutions  # the last may have been cut short


class _Boards:
    def __init__(self, boards: Iterable[Any]) -> None:
        self._boards = list(map(checked_board, boards))

    def __len__(self) -> int:
        return len(self._boards)

    def running_cells(self) -> Sequence[int]:
        return list(accumulate(math.prod(board.shape) for board in self._boards))

    def board(self, index: int) -> Board:
        return self._boards[index]

    def batch(self, part: slice, start_within: float = math.inf) -> Batch:
        return Batch(self._boards[part], None, start_within)


class _Stack:
    def __init__(self, grids: NDArray[Any], rules: Rules) -> None:
        self._grids, self._kinds, self._rules = grids, stack_of_kinds(grids), rules

    def __len__(self) -> int:
        return len(self._grids)

    def running_cells(self) -> Sequence[int]:
        cells = math.prod(self._kinds.shape[1:])
        return range(cells, self._kinds.size + 1, cells)

    def board(self, index: int) -> Board:
        return Board(self._grids[index], self._rules)

    def batch(self, part: slice, start_within: float = math.inf) -> Batch:
        return batch_of_stack(self._kinds[part], self._rules, start_within)


def _parts(running_cells: Sequence[int], start: int, workers: int) -> Iterator[range]:
    """Cut the boards from `start` on into batches, given the running total of their cells."""
    count = len(running_cells)
    while start < count:
        share = max(1, (count - start) // (BATCHES_A_WORKER * workers))
        stop = bisect_left(running_cells, running_cells[start] + CELLS_A_BATCH, start)
        yield (part := range(start, min(stop, start + share)))
        start = part.stop
