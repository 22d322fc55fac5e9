"""The command as a process: what it imports, its streams and its signals."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from llk._cli import streams

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and signals")


def test_only_numpy_is_imported(python):
    program = (
        "import sys, numpy; before = set(sys.modules); import llk;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before})"
    )
    imported = set(python("-c", program).stdout.split())
    foreign = imported - set(sys.stdlib_module_names) - {"numpy"}
    assert {name for name in foreign if "cython" not in name and name[0] != "_"} == {"llk"}
    assert "tkinter" not in imported


def test_without_tk_only_play_fails_and_says_how_to_mend_it(python):
    program = "import sys; sys.modules['_tkinter'] = None; from llk._cli import main; exit(main())"
    assert python("-c", program, "deal", "2x2").returncode == 0
    play = python("-c", program, "play")
    assert play.returncode == 2 and "python3-tk" in play.stderr and "Traceback" not in play.stderr


@linux_only
def test_without_a_display(python, monkeypatch):
    pytest.importorskip("tkinter")
    monkeypatch.delenv("DISPLAY", raising=False)
    play = python("-m", "llk", "play")
    assert play.returncode == 2 and "DISPLAY" in play.stderr and "Traceback" not in play.stderr


@pytest.mark.parametrize(
    ("interrupt", "status"), [(False, 141), pytest.param(True, 130, marks=linux_only)]
)
def test_a_closed_pipe_and_ctrl_c_end_quietly(interrupt, status):
    with subprocess.Popen(
        [sys.executable, "-m", "llk", "deal", "1000x1000"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdout.read(10)
        if interrupt:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", status)


@linux_only
def test_progress_shows_on_a_terminal():
    import fcntl
    import struct
    import termios

    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    for command in ("stress 8x18", "survey 8x18 --deals 10"):
        subprocess.run([sys.executable, "-m", "llk", *command.split()], stderr=terminal, check=True)
        assert b"0%|" in os.read(screen, 1 << 16)
    os.close(screen), os.close(terminal)


@linux_only
@pytest.mark.parametrize("command", ["solve board.txt", "deal 400x400"])
@pytest.mark.parametrize(
    ("redirection", "why"), [(">&-", " is closed"), (">/dev/full", ": No space left on device")]
)
def test_output_that_cannot_be_written_is_explained(tmp_path, command, redirection, why):
    (tmp_path / "board.txt").write_text("AA")
    result = in_a_shell(f"{command} {redirection}", tmp_path)
    assert (result.returncode, result.stderr) == (2, f"llk: standard output{why}\n")


@linux_only
def test_without_standard_error_the_output_stays_clean(tmp_path):
    assert json.loads(in_a_shell("survey 4x4 --deals 5 --json 2>&-", tmp_path).stdout)["deals"] == 5
    result = in_a_shell("solve missing.txt 2>&-", tmp_path)
    assert (result.returncode, result.stdout) == (2, "")


@linux_only
@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "2</dev/null"])
def test_a_message_that_cannot_be_shown_changes_no_verdict(tmp_path, redirection):
    (tmp_path / "board.txt").write_text("The first level\n\n1 1\n2 2\n")
    result = in_a_shell(f"solve board.txt --json --proof out {redirection}", tmp_path)
    assert (result.returncode, json.loads(result.stdout)["status"]) == (0, "solved")


@linux_only
def test_an_output_never_replaces_the_file_behind_standard_input(tmp_path):
    (tmp_path / "x").write_text("AA")
    result = in_a_shell("solve - --svg x < x", tmp_path)
    assert result.returncode == 2 and (tmp_path / "x").read_text() == "AA"


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch, tmp_path):
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Closed((tmp_path / "out").open("wb")) as closed, monkeypatch.context() as patch:
        patch.setattr(streams, "sys", SimpleNamespace(platform="win32", stdout=closed, stderr=None))
        with pytest.raises(BrokenPipeError), streams.checked_stdout():
            print("1 1")


def in_a_shell(command, folder):
    arguments = ["sh", "-c", f'PYTHONUNBUFFERED= "$0" -m llk {command}', sys.executable]
    return subprocess.run(arguments, cwd=folder, capture_output=True, text=True)
