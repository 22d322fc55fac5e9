"""`playout`, `solve` and `replay`."""

import math

from .._board.board import Board, checked_board
from .._board.inside import legend_of, odd_kinds, push_all
from .._board.moves import Moves, MovesLike, as_moves
from .._support.arguments import Limits, checked_limits
from .._support.budget import Cancellation
from .._support.cores import checked_workers
from .._support.memory import MEMORY_CAP
from . import jobs
from .jobs import MOST_WORKERS, Finding, Job, run_jobs
from .solution import Solution as Solution
from .solution import Status as Status

VERDICTS: dict[int, tuple[Status, str]] = {
    Finding.SOLVED: (Status.SOLVED, ""),
    Finding.ODD_KINDS: (Status.UNSOLVABLE, "These kinds have an odd number of tiles: {}."),
    Finding.NO_MOVE: (Status.UNSOLVABLE, "No pair can be removed."),
    Finding.TRAPPED: (Status.UNSOLVABLE, "Some tiles can never reach an equal one."),
    Finding.SEALED_OFF: (Status.UNSOLVABLE, "Walls seal off a part that cannot be cleared."),
    Finding.EXHAUSTED: (Status.UNSOLVABLE, "Every way to play leaves tiles on the board."),
    Finding.OUT_OF_TIME: (Status.UNKNOWN, "The time limit ran out."),
    Finding.OUT_OF_WORK: (Status.UNKNOWN, "The work limit ran out."),
    Finding.OUT_OF_MEMORY: (
        Status.UNKNOWN,
        f"The search reached its memory cap of {MEMORY_CAP >> 20} MiB.",
    ),
}


def playout(board: Board) -> Moves:
    """Play greedily until the board is stuck or clear. The moves are an int32 (n, 2, 2) array."""
    return jobs.playout(checked_board(board))


def solve(
    board: Board,
    *,
    time_limit: float | None = 10.0,
    work_limit: int | None = None,
    workers: int | None = 1,
) -> Solution:
    """Find moves that clear the board, or prove that none do, within seconds and steps of work.

    `workers` threads search a hard board together. None means one for each core.
    """
    seconds, steps = checked_limits(time_limit, work_limit)
    job = Job(checked_board(board), workers=min(checked_workers(workers), MOST_WORKERS))
    run_jobs([job], seconds, steps)
    return solution_of(job, board)


def solve_batch(
    boards: list[Board],
    limits: Limits,
    cancellation: Cancellation | None,
    start_within: float = math.inf,
) -> list[Solution]:
    """Solve the first board, and each later one that can be started within so many seconds."""
    queue = [Job(board) for board in boards]
    done = run_jobs(queue, *limits, cancellation, start_within)
    return list(map(solution_of, queue[:done], boards))


def solution_of(job: Job, board: Board) -> Solution:
    status, reason = VERDICTS[job.finding]
    if reason and job.finding == Finding.ODD_KINDS:
        reason = reason.format(", ".join(map(legend_of(board).name, odd_kinds(board))))
    return Solution(status, job.moves, job.remaining, reason, job.steps)


def replay(board: Board, moves: MovesLike) -> Board:
    """Return a copy of the board after the moves. An error names the first illegal one, from 0."""
    played = checked_board(board).copy()
    push_all(played, as_moves(moves, played.remaining))
    return played
