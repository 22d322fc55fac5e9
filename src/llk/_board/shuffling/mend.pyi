import numpy as np
from numpy.typing import NDArray

from ..position import Position

def shuffle(kinds: NDArray[np.uint8], seed: int) -> None: ...
def mend_into(
    target: Position, shuffled: Position, seed: int, line: NDArray[np.int32] | None = None
) -> None: ...
