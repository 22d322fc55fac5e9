"""The tuner's swaps, and its rule for accepting a board."""

import itertools

import numpy as np
import pytest

import llk
from llk._dealing import swaps, touching, tuning
from llk._dealing.targets import Range, checked_range

import oracle

MASK = [[1] * 8, [1, -1, 1, 0, 0, 1, -1, 1], *[[1] * 8] * 4]


def touching_pairs(board, kind):
    cells = board.to_array() == kind
    return np.sum(cells[1:] & cells[:-1]) + np.sum(cells[:, 1:] & cells[:, :-1])


@pytest.mark.parametrize("left", [None, [0] * 256, [0, 5, 1]])
def test_swaps_move_tiles_and_nothing_else(rng, left):
    board = llk.deal(6, 8, 11, seed=1, mask=MASK, rules=llk.Rules(1, gravity="up"))
    before, changed = board.to_array(), []
    for _ in range(200):
        after = swaps.swapped(board, 3, rng, left)
        assert after.rules == board.rules and np.array_equal(np.sign(after), MASK)
        assert sorted(np.ravel(after)) == sorted(before.flat)
        changed.append(np.count_nonzero(after.to_array() != before))
    assert max(changed) == 6 and np.array_equal(board, before)


def test_an_easing_swap_brings_together_a_kind_that_games_leave(rng):
    board = llk.Board(np.arange(36).reshape(6, 6) % 9 + 1)
    assert not touching_pairs(board, 7)
    for _ in range(100):
        assert touching_pairs(swaps.swapped(board, 1, rng, [0] * 7 + [3]), 7)


def test_an_easing_swap_may_keep_the_tiles_apart(rng):
    grid = np.ones((6, 6), int)
    grid[0, 0] = grid[5, 5] = 2
    board = llk.Board(grid)
    left = [0] * board.cells[1, 1] + [1]
    for _ in range(20):
        a, b = np.argwhere(swaps.swapped(board, 1, rng, left, apart=2).to_array() == 2)
        assert abs(a - b).sum() == 2


def test_a_deal_to_order_has_few_touching_pairs():
    board = llk.deal(6, 12, 18, seed=1, rules=llk.Rules(gravity="left"), win_rate=(0.7, 1))
    assert touching.touching_pairs(board) <= 9


def test_a_range_that_needs_many_touching_pairs_is_still_dealt():
    rules = llk.Rules(0, outside=False)
    board = llk.deal(1, 24, 6, seed=1, rules=rules, win_rate=(0.99, 1))
    assert llk.win_rate(board) >= 0.99


def test_chance_is_the_mean_over_all_shuffles():
    counts = []
    for a, b, c, d, e, f in set(itertools.permutations([1, 1, 2, 2, 2, 3])):
        board = llk.Board([[a, b, -1, -1], [c, d, e, 0], [0, 0, f, 0]])
        counts.append(sum(touching_pairs(board, kind) for kind in (1, 2, 3)))
        assert touching.touching_pairs(board) == counts[-1]
    assert touching.touching_by_chance(board) == pytest.approx(np.mean(counts))


def test_both_small_and_large_changes_are_tried(rng):
    board = llk.deal(8, 18, 36, seed=1)
    assert {swaps.swap_count(board, rng) for _ in range(100)} == {1, 2, 4, 8}


@pytest.mark.parametrize(("rate", "is_eased"), [(0.1, True), (0.9, False)])
def test_only_a_board_that_is_too_hard_is_eased(rate, is_eased):
    board = llk.Board(np.arange(36).reshape(6, 6) % 9 + 1)
    games = Coin(rate, left=[0] * 7 + [3])
    games.play_until(100, 100)
    tuner, trial = tuning.Tuner(Range(0.4, 0.6), 0), tuning.Trial(board, games)
    eased = sum(touching_pairs(tuner.varied(trial), 7) > 0 for _ in range(100))
    assert (eased > 90) == is_eased


class Coin:
    """Stands in for a board's random games, with a true rate that is known."""

    def __init__(self, rate, seed=0, left=()):
        self.rate, self.rng, self.left = rate, np.random.default_rng(seed), list(left)
        self.played = self.won = 0

    def play_until(self, games, steps):
        more = min(max(games - self.played, 0), steps)
        self.won, self.played = self.won + self.rng.binomial(more, self.rate), self.played + more
        return more


def share_accepted(monkeypatch, target, rate, usual_figure):
    """Of many boards with this true rate, to which `win_rate` gives that figure by default."""

    class UsualGames:
        played, won = 1000, round(1000 * usual_figure)

        def play_until(self, games, steps):
            return 0

    monkeypatch.setattr(tuning, "RandomGames", lambda board, seed: UsualGames())
    board, accepted = llk.Board([[1, 1]]), 0
    for seed in range(1000):
        games = Coin(rate, seed)
        games.play_until(4096, 4096)
        accepted += tuning.Tuner(checked_range(target), 0).accepts(tuning.Trial(board, games))
    return accepted / 1000


@pytest.mark.parametrize("target", [(0.4, 0.6), (0.3, 0.32), (0.5, 0.51), (0.01, 0.02)])
def test_a_board_is_accepted_by_its_true_rate(monkeypatch, target):
    low, high = target
    middle = (low + high) / 2
    assert share_accepted(monkeypatch, target, middle, middle) > 0.1
    for outside in (low - 1e-4, high + 1e-4):
        assert share_accepted(monkeypatch, target, outside, middle) < 0.006


def test_the_usual_figure_must_be_in_the_range_too(monkeypatch):
    assert share_accepted(monkeypatch, (0.4, 0.6), 0.5, usual_figure=0.601) == 0


@pytest.mark.parametrize(
    ("won", "is_refused", "is_taken"), [(80, False, True), (62, False, False), (80, True, False)]
)
def test_few_games_need_the_same_margin(won, is_refused, is_taken):
    games = Coin(0)
    games.played, games.won = 100, won
    trial = tuning.Trial(llk.Board([[1, 1]]), games, is_refused)
    assert tuning._is_last_resort(trial, Range(0.5, 1)) == is_taken


def test_a_board_that_no_game_won_is_preferred_only_if_it_can_be_cleared():
    tuner = tuning.Tuner(Range(0, 0.1), 0)
    best = tuner.trial(llk.Board([[1, 1], [2, 2]]), None)
    for grid in ([[1, 2], [2, 1]], [[1, 2], [1, 2]]):
        games = Coin(0)
        games.play_until(200, 200)
        trial = tuning.Trial(llk.Board(grid), games)
        assert tuner.prefers(trial, best) == oracle.can_be_cleared(grid, llk.Rules())


def test_every_range_that_the_error_suggests_is_allowed():
    ranges = [(low / 100, (low + 1) / 100) for low in range(100)]
    for target in map(checked_range, itertools.chain(ranges, [(0, 0.001), (0.999, 1)])):
        aim = target.narrowed(target.games_needed())
        assert target.low <= aim.low < aim.high <= target.high


def test_a_narrow_range_holds_the_true_rate():
    board = llk.deal(4, 6, 8, seed=1, rules=llk.Rules(1), win_rate=(0.30, 0.32))
    assert 0.30 <= llk.win_rate(board, games=200_000, seed=1) <= 0.32
