"""Pair tests, routes and move finding against the oracle."""

import pytest

import llk

import oracle
from boards import any_rules, as_pairs, grid_of, scattered


def assert_agrees(board, grid):
    rules, legal = board.rules, oracle.legal_moves(grid, board.rules)
    for a, b in oracle.equal_pairs(grid):
        assert board.can_link(a, b) is board.can_link(b, a) is ((a, b) in legal)
        for start, end in ((a, b), (b, a)):
            route = board.route(start, end)
            assert (route and oracle.walk(grid, route, rules)) == legal.get((a, b))
            assert route is None or (route[0], route[-1]) == (start, end)
    assert sorted(as_pairs(board.moves())) == sorted(legal)
    assert board.has_move() is bool(legal)
    move = board.find_move()
    assert tuple(sorted(move)) in legal if legal else move is None
    assert board.find_move() == move


@pytest.mark.parametrize("max_turns", [0, 1, 2, 3, 4, None])
@pytest.mark.parametrize("outside", [True, False])
def test_small_boards(rng, max_turns, outside):
    for _ in range(50):
        shape = rng.randint(1, 9), rng.randint(1, 9)
        fill, walls = rng.choice([0.2, 0.5, 0.8, 1]), rng.choice([0, 0.1, 0.3])
        grid = scattered(rng, *shape, fill=fill, walls=walls, per_kind=rng.choice([2, 4, 8]))
        assert_agrees(llk.Board(grid, llk.Rules(max_turns, outside)), grid)


@pytest.mark.parametrize("length", [*range(57, 66), *range(121, 131)])
@pytest.mark.parametrize("tall", [False, True])
def test_lines_that_end_near_a_word_boundary(rng, length, tall):
    for fill in (0.05, 0.6):
        shape = (length, 3) if tall else (3, length)
        grid = scattered(rng, *shape, fill=fill, walls=fill / 20)
        board = llk.Board(grid, any_rules(rng, max_turns=rng.choice([2, 2, 1, 3])))
        for _ in range(2):
            assert_agrees(board, grid)
            if move := board.find_move():
                board.push(*move)
                grid = oracle.after(grid, *move, board.rules)
            assert grid_of(board) == grid


@pytest.mark.parametrize("max_turns", [0, 1, 2, 3])
def test_a_lone_move_is_never_missed(rng, max_turns):
    """With many moves on a board, a sweep that skipped too much would still find one."""
    found = 0
    for _ in range(1500):
        rows, cols = rng.randint(1, 7), rng.randint(2, 7)
        grid = scattered(rng, rows, cols, fill=rng.random(), per_kind=1, walls=rng.random() / 5)
        if len(cells := oracle.tiles(grid)) >= 2:
            a, b = rng.sample(cells, 2)
            grid[a[0]][a[1]] = grid[b[0]][b[1]]
            rules = llk.Rules(max_turns, outside=rng.random() < 0.5)
            linked = b in oracle.costs_from(grid, a, rules)
            assert llk.Board(grid, rules).has_move() is linked, (grid, rules)
            found += linked
    assert found > 200


@pytest.mark.parametrize("own_moves", [0, 0.002, 0.3])
def test_a_resumed_search_misses_nothing_on_large_boards(rng, own_moves):
    """Large boards skip what has not changed, so the caller's own moves must be noticed too."""
    for _ in range(12):
        shape, walls = (rng.randint(64, 90), rng.randint(64, 140)), rng.choice([0, 0.05, 0.15])
        grid = scattered(rng, *shape, fill=rng.choice([0.1, 0.3]), walls=walls, per_kind=40)
        board = llk.Board(grid, any_rules(rng))
        while move := board.find_move():
            board.push(*(board.moves(5)[-1] if rng.random() < own_moves else move))
        assert len(board.moves()) == 0


def test_move_lists_with_many_tiles_of_a_kind(rng):
    for fill in (0.1, 0.6, 0.9):
        grid = scattered(rng, 24, 24, fill=fill, per_kind=120, walls=0.05)
        board = llk.Board(grid)
        assert sorted(as_pairs(board.moves())) == sorted(oracle.legal_moves(grid, board.rules))


def test_moves_takes_a_limit():
    board = llk.Board([[1] * 6])
    assert [len(board.moves(limit)) for limit in (0, 1, 14, 15, 16, 2**80)] == [
        0,
        1,
        14,
        15,
        15,
        15,
    ]
    assert board.moves(0).shape == (0, 2, 2) and board.moves().dtype == "int32"


def test_only_two_distinct_equal_tiles_link():
    board = llk.Board([[1, 2, 0, 0, -1, -1]])
    for a, b in ((0, 1), (0, 0), (2, 3), (4, 5)):
        assert not board.can_link((0, a), (0, b))
        assert board.route((0, a), (0, b)) is None


def test_a_route_through_the_ring():
    board = llk.Board([[1, 2, 1], [3, 4, 5]])
    assert board.route((0, 0), (0, 2)) == ((0, 0), (-1, 0), (-1, 2), (0, 2))


def test_a_worse_route_does_not_claim_a_cell_first():
    """Breadth-first searches by steps reach the bottom row with too many turns, and stop."""
    grid = [
        [1, 0, 0, 0, 0],
        [0, 0, 0, -1, 0],
        [-1, 0, 0, -1, 0],
        [-1, -1, 0, 0, 0],
        [-1, -1, -1, -1, 0],
        [-1, -1, 1, 0, 0],
    ]
    board = llk.Board(grid, llk.Rules(outside=False))
    assert board.route((0, 0), (5, 2)) == ((0, 0), (0, 4), (5, 4), (5, 2))


def test_the_search_does_not_stop_after_four_tiles_of_a_kind():
    board = llk.Board([[1, -1] * 4 + [1, 0, 1]], llk.Rules(outside=False))
    assert as_pairs(board.moves()) == [((0, 8), (0, 10))]
    assert sorted(board.find_move()) == [(0, 8), (0, 10)]


def test_stamps_survive_their_wrapping_around(rng):
    grid = scattered(rng, 700, 700, fill=0.01, walls=0.3, per_kind=20)
    board = llk.Board(grid)
    assert len(llk.replay(board, llk.playout(board)).moves()) == 0


@pytest.mark.parametrize("max_turns", [0, 1, 2])
@pytest.mark.parametrize("fill", [0.03, 0.3, 0.6])
def test_move_lists_on_boards_that_are_cut_into_strips(rng, max_turns, fill):
    grid = scattered(rng, 9, 70, fill=fill, walls=0.03, per_kind=rng.choice([4, 40]))
    board = llk.Board(grid, llk.Rules(max_turns, rng.random() < 0.5))
    assert sorted(as_pairs(board.moves())) == sorted(oracle.legal_moves(grid, board.rules))
