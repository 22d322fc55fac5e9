"""The first state of a game, from the arguments of `Game`."""

from collections.abc import Iterable

import numpy as np

from .._board.board import Board, checked_board
from .._board.inside import snapshot
from .._board.rules import Rules, rules_or_standard
from .._support.arguments import integer, seed_or_random
from .levels import check_campaign, check_level
from .packing import NO_PACK, Pack
from .packs import checked_levels
from .state import Transition, at_level, on_board


def begin(
    level: int = 1,
    seed: int | None = None,
    *,
    board: Board | None = None,
    levels: Iterable[Board] | None = None,
    rules: Rules | None = None,
    reshuffle: bool = True,
) -> Transition:
    """Check the arguments, and deal. The events tell what became of a first board with no move."""
    _refuse_misplaced_boards(level)
    if len([choice for choice in (board, levels, rules) if choice is not None]) > 1:
        raise ValueError("give only one of board, levels and rules: a board has its own rules")
    if not isinstance(reshuffle, bool | np.bool_):
        raise TypeError(f"reshuffle must be True or False, not {reshuffle!r:.60}")
    level = integer("level", level)
    seed = seed_or_random(seed)
    pack = NO_PACK if levels is None else Pack(map(snapshot, checked_levels(levels)))
    check_level(level, pack)

    if board is not None:
        return on_board(checked_board(board), seed, bool(reshuffle))
    if rules is not None:
        check_campaign(rules_or_standard(rules), level)
    return at_level(level, seed, bool(reshuffle), pack, rules_or_standard(rules))


def _refuse_misplaced_boards(level: object) -> None:
    if isinstance(level, Board):
        raise TypeError("the first argument is a level's number; for a board, use Game(board=...)")
    if isinstance(level, list | tuple) and level and isinstance(level[0], Board):
        raise TypeError("the first argument is a level's number; for boards, use Game(levels=...)")
