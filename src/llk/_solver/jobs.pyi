from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .._board.position import Position
from .._support.budget import Cancellation

MOST_WORKERS: int

@final
class Job:
    finding: int
    last_steps: int
    moves: NDArray[np.int32]
    def __new__(
        cls, board: Position, wants_lemmas: bool = False, workers: int = 1, switched_off: int = 0
    ) -> Self: ...
    @property
    def remaining(self) -> int: ...
    @property
    def steps(self) -> int: ...
    @property
    def overflows(self) -> int: ...
    def leave_memory(self, size: int) -> None: ...
    def lemmas(self) -> tuple[int, NDArray[np.intc]]: ...

def playout(board: Position) -> NDArray[np.int32]: ...
def run_jobs(
    jobs: list[Job],
    seconds: float,
    steps: int,
    cancellation: Cancellation | None = None,
    start_within: float = ...,
) -> int: ...
