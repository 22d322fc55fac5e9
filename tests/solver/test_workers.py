"""Several threads on one board."""

import _thread
import threading

import pytest

import llk
from llk._solver.jobs import Feature

from boards import hopeless_board
from solving import solve_without


def deals(gravity, count, size=(8, 14, 28)):
    rules = llk.Rules(gravity=gravity)
    return [llk.deal(*size, seed=seed, rules=rules, solvable=False) for seed in range(count)]


@pytest.fixture
def started(monkeypatch):
    """The threads that the test starts."""
    threads, start = [], threading.Thread.start

    def note_and_start(thread):
        threads.append(thread)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", note_and_start)
    return threads


@pytest.mark.parametrize("gravity", ["left", "in", "RRRRRRR.LLLLLL"])
@pytest.mark.parametrize("workers", [2, 5])
def test_a_work_limit_gives_one_result(gravity, workers, started):
    for board in deals(gravity, 6):
        first, second = (
            llk.solve(board, time_limit=None, work_limit=600_000, workers=workers) for _ in range(2)
        )
        assert (first, first.steps) == (second, second.steps)
        assert first.steps < 610_000
        assert llk.replay(board, first.moves).remaining == first.remaining
    assert started and not any(thread.is_alive() for thread in started)


@pytest.mark.parametrize("turns", [2, 1])
def test_workers_reach_the_verdicts_of_one(turns):
    verdicts = set()
    for board in deals("left", 30, (6, 12, 18)):
        board = llk.Board(board, llk.Rules(turns, turns == 1, "left"))
        alone = llk.solve(board, time_limit=None, work_limit=200_000)
        if alone.status != "unknown":
            off = (Feature.EASY_START, Feature.REPAIR, Feature.DIAGRAM, Feature.BREADTH_FIRST)
            shared = solve_without(board, *off, workers=3)
            assert shared.status == alone.status
            assert llk.replay(board, shared.moves).remaining == shared.remaining
            verdicts.add(alone.status)
    assert "unsolvable" in verdicts


def test_an_easy_board_starts_no_thread(started):
    for board in deals("down", 10, (6, 8, 12)) + deals("none", 10):
        assert llk.solve(board, workers=4) == llk.solve(board)
    assert not started


def test_the_time_limit_stops_every_worker(started):
    solution = llk.solve(hopeless_board(), time_limit=0.05, workers=3)
    assert solution.reason == "The time limit ran out."
    assert not any(thread.is_alive() for thread in started)


def test_ctrl_c_stops_every_worker(monkeypatch):
    threads, start = [], threading.Thread.start

    def start_and_interrupt_soon(thread):
        start(thread)
        threads.append(thread)
        if len(threads) == 2:
            start(threading.Timer(0.02, _thread.interrupt_main))

    monkeypatch.setattr(threading.Thread, "start", start_and_interrupt_soon)
    with pytest.raises(KeyboardInterrupt):
        llk.solve(hopeless_board(), time_limit=None, workers=3)
    assert not any(thread.is_alive() for thread in threads)


@pytest.mark.parametrize(("workers", "error"), [(0, ValueError), (1.5, TypeError)])
def test_bad_numbers_of_workers(workers, error):
    with pytest.raises(error, match="workers"):
        llk.solve(llk.Board([[1, 1]]), workers=workers)
