"""A system that has no more threads to give."""

import threading

import pytest

import llk


@pytest.mark.parametrize("command", ["solve hard.txt --workers 64", "survey 4x4 --workers 64"])
def test_a_thread_that_cannot_start_gives_one_line(run, monkeypatch, command):
    started, start = [], threading.Thread.start

    def start_only_one(thread):
        if started:
            raise RuntimeError("can't start new thread")
        started.append(thread)
        start(thread)

    hard = llk.deal(9, 16, 36, seed=3, rules=llk.Rules(gravity="left"), solvable=False)
    llk.save(hard, "hard.txt")
    monkeypatch.setattr("tqdm.tqdm.monitor_interval", 0)  # which would take the one thread
    monkeypatch.setattr(threading.Thread, "start", start_only_one)
    status, _, err = run(command)
    assert (status, err.count("\n")) == (2, 1) and "--workers" in err
    assert not started[0].is_alive()
