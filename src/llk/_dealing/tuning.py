"""Finding a board whose win rate is in a given range.

Fresh deals are tried first, as they look the most natural. Then the nearest board has a few tiles
swapped, again and again, and a change is kept if it brings the rate nearer. The first such
climb keeps to as many touching pairs as a shuffle may have. If it fails, a second adds more.
"""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass

from .._board.board import Board
from .._solver.rating.games import RandomGames
from .._solver.rating.rates import USUAL_GAMES, wilson_interval
from .._solver.solving import Status, solve
from .._support.errors import BoardError
from .swaps import swap_count, swapped
from .targets import LEAST_GAMES_NEEDED, Range
from .touching import touching_by_chance, touching_pairs

# The work is counted in the solver's steps, so that a seed gives the same board on any machine.
USUAL_STEPS = 150_000_000
MOST_STEPS = 1_500_000_000  # a narrow range gets more, as it needs more games
STEPS_TO_SOLVE = 200_000  # for a board that no random game cleared
STEPS_A_SWAP = 500
CELLS_A_STEP = 64  # a swap also scans the board

MOST_BOARDS = 4000  # in a climb
FRESH_BOARDS = 100
FIRST_GAMES = 32  # on each board
GAMES_TO_COMPARE = 128
GAMES_TO_RECHECK = 16  # on the best board, each time that another is tried
NEAR_MISS = 0.02  # how far from the range a refused board counts as
WEIGHT_OF_TILES_LEFT = 4
TOUCHING_DEVIATIONS = 2  # standard ones, by which the first climb may pass chance


def tuned(solvable: Board, deals: Iterator[Board], target: Range, seed: int) -> Board:
    """A solvable board in the range, with the tiles and the shape that these boards all have."""
    if target == (0, 1):
        return solvable
    chance = touching_by_chance(solvable)
    board = solvable
    for most_touching in (chance + TOUCHING_DEVIATIONS * math.sqrt(chance), math.inf):
        best, is_accepted = Tuner(target, seed, most_touching).climb(board, deals)
        if is_accepted or _is_last_resort(best, target):
            return best.board
        if not best.games.played:
            break
        board = best.board
    raise _failure(best, target)


@dataclass
class Trial:
    """A board, and the games played on it so far."""

    board: Board
    games: RandomGames
    is_refused: bool = False  # the figure that `win_rate` gives by default is out of the range

    @property
    def rate(self) -> float:
        return self.games.won / max(self.games.played, 1)

    @property
    def interval(self) -> Range:
        return Range(*wilson_interval(self.games.won, self.games.played))


class Tuner:
    def __init__(self, target: Range, seed: int, most_touching: float = math.inf) -> None:
        self.target, self.games_needed = target, target.games_needed()
        self.aim = target.narrowed(self.games_needed)
        self.rng, self.most_touching = random.Random(seed), most_touching
        self.steps_left = min(USUAL_STEPS * self.games_needed // LEAST_GAMES_NEEDED, MOST_STEPS)

    def climb(self, solvable: Board, deals: Iterator[Board]) -> tuple[Trial, bool]:
        """The nearest board that it finds, and whether that is accepted."""
        best = self.trial(solvable, None)
        for number in range(MOST_BOARDS):
            if self.accepts(best):
                return best, True
            if self.steps_left <= 0 or not solvable.remaining:
                break
            board = next(deals) if number < FRESH_BOARDS else self.varied(best)
            if touching_pairs(board) > max(self.most_touching, touching_pairs(best.board)):
                continue
            trial = self.trial(board, best)
            # The best got its place partly by luck, which more games wear off.
            self.play(best.games, best.games.played + GAMES_TO_RECHECK)
            if self.prefers(trial, best):
                best = trial
        return best, False

    def play(self, games: RandomGames, count: int) -> bool:
        """Play until there are so many games in all. Says whether the steps were enough."""
        self.steps_left -= games.play_until(count, max(self.steps_left, 0))
        return games.played >= count

    def trial(self, board: Board, best: Trial | None) -> Trial:
        """Play on for as long as the board may be in range, or seems better than the best."""
        trial, count = Trial(board, RandomGames(board, self.rng.getrandbits(64))), FIRST_GAMES
        while self.play(trial.games, count) and count < LEAST_GAMES_NEEDED:
            seems_better = best is None or self.distance(trial) <= self.distance(best)
            is_worth_comparing = seems_better and count < GAMES_TO_COMPARE
            if not is_worth_comparing and not trial.interval.overlaps(self.aim):
                break
            count *= 2
        return trial

    def distance(self, trial: Trial) -> float:
        if trial.is_refused:
            return NEAR_MISS
        if trial.rate >= self.aim.low:
            return max(trial.rate - self.aim.high, 0)
        # Where wins are rare, the tiles that games leave tell more than the wins do.
        left = sum(trial.games.left) / max(trial.games.played * trial.board.remaining, 1)
        return (self.aim.low - trial.rate) * (1 + WEIGHT_OF_TILES_LEFT * left)

    def prefers(self, trial: Trial, best: Trial) -> bool:
        """Whether the trial is at least as near, and can be cleared."""
        if trial.games.played < GAMES_TO_COMPARE or self.distance(trial) > self.distance(best):
            return False
        if trial.games.won:
            return True
        solution = solve(trial.board, time_limit=None, work_limit=STEPS_TO_SOLVE)
        self.steps_left -= solution.steps
        return solution.status == Status.SOLVED

    def accepts(self, trial: Trial) -> bool:
        """Whether the true rate is in the range, and so is the usual figure of `win_rate`."""
        if self.distance(trial) > 0:
            return False
        if not self.play(trial.games, LEAST_GAMES_NEEDED) or self.distance(trial) > 0:
            return False
        usual = RandomGames(trial.board, 0)
        if not self.play(usual, USUAL_GAMES):
            return False
        trial.is_refused = not self.target.holds(usual.won / USUAL_GAMES)
        return not trial.is_refused and self._is_confirmed(trial)

    def _is_confirmed(self, trial: Trial) -> bool:
        """Play the games that the range needs, but stop once the board is plainly outside."""
        games = trial.games
        while games.played < self.games_needed and trial.interval.overlaps(self.aim):
            if not self.play(games, min(2 * games.played, self.games_needed)):
                return False
        return games.played >= self.games_needed and self.aim.holds(trial.rate)

    def varied(self, trial: Trial) -> Board:
        swaps = swap_count(trial.board, self.rng)
        self.steps_left -= swaps * (STEPS_A_SWAP + trial.board.cells.size // CELLS_A_STEP)
        left = trial.games.left if trial.rate < self.aim.low else None
        apart = 1 if self.most_touching == math.inf else 2
        return swapped(trial.board, swaps, self.rng, left, apart)


def _is_last_resort(best: Trial, target: Range) -> bool:
    """A large board gets few games, which may yet be enough for a wide range."""
    played = best.games.played
    return played > 0 and not best.is_refused and target.narrowed(played).holds(best.rate)


def _failure(best: Trial, target: Range) -> BoardError:
    failure = f"found no deal with a win rate from {target.low:g} to {target.high:g}"
    if not best.games.played:
        return BoardError(f"{failure}: the board is too large to rate")
    low, high = best.interval
    return BoardError(
        f"{failure}; the nearest was {best.rate:.3g}, with an interval of {low:.3g} to {high:.3g}"
    )
