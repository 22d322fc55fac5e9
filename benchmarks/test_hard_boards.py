"""Searches that take long. score.py says how many hard boards are decided."""

import subprocess
import sys
from pathlib import Path

import pytest

import llk

from deals import uniform

HERE = Path(__file__).parent


@pytest.mark.parametrize("workers", [1, 2])
def test_workers(measure, sized, workers):
    """The time of a step. That of a verdict is mostly luck, since workers search another way."""
    boards = uniform(9, 16, 36, sized(20), llk.Rules(gravity="left"))

    def work(_):
        limits = {"time_limit": None, "work_limit": 10**7}
        return sum(llk.solve(board, workers=workers, **limits).steps for board in boards)

    assert measure("a step, 9x16, gravity left", f"{workers} workers", work, units=int, rounds=2)


def test_scoring_two_engines(tmp_path):
    ours = [sys.executable, "-m", "llk", "solve", "-", "--lines"]
    theirs = [sys.executable, HERE / "yardstick_engine.py"]
    flags = ["--set=8x18", "--set=small", "--plot", plot := tmp_path / "decided.png"]
    command = [sys.executable, HERE / "score.py", *flags, *ours, "--versus", *theirs]
    lines = subprocess.check_output(command, text=True).splitlines()
    decided = [int(line.split()[2]) for line in lines if line.startswith("8x18")]
    assert decided[0] == 100 > decided[1] > 0
    assert plot.read_bytes().startswith(b"\x89PNG")
