"""`playout`, `solve` and `replay`."""

import math
from collections.abc import Callable

import numpy as np

from .._board.board import Board, checked_board
from .._board.inside import legend_of, odd_kinds, push_all
from .._board.legend import Kinds
from .._board.moves import Moves, MovesLike, as_moves
from .._board.rules import Rules
from .._support.arguments import NO_WORK_LIMIT, SEED_MASK, checked_limits, integer
from .._support.budget import Cancellation
from .._support.cores import checked_workers
from .._support.memory import MEMORY_CAP
from . import jobs
from .jobs import MOST_WORKERS, Batch, Finding, Job
from .rating.games import RandomGames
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


def playout(board: Board, *, seed: int | None = None) -> Moves:
    """Play until the board is stuck or clear. The moves are an int32 (n, 2, 2) array.

    Play is greedy. With a seed it is random: the first game that `win_rate` plays with that seed.
    """
    if seed is None:
        return jobs.playout(checked_board(board))
    return RandomGames(checked_board(board), integer("seed", seed) & SEED_MASK).next_moves()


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
    job.run(seconds, steps)
    return solution_of(job, board)


def solve_until_cancelled(
    board: Board, seconds: float, cancellation: Cancellation | None
) -> Solution:
    """This is `solve` for a thread that Ctrl-C does not reach."""
    job = Job(board)
    job.run(seconds, NO_WORK_LIMIT, cancellation)
    return solution_of(job, board)


def solution_of(job: Job, board: Board) -> Solution:
    status, reason = VERDICTS[job.finding]
    if reason and job.finding == Finding.ODD_KINDS:
        reason = _naming_odd_kinds(board)
    return Solution(status, job.moves, job.remaining, reason, job.steps)


def batch_of_stack(stack: Kinds, rules: Rules, start_within: float = math.inf) -> Batch:
    return Batch([Board(np.ones(stack.shape[1:], np.uint8), rules)], stack, start_within)


def solutions_of(batch: Batch, board_at: Callable[[int], Board]) -> list[Solution]:
    """Only a reason that names labels needs its board."""
    solutions, findings, index = batch.solutions(VERDICTS), batch.findings, -1
    while (index := findings.find(Finding.ODD_KINDS, index + 1)) >= 0:
        solutions[index] = solutions[index]._replace(reason=_naming_odd_kinds(board_at(index)))
    return solutions


def _naming_odd_kinds(board: Board) -> str:
    _, reason = VERDICTS[Finding.ODD_KINDS]
    return reason.format(", ".join(map(legend_of(board).name, odd_kinds(board))))


def replay(board: Board, moves: MovesLike) -> Board:
    """Return a copy of the board after the moves. An error names the first illegal one, from 0."""
    played = checked_board(board).copy()
    push_all(played, as_moves(moves, played.remaining))
    return played
