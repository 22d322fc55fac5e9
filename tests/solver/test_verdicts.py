"""Verdicts against exhaustive search, and what `solve` promises besides."""

import random
from collections import Counter

import numpy as np
import pytest

import llk
from llk._solver.jobs import Feature

import oracle
from boards import any_rules, grid_of, scattered
from solving import solve_without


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
def test_a_hundred_thousand_tiles(rules):
    board = llk.deal(300, 340, 32, seed=1, rules=rules, solvable=False)
    assert llk.replay(board, llk.solve(board, time_limit=None).moves).remaining == 0


@pytest.mark.parametrize("shape", [(1, 16384), (16384, 2)])
def test_the_longest_sides(shape):
    board = llk.deal(*shape, 254, seed=1)
    assert llk.replay(board, llk.solve(board).moves).remaining == 0


@pytest.mark.parametrize(
    ("shape", "kinds", "gravity", "walls"),
    [((20, 20), 40, "down", 0), ((16, 16), 32, "in", 0), ((40, 40), 64, "none", 0.05)],
)
def test_repair_clears_mid_sized_boards(shape, kinds, gravity, walls):
    rng, rescued = random.Random(1), 0
    while rescued < 3:
        grid = scattered(rng, *shape, per_kind=shape[0] * shape[1] // kinds // 2 * 2, walls=walls)
        board = llk.Board(grid, llk.Rules(gravity=gravity)).shuffled(seed=1)
        if 2 * len(llk.playout(board)) < board.remaining:
            solution = llk.solve(board, time_limit=None, work_limit=10**8)
            assert solution.status == "solved" and not llk.replay(board, solution.moves).remaining
            rescued += 1


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_a_large_boards_endgame_is_searched_first(seed):
    board = llk.deal(128, 128, 48, seed=seed, rules=llk.Rules(gravity="down"), solvable=False)
    greedy = llk.playout(board)
    assert 2 * len(greedy) < board.remaining
    solution = solve_without(board, Feature.REPAIR, work_limit=10**6)
    assert solution.status == "solved" and not llk.replay(board, solution.moves).remaining
    assert np.array_equal(solution.moves[: len(greedy) - 128], greedy[:-128])
