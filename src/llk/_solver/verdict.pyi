from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._board.position import Position
from .._support.budget import Cancellation

def playout(board: Position) -> NDArray[np.int32]: ...
def solve_all(
    boards: Sequence[Position], seconds: float, steps: int, cancellation: Cancellation | None = None
) -> list[tuple[str, NDArray[np.int32], int]]: ...
