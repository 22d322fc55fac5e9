"""`playout`, `solve` and `replay`."""

import enum
from typing import Any, NamedTuple

from .._board.board import Board, checked_board
from .._board.moves import Moves, as_moves
from .._support.arguments import Limits, checked_limits
from .._support.budget import Cancellation
from .._support.memory import MEMORY_CAP
from . import verdict


class Status(enum.StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return repr(self.value)


VERDICTS = {
    "solved": (Status.SOLVED, ""),
    "odd": (Status.UNSOLVABLE, "These kinds have an odd number of tiles: {}."),
    "no move": (Status.UNSOLVABLE, "No pair can be removed."),
    "trapped": (Status.UNSOLVABLE, "Some tiles can never reach an equal one."),
    "exhausted": (Status.UNSOLVABLE, "Every way to play leaves tiles on the board."),
    "time": (Status.UNKNOWN, "The time limit ran out."),
    "work": (Status.UNKNOWN, "The work limit ran out."),
    "memory": (Status.UNKNOWN, f"The search reached its memory cap of {MEMORY_CAP >> 20} MiB."),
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
    solutions = []
    results = verdict.solve_all(boards, *limits, cancellation)
    for board, (finding, moves, remaining) in zip(boards, results, strict=True):
        status, reason = VERDICTS[finding]
        if finding == "odd":
            reason = reason.format(
                ", ".join(repr(board._legend.label(k)) for k in board._odd_kinds())
            )
        solutions.append(Solution(status, moves, remaining, reason))
    return solutions


def replay(board: Board, moves: Any) -> Board:
    """A copy of the board after the moves. An error names the first illegal one, from 0."""
    played = checked_board(board).copy()
    played._push_all(as_moves(moves, played.remaining))
    return played
