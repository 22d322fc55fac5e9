"""Hints, which follow one line of play for as long as the player does."""

from .._board.board import Board
from .._board.inside import progress_of
from .._board.moves import CellPair
from .._solver.solving import Solution, Status


class Plan:
    """A solution, and how far it has been followed on `board`, which must be a snapshot."""

    def __init__(self, board: Board, solution: Solution) -> None:
        self._board, self._solution = board, solution

    def hint(self) -> CellPair | None:
        return hint_from(self._solution, self._board, progress_of(self._board)[0])

    def holds_for(self, board: Board) -> bool:
        """Whether it is decided, and the board is where it was or one hint further on."""
        if self._solution.status == Status.UNKNOWN:
            return False
        if board.remaining < self._board.remaining and (move := self.hint()):
            self._board.push(*move)
        return board == self._board


def hint_from(solution: Solution, board: Board, played: int = 0) -> CellPair | None:
    """Return the solution's next move or, if it has none, any move of the board."""
    if played >= len(solution.moves):
        return board.find_move()
    a, b = solution.moves[played].tolist()
    return tuple(a), tuple(b)
