"""Threads, executors and Ctrl-C."""

import contextlib
import multiprocessing
import os
import sys
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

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


def test_a_survey_counts_its_seeds_however_it_is_split():
    deals = (llk.deal(4, 6, 12, seed=seed, solvable=False) for seed in range(7, 507))
    counts = Counter(llk.solve(board).status for board in deals)
    expected = llk.Survey(counts["solved"], counts["unsolvable"], 0)
    assert expected.unsolvable and llk.survey(4, 6, 12, 500, seed=7) == expected
    spawning = multiprocessing.get_context("spawn")
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, spawning)):
        with executor:
            assert llk.survey(4, 6, 12, 500, seed=7, executor=executor) == expected
    assert llk.survey(4, 6, 12, 0) == (0, 0, 0)


def test_bad_batches():
    with pytest.raises(ValueError, match="workers"):
        llk.solve_many([], workers=0)
    with pytest.raises(TypeError, match=r"llk\.Board"):
        llk.solve_many([[[1, 1]]])
    with pytest.raises(llk.BoardError, match="pairs"):
        llk.survey(3, 3, 2, 10)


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


@pytest.mark.skipif(os.name == "nt", reason="needs an interval timer")
@pytest.mark.parametrize(
    "call",
    [
        lambda: llk.solve(hopeless_board(), time_limit=None),
        lambda: llk.solve_many([hopeless_board()] * 500, workers=2, time_limit=None),
        lambda: llk.survey(30, 30, 120, 10**9, rules=llk.Rules(gravity="in"), time_limit=None),
        lambda: llk.deal(3000, 3000, 64, rules=llk.Rules(gravity="out")),
        lambda: llk.Board(np.ones((2000, 2000), np.uint8), llk.Rules(None)).moves(),
    ],
    ids=["solve", "solve_many", "survey", "deal", "moves"],
)
def test_ctrl_c_stops_a_long_call_and_its_workers(call):
    import signal

    threads = threading.active_count()
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert threading.active_count() == threads


INTERRUPT_AT_EVERY_STEP = """
import itertools, sys, llk

def interrupt(frame, event, _):
    if event in ("call", "c_return") and next(steps) == victim:  # where Python handles signals
        raise KeyboardInterrupt

boards = [llk.deal(8, 18, 36, seed=1)] * 4
for victim in itertools.count():
    steps = itertools.count()
    try:
        sys.setprofile(interrupt)
        {call}
        sys.setprofile(None)
    except KeyboardInterrupt:
        continue
    except RuntimeError as error:  # what Thread.start makes of an interrupt at one of its steps
        assert isinstance(error.__context__, KeyboardInterrupt)
        continue
    if next(steps) <= victim:
        print(victim)
        break
"""


@pytest.mark.parametrize("call", ["llk.solve_many(boards, workers=2)", "llk.survey(8, 18, 36, 4)"])
def test_ctrl_c_at_any_moment_leaves_no_lock_held(python, call):
    assert int(python("-c", INTERRUPT_AT_EVERY_STEP.format(call=call)).stdout) > 30
