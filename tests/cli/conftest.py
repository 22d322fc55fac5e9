"""Runs the `llk` command in an empty folder."""

import contextlib
import signal
import subprocess
import sys

import pytest

from llk._cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command, board=None):
        if board is not None:
            (tmp_path / "board.txt").write_text(board, "utf-8")
        try:
            status = main(command.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def start(tmp_path):
    """Starts the command as a process that Ctrl-C can reach, and ends it after the test."""
    with contextlib.ExitStack() as stack:

        def start(command, module="llk"):
            process = subprocess.Popen(
                [sys.executable, "-m", module, *command.split()],
                cwd=tmp_path,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start
