"""The exact searches on their own. Beside them, repair would hide a win that they lose."""

from collections import Counter

import numpy as np
import pytest

import llk
from llk._grid.gravity_maps import moving_passes
from llk._solver.jobs import Feature

import oracle
from boards import any_gravity, any_rules, scattered
from solving import solve_without


def is_cleared_exactly(board, *switched_off):
    solution = solve_without(board, Feature.REPAIR, Feature.DIAGRAM, *switched_off)
    assert llk.replay(board, solution.moves).remaining == solution.remaining
    assert solution.status == ("unsolvable" if solution.remaining else "solved")
    return solution.status == "solved"


def can_be_cleared(board, dead):
    """Every order of moves, on the engine that other tests hold to the oracle."""
    if not board.remaining:
        return True
    if (key := board.cells.tobytes()) in dead:
        return False
    dead.add(key)
    for move in board.moves():
        board.push(*move)
        cleared = can_be_cleared(board, dead)
        board.pop()
        if cleared:
            return True
    return False


def hard_boards(rng, count, gravity, width=0):
    """Small ones that greedy play fails, with gaps and walls, padded with walls to a width."""
    while count:
        walls, fill = rng.choice([0, 0, 0.15]), rng.choice([1, 1, 0.85])
        shape, per_kind = (rng.randint(4, 5), rng.randint(4, 5)), rng.choice([4, 4, 6])
        grid = np.array(scattered(rng, *shape, fill=fill, per_kind=per_kind, walls=walls))
        spare = max(0, width - shape[1])
        grid = np.pad(grid, ((0, 0), (spare // 2, spare - spare // 2)), constant_values=-1)
        board = llk.Board(grid.T if rng.random() < 0.5 else grid, any_rules(rng, gravity=gravity))
        if 1 < len(llk.playout(board)) < board.remaining // 2:
            count -= 1
            yield board


def assert_all_agree(boards):
    verdicts = Counter()
    for board in boards:
        truth = can_be_cleared(board, set())
        assert is_cleared_exactly(board) == truth, (board.to_array().tolist(), board.rules)
        assert (llk.solve(board, time_limit=None).status == "solved") == truth
        verdicts[truth] += 1
    assert verdicts[True] and verdicts[False]


@pytest.mark.parametrize("gravity", oracle.GRAVITIES)
def test_boards_that_greedy_play_fails(rng, gravity):
    assert_all_agree(hard_boards(rng, 200 if gravity == "none" else 40, gravity))


@pytest.mark.parametrize("width", [29, 30, 58, 59])
@pytest.mark.parametrize("gravity", ["none", "right", "in"])
def test_widths_at_which_the_method_changes(rng, gravity, width):
    assert_all_agree(hard_boards(rng, 30, gravity, width))


def mapped_boards(rng, count):
    """Under random maps, walls and turn limits, often with tiles that start in mid-air."""
    while count:
        shape = rng.choice([(3, 4), (4, 4), (3, 5), (2, 6)])
        grid = scattered(rng, *shape, fill=rng.choice([1, 0.8]), walls=rng.choice([0, 0.1]))
        rules = any_rules(rng, gravity=any_gravity(rng, *shape))
        board = llk.Board(grid, rules)
        if 0 < 2 * len(llk.playout(board)) < board.remaining:
            count -= 1
            yield board, oracle.can_be_cleared(grid, rules)


@pytest.mark.parametrize(
    "switched_off",
    [(), (Feature.QUICK_LIST, Feature.NOVELTY, Feature.RANKING), (Feature.BEST_FIRST,)],
    ids=["best first", "plain best first", "depth first"],
)
def test_each_search_of_orders_matches_the_oracle_under_maps(rng, switched_off):
    verdicts = set()
    for board, truth in mapped_boards(rng, 150):
        assert is_cleared_exactly(board, *switched_off) == truth, (board, board.rules)
        verdicts.add(truth)
    assert verdicts == {True, False}


@pytest.mark.parametrize("workers", [1, 3])
def test_breadth_first_proves_just_the_lost_boards(rng, workers):
    others = (Feature.REPAIR, Feature.SEALED_PARTS, Feature.BEST_FIRST, Feature.DEPTH_FIRST)
    others += (Feature.DIAGRAM,)
    verdicts = set()
    for board, truth in mapped_boards(rng, 200):
        if moving_passes(board.rules.gravity):
            solution = solve_without(
                board, *others, Feature.FORECAST, Feature.EASY_START, workers=workers
            )
            assert solution.status == ("unknown" if truth else "unsolvable"), (board, board.rules)
            verdicts.add(truth)
    assert verdicts == {True, False}


def test_standard_deals_get_one_verdict_from_both_pair_tests(rng):
    """Empty columns beside the ring open no route, but make the board too wide for the tables."""
    verdicts = Counter()
    for _ in range(100):
        grid = np.array(scattered(rng, 10, 20))
        verdicts[cleared := is_cleared_exactly(llk.Board(grid))] += 1
        assert is_cleared_exactly(llk.Board(np.pad(grid, ((0, 0), (0, 10))))) == cleared
    assert min(verdicts[True], verdicts[False]) > 15


@pytest.mark.parametrize("gravity", ["left", "in-horizontal", "in"])
def test_a_full_size_refutation_survives_reflection(gravity):
    """Turned upside down it is the same puzzle, with other keys and another order of search."""
    rules, proved = llk.Rules(gravity=gravity), 0
    for seed in range(25):
        board = llk.deal(10, 16, 40, seed=seed, rules=rules, solvable=False)
        if llk.solve(board, time_limit=None, work_limit=10**5).status == "unsolvable":
            assert not is_cleared_exactly(llk.Board(board.to_array()[::-1], rules))
            proved += 1
    assert proved
