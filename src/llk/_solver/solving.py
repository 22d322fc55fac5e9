"""`playout`, `solve` and `replay`."""

import enum
from typing import Any, NamedTuple

from .._board.board import Board, checked_board
from .._board.moves import Moves, as_moves
from .._support.arguments import Limits, checked_limits
from .._support.budget import Cancellation
from .._support.memory import MEMORY_CAP
from . import verdict
from .verdict import Finding


class Status(enum.StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return repr(self.value)


VERDICTS: dict[int, tuple[Status, str]] = {
    Finding.SOLVED: (Status.SOLVED, ""),
    Finding.ODD_KINDS: (Status.UNSOLVABLE, "These kinds have an odd number of tiles: {}."),
    Finding.NO_MOVE: (Status.UNSOLVABLE, "No pair can be removed."),
    Finding.TRAPPED: (Status.UNSOLVABLE, "Some tiles can never reach an equal one."),
    Finding.EXHAUSTED: (Status.UNSOLVABLE, "Every way to play leaves tiles on the board."),
    Finding.OUT_OF_TIME: (Status.UNKNOWN, "The time limit ran out."),
    Finding.OUT_OF_WORK: (Status.UNKNOWN, "The work limit ran out."),
    Finding.OUT_OF_MEMORY: (
        Status.UNKNOWN,
        f"The search reached its memory cap of {MEMORY_CAP >> 20} MiB.",
    ),
}


class Solution(NamedTuple):
    """A verdict. Unless it is "solved", `moves` is the best line found and leaves `remaining`."""

    status: Status
    moves: Moves
    remaining: int
    reason: str


def playout(board: Board) -> Moves:
    """Greedy play until the board is stuck or clear, as an int32 (n, 2, 2) array."""
    return verdict.playout(checked_board(board))


def solve(
    board: Board, *, time_limit: float | None = 10.0, work_limit: int | None = None
) -> Solution:
    """Find moves that clear the board, or prove that none do, within seconds and steps of work."""
    return solve_batch([checked_board(board)], checked_limits(time_limit, work_limit), None)[0]


def solve_batch(
    boards: list[Board], limits: Limits, cancellation: Cancellation | None
) -> list[Solution]:
    results = verdict.solve_all(boards, *limits, cancellation)
    return [as_solution(board, *result) for board, result in zip(boards, results, strict=True)]


def as_solution(board: Board, finding: int, moves: Moves, remaining: int) -> Solution:
    status, reason = VERDICTS[finding]
    if finding == Finding.ODD_KINDS:
        reason = reason.format(", ".join(repr(board._legend.label(k)) for k in board._odd_kinds()))
    return Solution(status, moves, remaining, reason)


def replay(board: Board, moves: Any) -> Board:
    """A copy of the board after the moves. An error names the first illegal one, from 0."""
    played = checked_board(board).copy()
    played._push_all(as_moves(moves, played.remaining))
    return played
