"""`prove`. docs/proofs.md describes the format."""

from typing import Any

from .._board.board import Board, checked_board
from .._support.arguments import Limits, checked_limits
from .jobs import Job, run_jobs
from .proofs.reading import FORMAT, VERSION
from .solving import Solution, Status, solution_of
from .verdict import Finding


def prove(
    board: Board, *, time_limit: float | None = 10.0, work_limit: int | None = None
) -> dict[str, Any] | None:
    """A proof for `verify` that a board without gravity cannot be cleared.

    None if it can be, or if a limit comes first.
    """
    return solve_with_proof(board, checked_limits(time_limit, work_limit))[1]


def solve_with_proof(board: Board, limits: Limits) -> tuple[Solution, dict[str, Any] | None]:
    if checked_board(board).rules.gravity != "none":
        raise ValueError(f"proofs are for boards without gravity, not {board.rules.gravity!r}")
    run_jobs([job := Job(board, wants_lemmas=True)], *limits)
    solution = solution_of(job, board)
    if solution.status != Status.UNSOLVABLE:
        return solution, None
    learnt, conditions = job.lemmas()
    count = 0 if job.finding == Finding.ODD_KINDS else learnt + 1
    lemmas: list[dict[str, Any]] = [{"paired": [], "apart": []} for _ in range(count)]
    pairs = (conditions[:, 2:].reshape(-1, 2, 2) - 1).tolist()  # without the ring
    for (number, is_paired), pair in zip(conditions[:, :2].tolist(), pairs, strict=True):
        lemmas[number]["paired" if is_paired else "apart"].append(pair)
    return solution, {"format": FORMAT, "version": VERSION, "lemmas": lemmas}
