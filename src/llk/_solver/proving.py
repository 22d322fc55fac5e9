"""`prove`. docs/proofs.md describes the format."""

from typing import Any

from .._board.board import Board, checked_board
from .._support.arguments import Limits, checked_limits
from . import verdict
from .solving import Solution, Status, as_solution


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
    result, learnt, conditions = verdict.solve_recording(board, *limits)
    solution = as_solution(board, *result)
    if solution.status != Status.UNSOLVABLE:
        return solution, None
    count = 0 if result[0] == verdict.Finding.ODD_KINDS else learnt + 1
    lemmas: list[dict[str, Any]] = [{"paired": [], "apart": []} for _ in range(count)]
    pairs = (conditions[:, 2:].reshape(-1, 2, 2) - 1).tolist()  # without the ring
    for (number, is_paired), pair in zip(conditions[:, :2].tolist(), pairs, strict=True):
        lemmas[number]["paired" if is_paired else "apart"].append(pair)
    return solution, {"format": "llk-proof", "version": 1, "lemmas": lemmas}
