"""`Solution` and `Status`: what `solve` returns."""

import enum
from typing import Any, NamedTuple, Self

import numpy as np

from .._board.moves import Moves


class Status(enum.StrEnum):
    """A verdict. Each member is equal to its string."""

    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return repr(self.value)


class Answer(NamedTuple):
    status: Status
    moves: Moves
    remaining: int
    reason: str


class Solution(Answer):
    """A verdict. Unless it is "solved", `moves` is the best line found and leaves `remaining`.

    It unpacks as `status, moves, remaining, reason`, and two solutions are equal if those are.
    `steps` is what the search cost, as `work_limit` counts it.
    """

    steps: int = 0  # for a pickle that was made before steps were counted

    def __new__(
        cls, status: Status, moves: Moves, remaining: int, reason: str, steps: int = 0
    ) -> Self:
        solution = tuple.__new__(cls, (status, moves, remaining, reason))
        solution.steps = steps
        return solution

    def _replace(self, /, **changes: Any) -> Self:
        steps = changes.pop("steps", self.steps)
        solution = super()._replace(**changes)
        solution.steps = steps
        return solution

    __replace__ = _replace  # for `copy.replace`

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return False  # or Python would compare the two as tuples, which arrays do not allow
        return _plain(self) == _plain(other) and np.array_equal(self.moves, other.moves)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(_plain(self))

    def __repr__(self) -> str:
        return f"{super().__repr__().removesuffix(')')}, steps={self.steps})"


def _plain(solution: Solution) -> tuple[Status, int, str]:
    return solution.status, solution.remaining, solution.reason
