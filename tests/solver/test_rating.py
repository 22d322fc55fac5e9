"""Win rates, against the exact chance."""

import _thread
import functools
import threading

import numpy as np
import pytest

import llk
from llk._solver.rating.rates import wilson_interval

import oracle
from boards import any_rules, scattered

GAMES = 20_000


def exact_rate(grid, rules):
    @functools.cache
    def rate(rows):
        after = [oracle.after(rows, a, b, rules) for a, b in oracle.legal_moves(rows, rules)]
        rates = [rate(tuple(map(tuple, grid))) for grid in after]
        return sum(rates) / len(rates) if rates else float(not oracle.tiles(rows))

    return rate(tuple(map(tuple, grid)))


def assert_near(board, exact, games=GAMES):
    error = (exact * (1 - exact) / games) ** 0.5
    assert abs(llk.win_rate(board, games=games) - exact) <= 5 * error + 1e-9


@pytest.mark.parametrize("gravity", oracle.GRAVITIES)
def test_the_rate_is_the_exact_chance(rng, gravity):
    uncertain = 0
    while uncertain < 3:
        rules = any_rules(rng, gravity=gravity)
        grid = scattered(rng, 3, 4, fill=rng.choice([0.9, 1]), per_kind=rng.choice([4, 6]))
        exact = exact_rate(grid, rules)
        uncertain += 1e-9 < exact < 1 - 1e-9
        assert_near(llk.Board(grid, rules), exact, GAMES if 0 < exact < 1 else 100)


@pytest.mark.parametrize(("pairs", "games"), [(12, 4000), (2100, 1)])
def test_boards_with_too_many_pairs_to_draw_from(pairs, games):
    """Each domino is walled in, so nearly every pair is a miss and the moves get listed."""
    dominoes = np.tile([[-1, -1, -1, -1], [1, 1, -1, -1]], (pairs, 1))
    rules, puzzle = llk.Rules(outside=False), [[2, 2, 3, 0], [3, 2, 2, 0]]
    exact = exact_rate(puzzle, rules)
    assert 0 < exact < 1
    if games > 1:
        assert_near(llk.Board(np.vstack([puzzle, dominoes]), rules), exact, games)
    assert llk.win_rate(llk.Board(dominoes, rules), games=1) == 1


def test_the_figure_depends_on_the_position_and_the_seed_alone():
    board = llk.deal(8, 18, 36, seed=3, solvable=False, rules=llk.Rules(gravity="down"))
    board.push(*board.find_move())
    grid, rate = board.to_array(), llk.win_rate(board)
    renamed = llk.Board(np.where(grid > 0, 99 - grid, 0), board.rules)
    assert rate == llk.win_rate(renamed, seed=2**64)
    assert len({llk.win_rate(board, seed=seed) for seed in range(4)}) > 1
    assert np.array_equal(board, grid)


def test_the_extremes():
    grids = [[0, -1]], [[1, 2], [2, 1]], [[1, 1, 1]], [[1]]
    assert [llk.win_rate(llk.Board(grid)) for grid in grids] == [1, 0, 0, 0]
    assert llk.win_rate(llk.Board([[1, 2]], groups=[(1, 2)])) == 1
    for games in (0, 2**63):
        with pytest.raises(ValueError, match="games"):
            llk.win_rate(llk.Board([[1, 1]]), games=games)


@pytest.mark.parametrize("side", [2, 600])
def test_other_threads_run_and_ctrl_c_stops_it(side):
    board = llk.deal(side, side, 200, seed=1, solvable=False)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, _thread.interrupt_main).start()
        llk.win_rate(board, games=10**15)


def test_wilson_intervals():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
