"""`solve_many`, and threads that share a board."""

import contextlib
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import llk

from boards import hopeless_board


@pytest.mark.parametrize("workers", [None, 1, 3])
def test_solve_many_matches_solve(workers):
    boards = [llk.deal(8, 18, 36, seed=seed, solvable=False) for seed in range(150)]
    for board, solution in zip(boards, llk.solve_many(iter(boards), workers=workers), strict=True):
        alone = llk.solve(board)
        assert solution.status == alone.status and np.array_equal(solution.moves, alone.moves)
    assert llk.solve_many([]) == []


def test_each_board_has_its_own_time_limit():
    boards = [hopeless_board(), llk.Board([[1, 1]])] * 16
    statuses = [s.status for s in llk.solve_many(boards, workers=1, time_limit=0.005)]
    assert statuses == ["unknown", "solved"] * 16


def test_a_work_limit_stops_each_board_where_solve_does():
    rules, limits = llk.Rules(gravity="left"), {"time_limit": None, "work_limit": 20_000}
    boards = [llk.deal(8, 18, 36, seed=seed, rules=rules, solvable=False) for seed in range(40)]
    together = llk.solve_many(boards, workers=3, **limits)
    alone = [llk.solve(board, **limits) for board in boards]
    assert [(s.reason, s.moves.tolist()) for s in together] == [
        (s.reason, s.moves.tolist()) for s in alone
    ]
    assert any("work limit" in s.reason for s in together)


def test_bad_batches():
    with pytest.raises(ValueError, match="workers"):
        llk.solve_many([], workers=0)
    with pytest.raises(TypeError, match=r"llk\.Board"):
        llk.solve_many([[[1, 1]]])


def test_threads_that_misuse_one_board_cannot_corrupt_it():
    board = llk.deal(70, 70, 30, seed=1, rules=llk.Rules(3, gravity="in"))
    start = board.copy()

    def meddle(action):
        for _ in range(150):
            with contextlib.suppress(llk.IllegalMoveError, IndexError):
                action()

    def play():
        if move := board.find_move():
            board.push(*move)

    actions = [
        play,
        play,
        board.pop,
        lambda: board.moves(50),
        lambda: llk.solve(board, time_limit=0),
    ]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(len(actions)) as pool:
            list(pool.map(meddle, actions))
    finally:
        sys.setswitchinterval(interval)
    while board.remaining < start.remaining:
        board.pop()
    assert board == start
