from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ._budget import Cancellation
from ._position import Position

def playout(board: Position) -> NDArray[np.int32]: ...
def solve_all(
    boards: Sequence[Position], seconds: float, cancellation: Cancellation | None = None
) -> list[tuple[str, NDArray[np.int32], int]]: ...
