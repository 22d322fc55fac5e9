"""A game between two calls, and the way back to it from the middle of the next."""

from .._board.board import Board
from .._board.inside import progress_of
from .._board.moves import PlayedSoFar
from .._support.errors import BoardError
from .state import State
from .timeline import Timeline


class Checkpoint:
    """A state, and how far its boards had been played. They are all of it that can change.

    One call takes back at most one move, on this board or on the one before the last shuffle.
    """

    __slots__ = ("_earlier_progress", "_progress", "state")

    def __init__(self, state: State) -> None:
        stage, earlier, _ = state.timeline
        self.state = state
        self._progress = progress_of(stage.board)
        self._earlier_progress = earlier and progress_of(earlier[0].board)

    def checked_state(self) -> State:
        """Return the state, unless a move has gone round the game."""
        if progress_of(self.state.board) != self._progress:
            raise BoardError(
                "game.board was changed by its own push or pop: take that back, "
                "and play through the game or on game.board.copy()"
            )
        return self.state

    def rewound_copy(self) -> State:
        """Return the state on boards of its own, while a call is playing on these."""
        timeline = self.state.timeline.with_copied_boards()
        self.rewind(timeline)
        return self.state._replace(timeline=timeline)

    def rewind(self, timeline: Timeline) -> None:
        """Put its boards back. It is the state's own timeline, or a copy of that."""
        _rewind_board(timeline.board, self._progress)
        if timeline.earlier and self._earlier_progress:
            _rewind_board(timeline.earlier[0].board, self._earlier_progress)


def _rewind_board(board: Board, progress: PlayedSoFar) -> None:
    played, last = progress
    now, _ = progress_of(board)
    for _ in range(now - played):
        board.pop()
    if last and now < played:
        board.push(*last)
