"""Verdicts against exhaustive search, and what `solve` promises besides."""

import random
from collections import Counter

import numpy as np
import pytest

import llk

import oracle
from boards import any_rules, grid_of, hopeless_board, scattered


def checked_verdict(grid, rules):
    board = llk.Board(grid, rules)
    solution = llk.solve(board, time_limit=None)
    assert grid_of(board) == grid
    assert len(oracle.tiles(oracle.replay(grid, solution.moves, rules))) == solution.remaining
    assert solution.status == ("unsolvable" if solution.remaining else "solved")
    assert bool(solution.reason) == bool(solution.remaining)
    return solution.status == "solved"


@pytest.mark.parametrize("gravity", oracle.GRAVITIES)
def test_verdicts_match_the_oracle(rng, gravity):
    verdicts = set()
    for _ in range(60):
        rules = any_rules(rng, gravity=gravity)
        shape, per_kind = (rng.randint(2, 4), rng.randint(3, 4)), rng.choice([2, 4, 4, 6])
        grid = scattered(rng, *shape, per_kind=per_kind, walls=rng.choice([0, 0.1]))
        verdicts.add(truth := oracle.can_be_cleared(grid, rules))
        assert checked_verdict(grid, rules) == truth, (grid, rules)
    assert verdicts == {True, False}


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


@pytest.mark.parametrize("gravity", ["none", "down", "in"])
@pytest.mark.parametrize("per_kind", [4, 6, 8])
def test_verdicts_on_boards_that_greedy_play_fails(rng, gravity, per_kind):
    verdicts = Counter()
    while verdicts.total() < 60:
        rules = any_rules(rng, gravity=gravity)
        grid = scattered(rng, 5, rng.randint(5, 6), per_kind=per_kind, walls=rng.choice([0, 0.15]))
        board = llk.Board(grid, rules)
        if 2 < len(llk.playout(board)) < board.remaining // 2:
            truth = can_be_cleared(board, set())
            assert checked_verdict(grid, rules) == truth, (grid, rules)
            verdicts[truth] += 1
    assert verdicts[True] and verdicts[False]


def test_verdicts_on_standard_deals_survive_reflection(rng):
    """A reflected deal is the same puzzle, but takes the search down another path."""
    verdicts = Counter()
    for _ in range(400):
        grid = np.array(scattered(rng, 8, 18))
        boards = [llk.Board(view) for view in (grid, grid[::-1, ::-1], grid.T)]
        solutions = [llk.solve(board, time_limit=None) for board in boards]
        for board, solution in zip(boards, solutions, strict=True):
            assert llk.replay(board, solution.moves).remaining == solution.remaining
            assert solution.status == solutions[0].status
        verdicts[solutions[0].status] += 1
    assert 10 < verdicts["unsolvable"] < 60 and not verdicts["unknown"]


def test_playout_goes_on_until_no_move_is_left(rng):
    for _ in range(150):
        rules = any_rules(rng)
        grid = scattered(rng, rng.randint(1, 9), rng.randint(1, 9), walls=rng.choice([0, 0.1]))
        moves = llk.playout(llk.Board(grid, rules))
        assert moves.dtype == np.int32 and moves.shape[1:] == (2, 2)
        assert not oracle.legal_moves(oracle.replay(grid, moves, rules), rules)


def test_one_misread_tile_is_named_and_the_rest_is_played():
    solution = llk.solve(llk.Board([["cat", "cat", "dog", "d0g"]]))
    assert (solution.status, solution.remaining, len(solution.moves)) == ("unsolvable", 2, 1)
    assert "'dog', 'd0g'" in solution.reason


def test_an_empty_board_is_solved():
    solution = llk.solve(llk.Board([[0, -1]]))
    assert (solution.status, solution.moves.shape, solution.remaining) == ("solved", (0, 2, 2), 0)


def test_equal_boards_get_the_same_moves_however_their_kinds_are_numbered():
    for seed in range(20):
        grid = llk.deal(8, 18, 36, seed=seed, solvable=False).to_array()
        board, renamed = llk.Board(grid), llk.Board(1000 - grid)
        board.push(*board.find_move())
        board.pop()
        assert np.array_equal(llk.solve(board).moves, llk.solve(renamed).moves)


@pytest.mark.parametrize("time_limit", [0, 0.02])
def test_running_out_of_time_is_unknown_with_legal_moves(time_limit):
    board = hopeless_board()
    solution = llk.solve(board, time_limit=time_limit)
    assert solution.status == "unknown" and "time" in solution.reason
    assert llk.replay(board, solution.moves).remaining == solution.remaining == 4


def test_reaching_the_memory_cap_is_unknown():
    grid = np.ones((90, 90), int)
    grid[:2, :8] = [[2, 2, 2, -1, 2, 2, 2, -1], [-1] * 8]  # two pockets, each with one over
    board = llk.Board(grid, llk.Rules(outside=False))
    solution = llk.solve(board, time_limit=None)
    assert solution.status == "unknown" and "256 MiB" in solution.reason
    assert llk.replay(board, solution.moves).remaining == solution.remaining


def test_a_trapped_tile_on_a_large_board_is_a_proof():
    grid = llk.deal(300, 300, 20, seed=1).to_array()
    grid[[149, 151, 150, 150], [150, 150, 149, 151]] = -1
    for cells in llk.Board(grid).unpaired().values():
        grid[cells[0]] = 0
    solution = llk.solve(llk.Board(grid), time_limit=None)
    assert solution.status == "unsolvable" and "never reach" in solution.reason


@pytest.mark.parametrize("gravity", ["none", "down"])
def test_large_boards_are_cleared_when_greedy_play_just_fails(gravity):
    rng, rescued = random.Random(1), 0
    for _ in range(400):
        grid = scattered(rng, 24, 24, per_kind=16)
        board = llk.Board(grid, llk.Rules(gravity=gravity))
        if 0 < board.remaining - 2 * len(llk.playout(board)) <= 8:
            solution = llk.solve(board, time_limit=None)
            assert solution.status == "solved" and not llk.replay(board, solution.moves).remaining
            rescued += 1
    assert rescued


@pytest.mark.parametrize(
    "rules", [llk.Rules(), llk.Rules(outside=False), llk.Rules(gravity="up"), llk.Rules(None)]
)
def test_half_a_million_tiles(rules):
    board = llk.deal(700, 720, 32, seed=1, rules=rules, solvable=False)
    assert llk.replay(board, llk.solve(board, time_limit=None).moves).remaining == 0


@pytest.mark.parametrize("shape", [(1, 16384), (16384, 2)])
def test_the_longest_sides(shape):
    board = llk.deal(*shape, 254, seed=1)
    assert llk.replay(board, llk.solve(board).moves).remaining == 0


@pytest.mark.parametrize(
    ("limit", "error"), [(-1, ValueError), (float("nan"), ValueError), ("1", TypeError)]
)
def test_bad_time_limits(limit, error):
    with pytest.raises(error, match="time_limit"):
        llk.solve(llk.Board([[1, 1]]), time_limit=limit)
