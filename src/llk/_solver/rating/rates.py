"""`win_rate`, and how far a counted share can be trusted."""

import math

from ..._board.board import Board, checked_board
from ..._support.arguments import NO_WORK_LIMIT, SEED_MASK, integer
from .games import RandomGames

USUAL_GAMES = 1000
MOST_GAMES = 2**63 - 1
Z_95 = 1.959964


def win_rate(board: Board, *, games: int = USUAL_GAMES, seed: int = 0) -> float:
    """The share of games cleared by a player who takes each move uniformly from `moves()`."""
    if integer("games", games, least=1) > MOST_GAMES:
        raise ValueError(f"games must be at most {MOST_GAMES}")
    run = RandomGames(checked_board(board), integer("seed", seed) & SEED_MASK)
    run.play_until(games, NO_WORK_LIMIT)
    return run.won / run.played


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """At 95%. Unlike the usual plus-or-minus, it stays honest at shares near 0 and 1."""
    square = Z_95 * Z_95  # not a power, which platforms may round differently
    centre = count + square / 2
    spread = Z_95 * math.sqrt(count * (total - count) / total + square / 4)
    low, high = ((centre + sign * spread) / (total + square) for sign in (-1, 1))
    return low if count else 0.0, high if count < total else 1.0
