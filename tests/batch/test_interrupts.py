"""Ctrl-C."""

import os
import sys
import threading

import numpy as np
import pytest

import llk

from boards import hopeless_board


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

boards = [llk.deal(8, 18, 36, seed=1)] * 300  # too many to solve without threads
for victim in itertools.count():
    steps = itertools.count()
    try:
        sys.setprofile(interrupt)
        {call}
        sys.setprofile(None)
    except KeyboardInterrupt:
        continue
    if next(steps) <= victim:
        print(victim)
        break
"""


@pytest.mark.parametrize("call", ["llk.solve_many(boards, workers=2)", "llk.survey(8, 18, 36, 4)"])
def test_ctrl_c_at_any_moment_leaves_no_lock_held(python, call):
    assert int(python("-c", INTERRUPT_AT_EVERY_STEP.format(call=call)).stdout) > 30


ENDLESS_SURVEY_ON_A_POOL = """
import multiprocessing, os, signal, threading, llk
from concurrent.futures import ProcessPoolExecutor

signal.signal(signal.SIGINT, signal.default_int_handler)
with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
    pool.submit(int).result()
    threading.Timer(0.3, os.killpg, (0, signal.SIGINT)).start()  # as a terminal sends it
    try:
        rules = llk.Rules(gravity="in")
        llk.survey(60, 60, 254, 100, rules=rules, time_limit=None, executor=pool)
    except KeyboardInterrupt:
        print("interrupted")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_ctrl_c_also_ends_the_chunks_that_a_process_pool_has_queued(python):
    result = python("-c", ENDLESS_SURVEY_ON_A_POOL, start_new_session=True)
    assert (result.returncode, result.stdout) == (0, "interrupted\n")
