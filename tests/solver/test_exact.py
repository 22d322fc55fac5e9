"""The exact searches on their own. Beside them, repair would hide a win that they lose."""

from collections import Counter

import numpy as np
import pytest

import llk
from llk._solver.jobs import Job, run_jobs
from llk._solver.solving import solution_of
from llk._solver.tunables import Feature

import oracle
from boards import any_rules, scattered


def is_cleared_exactly(board):
    run_jobs([job := Job(board, switched_off=1 << Feature.REPAIR)], float("inf"), 10**9)
    solution = solution_of(job, board)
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
