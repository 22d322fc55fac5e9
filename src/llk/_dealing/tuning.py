"""Finding a board whose win rate is in a given range.

Fresh deals are tried first, as they look the most natural. Then the nearest board has a few tiles
swapped, again and again, and a change is kept if it brings the rate nearer.
"""

import math
import numbers
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from .._board.board import Board
from .._board.inside import from_faces, legend_of
from .._board.legend import EMPTY, WALL
from .._solver.rating.games import RandomGames
from .._solver.rating.rates import USUAL_GAMES, wilson_interval
from .._solver.solving import Status, solve_counting
from .._support.errors import BoardError

STEPS_IN_ALL = 150_000_000
STEPS_TO_SOLVE = 200_000  # for a board that no random game cleared
STEPS_A_SWAP = 500
MOST_SWAPS = 256  # between one board and the next
MOST_BOARDS = 4000
FRESH_BOARDS = 100
NEAR_MISS = 0.02
FEWEST_GAMES, GAMES_TO_COMPARE, GAMES_TO_ACCEPT = 32, 128, 4096


class Range(NamedTuple):
    low: float
    high: float


def checked_range(win_rate: Any) -> Range:
    is_pair = isinstance(win_rate, tuple | list | np.ndarray) and len(win_rate) == 2
    if not is_pair or not all(isinstance(end, numbers.Real) for end in win_rate):
        raise TypeError(f"win_rate must be two numbers, (low, high), not {win_rate!r:.60}")
    if not 0 <= win_rate[0] <= win_rate[1] <= 1:
        raise ValueError(f"win_rate must have 0 <= low <= high <= 1, not {win_rate!r:.60}")
    return Range(*map(float, win_rate))


def tuned(solvable: Board, deals: Iterator[Board], target: Range, seed: int) -> Board:
    """A solvable board in the range, with the tiles and the shape that these boards all have."""
    if target == (0, 1):
        return solvable
    tuner = _Tuner(target, seed)
    best = tuner.trial(solvable, None)
    for number in range(MOST_BOARDS):
        if tuner.accepts(best):
            return best.board
        if tuner.steps_left <= 0 or not solvable.remaining:
            break
        board = next(deals) if number < FRESH_BOARDS else tuner.varied(best)
        trial = tuner.trial(board, best)
        # The best got its place partly by luck, which more games wear off.
        tuner.play(best.games, best.games.played + FEWEST_GAMES // 2)
        if tuner.prefers(trial, best):
            best = trial
    return _last_resort(best, target)


class _Trial(NamedTuple):
    board: Board
    games: RandomGames

    @property
    def rate(self) -> float:
        return self.games.won / max(self.games.played, 1)


class _Tuner:
    def __init__(self, target: Range, seed: int) -> None:
        self.target, self.aim = target, _narrowed(target)
        self.rng = random.Random(seed)
        self.steps_left = STEPS_IN_ALL
        self.refused: Board | None = None  # in range, but not by the figure of `win_rate`

    def play(self, games: RandomGames, count: int) -> None:
        self.steps_left -= games.play_until(count, max(self.steps_left, 0))

    def trial(self, board: Board, best: _Trial | None) -> _Trial:
        """Plays on for as long as the board may be in range, or seems better than the best."""
        trial, count = _Trial(board, RandomGames(board, self.rng.getrandbits(64))), FEWEST_GAMES
        while True:
            self.play(trial.games, count)
            if trial.games.played < count or count == GAMES_TO_ACCEPT:
                return trial
            low, high = wilson_interval(trial.games.won, count)
            may_fit = low <= self.aim.high and self.aim.low <= high
            if count < GAMES_TO_COMPARE:
                may_fit = best is None or self.distance(trial) <= self.distance(best) or may_fit
            if not may_fit:
                return trial
            count *= 2

    def distance(self, trial: _Trial) -> float:
        if trial.board is self.refused:
            return NEAR_MISS
        if trial.rate >= self.aim.low:
            return max(trial.rate - self.aim.high, 0)
        # Where wins are rare, the tiles that games leave tell more than the wins do.
        left = sum(trial.games.left) / max(trial.games.played * trial.board.remaining, 1)
        return (self.aim.low - trial.rate) * (1 + 4 * left)

    def prefers(self, trial: _Trial, best: _Trial) -> bool:
        """Whether the trial is at least as near, and can be cleared."""
        if trial.games.played < GAMES_TO_COMPARE or self.distance(trial) > self.distance(best):
            return False
        if trial.games.won:
            return True
        solution, steps = solve_counting(trial.board, STEPS_TO_SOLVE)
        self.steps_left -= steps
        return solution.status == Status.SOLVED

    def accepts(self, trial: _Trial) -> bool:
        """The figure that `win_rate` gives by default must be in the range too."""
        if self.distance(trial):
            return False
        self.play(trial.games, GAMES_TO_ACCEPT)
        if trial.games.played < GAMES_TO_ACCEPT or self.distance(trial):
            return False
        usual = RandomGames(trial.board, 0)
        self.play(usual, USUAL_GAMES)
        self.refused = trial.board
        rate = usual.won / USUAL_GAMES
        return usual.played == USUAL_GAMES and self.target.low <= rate <= self.target.high

    def varied(self, trial: _Trial) -> Board:
        """After some swaps. How many is drawn too, so that both small and large steps are tried."""
        board, rng, left = trial.board, self.rng, trial.games.left
        grid = board.cells.copy()
        cells, width = grid.reshape(-1), grid.shape[1]
        tiles = np.flatnonzero((cells != EMPTY) & (cells != WALL))
        for _ in range(1 << rng.randrange(min(len(tiles) // 16 + 1, MOST_SWAPS).bit_length())):
            a, b = (tiles[rng.randrange(len(tiles))] for _ in range(2))
            if trial.rate < self.aim.low and any(left):
                # Take a kind that games leave, and bring two of its tiles together.
                twins = np.flatnonzero(cells == rng.choices(range(len(left)), left)[0])
                a, twin = twins[rng.sample(range(len(twins)), 2)]
                around = (twin - width, twin - 1, twin + 1, twin + width)
                b = rng.choice([cell for cell in around if EMPTY < cells[cell] < WALL] or [b])
            cells[a], cells[b] = cells[b], cells[a]
            self.steps_left -= STEPS_A_SWAP + cells.size // 64
        return from_faces(grid[1:-1, 1:-1].copy(), legend_of(board), board.rules)


def _narrowed(target: Range) -> Range:
    """What a sample must show for the true rate to be in the range, if that is wide enough."""

    def error(rate: float) -> float:
        return math.sqrt(rate * (1 - rate) / GAMES_TO_ACCEPT)

    low, high = target.low + 3 * error(target.low), target.high - 3 * error(target.high)
    middle = (target.low + target.high) / 2
    return Range(min(low, middle - error(middle)), max(high, middle + error(middle)))


def _last_resort(best: _Trial, target: Range) -> Board:
    """A large board gets few games, which may yet be enough for a wide range."""
    failure = f"found no deal with a win rate from {target.low:g} to {target.high:g}"
    if not best.games.played:
        raise BoardError(f"{failure}: the board is too large to rate")
    low, high = wilson_interval(best.games.won, best.games.played)
    if target.low <= low and high <= target.high:
        return best.board
    raise BoardError(
        f"{failure}; the nearest was {best.rate:.3g}, with an interval of {low:.3g} to {high:.3g}"
    )
