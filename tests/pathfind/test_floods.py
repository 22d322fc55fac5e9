"""Routes of more than two turns: on boards wider than a word, and under limits."""

import signal
import sys

import numpy as np
import pytest

import llk

import oracle
from boards import any_rules, as_pairs, scattered


def corridor(side, max_turns=None, gravity="none"):
    """Two equal tiles at the ends of one winding corridor, with walls dotted along it."""
    grid = np.zeros((side, side), np.int8)
    grid[::2, ::2] = -1
    grid[4::4] = -1
    grid[4::8, -1] = grid[8::8, 1] = 0
    grid[1, 1] = grid[-1, -1] = 1
    return llk.Board(grid, llk.Rules(max_turns, False, gravity))


@pytest.mark.parametrize("max_turns", [3, 5, 12, None])
def test_move_lists_in_wide_mazes(rng, max_turns):
    for shape in (4, 135), (135, 4), (14, 14):
        grid = scattered(rng, *shape, fill=0.1, walls=rng.choice([0.05, 0.3]), per_kind=12)
        board = llk.Board(grid, llk.Rules(max_turns, rng.random() < 0.5))
        legal = oracle.legal_moves(grid, board.rules)
        assert sorted(as_pairs(board.moves())) == sorted(legal)
        for (a, b), cost in rng.sample(sorted(legal.items()), min(len(legal), 30)):
            assert oracle.walk(grid, board.route(a, b), board.rules) == cost


@pytest.mark.parametrize("max_turns", [3, 4, 7, 15, 1000, None])
@pytest.mark.parametrize("walls", [0.05, 0.2])
def test_move_lists_by_regions_with_many_tiles_of_a_kind(rng, max_turns, walls):
    grid = scattered(rng, 20, 20, fill=0.3, walls=walls, per_kind=100)
    board = llk.Board(grid, llk.Rules(max_turns))
    assert sorted(as_pairs(board.moves())) == sorted(oracle.legal_moves(grid, board.rules))


@pytest.mark.parametrize("max_turns", [3, 6, None])
@pytest.mark.parametrize("own_moves", [0, 0.2])
def test_a_resumed_search_misses_no_detour(rng, max_turns, own_moves):
    for _ in range(40):
        fill, walls = rng.choice([0.2, 0.5]), rng.choice([0.2, 0.35])
        grid = scattered(rng, 30, 30, fill=fill, walls=walls, per_kind=rng.choice([4, 20]))
        board = llk.Board(grid, any_rules(rng, max_turns=max_turns))
        while move := board.find_move():
            board.push(*(board.moves(5)[-1] if rng.random() < own_moves else move))
            if rng.random() < own_moves / 4:
                board.pop()
        assert len(board.moves()) == 0


def test_a_work_limit_stops_a_long_flood():
    board = corridor(400)
    assert llk.solve(board, work_limit=30_000).status == "unknown"
    assert llk.solve(board).status == "solved"


def test_a_work_limit_stops_a_long_settle():
    """The first move sets every column falling."""
    grid = np.zeros((1000, 1000), np.int8)
    grid[0, :4] = 1
    board = llk.Board(grid, llk.Rules(gravity="down"))
    assert llk.solve(board, work_limit=10_000).remaining == 2
    assert llk.solve(board).remaining == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
@pytest.mark.parametrize("question", ["can_link", "route", "has_move"])
def test_a_signal_handler_may_use_the_board_during_a_flood(question):
    board, ends, answers = corridor(1500), [(1, 1), (1499, 1499)], []

    def interrupt(*_):
        answers.append(board.can_link(*reversed(ends)))

    previous = signal.signal(signal.SIGALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.001)
        assert getattr(board, question)(*ends if question != "has_move" else ())
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert answers == [True]


def test_a_region_without_a_move_is_searched_again_after_a_pop():
    grid = corridor(16).to_array()
    grid[0, 0] = 2
    board = llk.Board(grid, llk.Rules(None, False))
    board.push(*board.find_move())
    assert not board.has_move()
    board.pop()
    assert board.has_move()


def test_regions_are_numbered_afresh_for_each_position(rng):
    """Random games list the moves of many positions. A limit too high to matter uses no regions."""
    for _ in range(6):
        grid = scattered(rng, 7, 7, fill=0.6, walls=0.2, per_kind=4)
        rates = [
            llk.win_rate(llk.Board(grid, llk.Rules(turns, False, "down")), games=1000)
            for turns in (None, 1000)
        ]
        assert rates[0] == pytest.approx(rates[1], abs=0.1)


def test_a_flood_counts_towards_the_memory_cap():
    """Staircases have a segment for each empty cell. One tile is sealed in, so all are flooded."""
    grid = -np.tile(np.eye(3, dtype=np.int8), (1800, 1800))
    grid[2000:2003, 2000:2004] = -1
    grid[2001, 2001:2003] = 1, 0
    grid[0, 1] = 1
    assert "memory cap" in llk.solve(llk.Board(grid, llk.Rules(None)), time_limit=None).reason


def test_a_nearly_empty_board_without_a_turn_limit_loses_no_move(rng):
    """There the sweep leaves the inner lines to the floods."""
    for _ in range(100):
        grid = np.zeros((100, 100), int)
        grid[40:46, 40:46] = np.reshape(rng.choices([0, -1], k=36), (6, 6))
        for tile, at in enumerate(rng.sample(range(36), 8)):
            grid[40 + at // 6, 40 + at % 6] = tile // 2 + 1
        board = llk.Board(grid, llk.Rules(None, rng.random() < 0.5, rng.choice(["none", "down"])))
        while move := board.find_move():
            board.push(*move)
        assert not len(board.moves())
