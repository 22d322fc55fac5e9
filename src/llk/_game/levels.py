"""The campaign's levels."""

from collections.abc import Sequence

import numpy as np

from .._board.board import Board
from .._board.rules import Rules
from .._support.errors import BoardError

LEVELS = (  # rows, columns and kinds
    (6, 8, 12), (6, 6, 15), (3, 6, 9), (5, 10, 17), (8, 6, 14), (6, 10, 16), (6, 8, 18),
    (8, 8, 20), (8, 6, 22), (8, 10, 24), (6, 9, 26), (7, 10, 28), (8, 12, 29),
)  # fmt: skip


def check_level(level: int, pack: Sequence[Board] = ()) -> None:
    """Refuse a level that the pack lacks or, with no pack, the campaign."""
    whose, last = ("the pack", len(pack)) if pack else ("the campaign", len(LEVELS))
    if not 1 <= level <= last:
        raise BoardError(f"there is no level {level}: {whose} has 1 to {last}")


def check_campaign(rules: Rules, first_level: int) -> None:
    """Refuse a gravity map that misfits a later level, where it would stop the game for good."""
    for level in range(first_level, len(LEVELS) + 1):
        rows, cols, _ = LEVELS[level - 1]
        try:
            Board(np.zeros((rows, cols), int), rules)
        except BoardError as error:
            raise BoardError(f"level {level} of the campaign: {error}") from None
