"""Win rates, against the exact chance."""

import _thread
import functools
import threading

import numpy as np
import pytest

import llk
from llk._solver.rating.games import RandomGames
from llk._solver.rating.rates import wilson_interval

import oracle
from boards import any_rules, scattered

GAMES = 10_000


def exact_rate(grid, rules):
    @functools.cache
    def rate(rows):
        after = [oracle.after(rows, a, b, rules) for a, b in oracle.legal_moves(rows, rules)]
        rates = [rate(tuple(map(tuple, grid))) for grid in after]
        return sum(rates) / len(rates) if rates else float(not oracle.tiles(rows))

    return rate(tuple(map(tuple, grid)))


def assert_near(share, exact):
    assert abs(share - exact) <= 5 * abs(exact * (1 - exact) / GAMES) ** 0.5 + 1e-9


@pytest.mark.parametrize("gravity", oracle.GRAVITIES)
def test_the_rate_is_the_exact_chance(rng, gravity):
    """Most small boards are always won or always lost, so only a few of those are checked."""
    uncertain = 0
    for number in range(10_000):
        rules, per_kind = any_rules(rng, gravity=gravity), rng.choice([2, 4, 4, 6])
        grid = scattered(rng, 3, 4, fill=rng.choice([0.9, 1]), per_kind=per_kind)
        board = llk.Board(grid, rules)
        uncertain += (is_uncertain := 0 < llk.win_rate(board, games=20) < 1)
        if is_uncertain or number < 2:
            assert_near(llk.win_rate(board, games=GAMES), exact_rate(grid, rules))
        if uncertain == 3:
            break
    assert uncertain == 3


def test_moves_are_as_even_when_so_many_pairs_fail_that_they_are_listed():
    trap = [[2, 3, 2], [3, 2, 2]]  # one of its two openings leaves both 3s
    cells = np.tile([[-1, -1, -1], [1, 0, -1]], (24, 1))  # tiles that can reach no other
    games = RandomGames(llk.Board(np.vstack([trap, cells]), llk.Rules(outside=False)), 0)
    games.play_until(GAMES, 10**9)
    assert_near(games.left[3] / 2 / GAMES, 0.5)


def test_a_board_with_too_many_pairs_for_a_deck():
    grid = np.tile([[1, -1, 1, -1], [-1, -1, -1, -1]], (50, 50))
    grid[0, :7] = 2, 3, 3, 2, 4, 4, -1
    games = RandomGames(llk.Board(grid, llk.Rules(0, False)), 0)
    games.play_until(2, 10**9)
    assert games.left[1:5] == [2 * np.count_nonzero(grid == 1), 0, 0, 0]


@pytest.mark.parametrize("gravity", ["none", "down"])
def test_a_board_without_a_deck_is_played_as_evenly(gravity):
    """Tiles that are walled in one by one make the pairs too many, and change nothing else."""
    small, rules = [[2, 3, 2, 4], [3, 2, 2, 4]], llk.Rules(outside=False, gravity=gravity)
    walled_in = np.tile([[-1, -1, -1, -1], [1, -1, 1, -1]], (370, 1))
    games = RandomGames(llk.Board(np.vstack([small, walled_in]), rules), 0)
    games.play_until(count := 1000, 10**10)
    exact = exact_rate(small, rules)
    assert 0 < exact < 1 and abs(1 - games.left[3] / 2 / count - exact) < 0.07


@pytest.mark.parametrize("gravity", ["none", "down", "in", "up+left"])
def test_a_board_without_a_deck_is_played_legally_to_its_end(gravity):
    rules = llk.Rules(gravity=gravity)
    for kinds in (2, 12):
        board = llk.deal(60, 64, kinds, seed=kinds, rules=rules, solvable=False)
        assert not llk.replay(board, llk.playout(board, seed=1)).has_move()


@pytest.mark.parametrize("gravity", ["none", "down", "in", "up+left"])
@pytest.mark.parametrize(("kinds", "outside"), [(4, True), (10, False)])
def test_a_board_without_a_deck_misses_no_uncovered_move(gravity, kinds, outside):
    """Or the pairs that touch, which need no uncovering, would get more than their share."""
    rules = llk.Rules(outside=outside, gravity=gravity)
    board = llk.deal(48, 50, kinds, seed=1, rules=rules, solvable=False)
    touching, expected = 0, 0
    for seed in range(2):
        played = board.copy()
        for a, b in llk.playout(board, seed=seed)[:600]:
            expected += np.mean(abs(np.diff(played.moves(), axis=1)).sum(axis=(1, 2)) == 1)
            touching += abs(a - b).sum() == 1
            played.push(a, b)
    assert abs(touching - expected) < 3 * expected**0.5


def test_a_board_with_too_many_moves_to_list():
    grid = np.zeros((130, 130), int)
    grid[::2, ::2] = grid[1, 1] = 1  # nearly any two of the 4,226 link
    games = RandomGames(llk.Board(grid, llk.Rules(None)), 0)
    games.play_until(1, 10**7)  # which one list of the moves at each turn would far exceed
    assert games.won == 1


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


def test_a_seeded_playout_is_the_game_that_the_rate_counts(rng):
    for seed in range(-50, 150):
        rules, grid = any_rules(rng), scattered(rng, 4, 5, walls=rng.choice([0, 0.1]))
        board = llk.Board(grid, rules)
        moves = llk.playout(board, seed=seed)
        end = llk.replay(board, moves)
        assert not oracle.legal_moves(end.to_array().tolist(), rules)
        assert llk.win_rate(board, games=1, seed=seed) == (end.remaining == 0)
        assert np.array_equal(moves, llk.playout(board, seed=seed))
    board = llk.deal(8, 18, 36, seed=1)
    assert len({llk.playout(board, seed=seed).tobytes() for seed in range(20)}) == 20
