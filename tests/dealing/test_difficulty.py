"""Fair deals, and deals to a win rate."""

import itertools
import runpy
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import llk
from llk._dealing import tuning

import oracle


@pytest.mark.parametrize("gravity", ["none", "down"])
def test_every_solvable_deal_is_as_likely_as_any_other(gravity):
    rules = llk.Rules(1, False, gravity)
    rows = set(itertools.permutations([1, 1, 2, 2, 3, 3]))
    solvable = {row for row in rows if oracle.can_be_cleared([row[:3], row[3:]], rules)}
    assert len(solvable) < len(rows)
    deals = (llk.deal(2, 3, 3, seed=seed, rules=rules) for seed in range(50 * len(solvable)))
    counts = Counter(tuple(board.to_array().flat) for board in deals)
    assert set(counts) == solvable
    assert sum((count - 50) ** 2 / 50 for count in counts.values()) < 1.7 * len(solvable)


def test_deals_are_no_easier_than_the_uniform_ones_that_can_be_cleared():
    uniform = [llk.deal(10, 20, 50, seed=seed, solvable=False) for seed in range(1000, 1400)]
    fair = [board for board in uniform if llk.solve(board, work_limit=10**6).status == "solved"]
    dealt = [llk.deal(10, 20, 50, seed=seed) for seed in range(150)]
    rates = [np.mean([llk.win_rate(board, games=20) for board in group]) for group in (fair, dealt)]
    assert abs(rates[0] - rates[1]) < 0.06  # mended deals are 0.35 easier
    assert len({board.to_array().tobytes() for board in dealt}) == len(dealt)


def test_where_no_uniform_deal_can_be_cleared_one_is_mended():
    board = llk.deal(8, 18, 36, seed=1, rules=llk.Rules(0))
    assert llk.solve(board).status == "solved"


@pytest.mark.parametrize(
    ("rules", "low", "high"),
    [
        (llk.Rules(), 0.05, 0.15),
        (llk.Rules(), 0.999, 1),
        (llk.Rules(1, False), 0.8, 0.9),
        (llk.Rules(gravity="left"), 0.4, 0.5),
        (llk.Rules(2, False, "down"), 0, 0.002),
    ],
)
def test_deals_to_a_win_rate(rules, low, high):
    mask = np.ones((6, 9), int)
    mask[0, 0], mask[3, 4] = 0, -1
    board = llk.deal(6, 9, 13, seed=1, rules=rules, mask=mask, win_rate=(low, high))
    assert low <= llk.win_rate(board) <= high
    assert low - 0.01 <= llk.win_rate(board, games=10_000, seed=1) <= high + 0.01
    assert llk.solve(board).status == "solved" and board.rules == rules
    assert np.array_equal(np.sign(board), mask)
    assert np.bincount(board.to_array()[mask > 0]).tolist() == [0] + [4] * 13


def test_a_seed_repeats_a_deal_to_a_win_rate():
    first, again, other = (llk.deal(4, 4, 4, seed=s, win_rate=[0.3, 0.6]) for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("mask", [None, [[0, 0], [0, 0]]])
def test_a_rate_out_of_reach_names_the_nearest(mask):
    with pytest.raises(llk.BoardError, match=r"from 0\.1 to 0\.2; the nearest was 1,"):
        llk.deal(2, 2, 1, mask=mask, win_rate=(0.1, 0.2))


def test_large_boards_get_the_games_that_the_work_allows(monkeypatch):
    monkeypatch.setattr(tuning, "USUAL_STEPS", 200_000)
    assert llk.win_rate(llk.deal(12, 12, 3, seed=1, win_rate=(0.5, 1)), games=50) > 0.5
    with pytest.raises(llk.BoardError, match="too large to rate"):
        llk.deal(200, 200, 36, seed=1, win_rate=(0.5, 1))
    assert llk.deal(200, 200, 36, seed=1, win_rate=(0, 1)) == llk.deal(200, 200, 36, seed=1)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"win_rate": 0.5}, TypeError),
        ({"win_rate": ("0", "1")}, TypeError),
        ({"win_rate": (0.6, 0.5)}, ValueError),
        ({"win_rate": (20, 40)}, ValueError),
        ({"win_rate": (0, float("nan"))}, ValueError),
        ({"win_rate": (0.3, 0.305)}, ValueError),
        ({"win_rate": (0.0002, 0.0009)}, ValueError),
        ({"win_rate": (1, 1)}, ValueError),
        ({"win_rate": (0, 1), "solvable": False}, ValueError),
    ],
)
def test_bad_ranges(options, error):
    with pytest.raises(error, match="win_rate"):
        llk.deal(2, 2, 1, **options)


def test_the_level_designer_makes_ten_levels_of_rising_difficulty(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(Path(__file__).parents[2] / "examples/level_designer.py")
    rates = [llk.win_rate(level) for level in llk.load_levels("levels.json")]
    assert rates == sorted(rates, reverse=True) and rates[0] > 0.9 and 0 < rates[-1] < 0.1
    assert len(rates) == len(list(tmp_path.glob("level-*.png"))) == 10
