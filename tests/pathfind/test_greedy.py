"""Greedy play makes only legal moves, and stops only when there is none."""

import pytest

import llk

import oracle
from boards import any_rules, grid_of, scattered


def assert_plays_to_the_end(board):
    end = llk.replay(board, llk.playout(board))
    assert not oracle.legal_moves(grid_of(end), board.rules)


@pytest.mark.parametrize("max_turns", [0, 1, 2, 3, None])
def test_small_boards(rng, max_turns):
    for _ in range(60):
        shape = rng.randint(1, 8), rng.randint(1, 12)
        fill, walls = rng.choice([0.4, 0.8, 1]), rng.choice([0, 0.1, 0.3])
        grid = scattered(rng, *shape, fill=fill, walls=walls, per_kind=rng.choice([2, 3, 4, 12]))
        assert_plays_to_the_end(llk.Board(grid, any_rules(rng, max_turns=max_turns)))


@pytest.mark.parametrize("side", range(25, 31))
def test_sides_around_the_longest_that_a_pair_list_takes(rng, side):
    for shape in [(side, 3), (3, side)] * 10 + [(side, side)]:
        grid = scattered(rng, *shape, fill=rng.choice([0.2, 1]), walls=0.03, per_kind=6)
        board = llk.Board(grid, llk.Rules(outside=rng.random() < 0.7))
        assert not len(llk.replay(board, llk.playout(board)).moves())


@pytest.mark.parametrize(("kinds", "flaws"), [(1, 0), (254, 0), (64, 0.001), (64, 0.05)])
def test_boards_large_enough_to_peel(rng, kinds, flaws):
    grid = llk.deal(650, 1030, kinds, seed=rng.getrandbits(32), solvable=False).to_array()
    for _ in range(int(flaws * grid.size)):
        grid[rng.randrange(650), rng.randrange(1030)] = rng.choice([0, -1])
    board = llk.Board(grid)
    end = llk.replay(board, llk.playout(board))
    assert not len(end.moves()) and (flaws or end.remaining == 0)


@pytest.mark.parametrize(
    "rules", [llk.Rules(1), llk.Rules(outside=False), llk.Rules(gravity="left")]
)
def test_rules_that_forbid_peeling(rules):
    board = llk.deal(640, 770, 8, seed=1, rules=rules, solvable=False)
    assert not llk.replay(board, llk.playout(board)).has_move()


def test_falling_tiles_spoil_no_move_in_waiting(rng):
    for gravity in oracle.GRAVITIES:
        grid = scattered(rng, 40, 40, fill=0.7, walls=0.05, per_kind=40)
        board = llk.Board(grid, llk.Rules(gravity=gravity))
        assert not len(llk.replay(board, llk.playout(board)).moves())


def test_long_rows_are_swept_at_little_more_than_the_work_of_their_moves():
    board = llk.deal(600, 600, 64, seed=1, solvable=False)
    assert llk.solve(board, work_limit=board.remaining * 5 // 4).status == "solved"


def test_a_move_played_beside_the_found_one_is_noticed(rng):
    for _ in range(8):
        board = llk.Board(scattered(rng, 70, 70, fill=0.3, walls=0.2, per_kind=100))
        while move := board.find_move():
            board.push(*move)
            if board.remaining < 700 and len(others := board.moves()):
                board.push(*rng.choice(others))
        assert not len(board.moves())
