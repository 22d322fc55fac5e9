"""A range of win rates, and the games that it takes to show that a board is in it.

A sample is trusted if it lies three standard errors inside both ends. The narrower the range, the
more games it takes for those margins to leave room between them.
"""

import math
import numbers
from typing import Any, NamedTuple

import numpy as np

from .._solver.rating.rates import USUAL_GAMES

STANDARD_ERRORS = 3
MARGINS_SHARE = 0.7  # the most of a range that its two margins may take
LEAST_GAMES_NEEDED, MOST_GAMES_NEEDED = 4096, 200_000  # which allows any range 0.01 wide


class Range(NamedTuple):
    low: float
    high: float

    def holds(self, rate: float) -> bool:
        return self.low <= rate <= self.high

    def overlaps(self, other: "Range") -> bool:
        return self.low <= other.high and other.low <= self.high

    def narrowed(self, games: int) -> "Range":
        """What so many games must show for the true rate to be in this range. It may be empty."""
        low_margin, high_margin = (_margin_of_one_game(end) / math.sqrt(games) for end in self)
        return Range(self.low + low_margin, self.high - high_margin)

    def games_needed(self) -> int:
        margins = _margin_of_one_game(self.low) + _margin_of_one_game(self.high)
        root = margins / (MARGINS_SHARE * (self.high - self.low))
        return max(math.ceil(root * root), LEAST_GAMES_NEEDED)


def _margin_of_one_game(rate: float) -> float:
    return STANDARD_ERRORS * math.sqrt(rate * (1 - rate))


def checked_range(win_rate: Any) -> Range:
    is_pair = isinstance(win_rate, tuple | list | np.ndarray) and len(win_rate) == 2
    if not is_pair or not all(isinstance(end, numbers.Real) for end in win_rate):
        raise TypeError(f"win_rate must be two numbers, (low, high), not {win_rate!r:.60}")
    if not 0 <= win_rate[0] <= win_rate[1] <= 1:
        raise ValueError(f"win_rate must have 0 <= low <= high <= 1, not {win_rate!r:.60}")
    target = Range(*map(float, win_rate))
    # The figure that `win_rate` gives by default must be in the range too, and it moves in steps.
    is_within_a_step = round(target.high - target.low, 9) < 1 / USUAL_GAMES
    if is_within_a_step or target.games_needed() > MOST_GAMES_NEEDED:
        raise ValueError(
            f"win_rate from {target.low:g} to {target.high:g} is too narrow for random games to "
            "confirm: make it 0.01 wide, or at least 0.001 if it ends at 0 or 1"
        )
    return target
