"""`llk bot` as a user starts it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from llk._bot import desktop
from llk._cli import main

from fake_game import FakeGame
from screen import virtual_screen, what_is_missing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the mouse is X11's")

# llk's own window. It says when it is up, and ends with 0 if it was won when its input closes.
WINDOW = """
import sys, llk
from llk._window.app import App, new_root
grid = [[6, 5, 1, 8, 2, 9], [6, 2, 3, 8, 9, 4], [4, 5, 3, 1, 7, 7]]
app = App(new_root(), llk.Game(board=llk.Board(grid, llk.Rules(gravity="down"))), "en")
app.root.geometry("720x480+40+30")
app.root.wait_visibility()
app.root.update()
print("up", flush=True)
app.root.createfilehandler(sys.stdin, 2, lambda *_: app.root.quit())
app.root.mainloop()
sys.exit(not app.game.won)
"""


@pytest.fixture(autouse=True)
def x11(monkeypatch):
    for name in ("WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def window(monkeypatch):
    tools = [
        f"{name} is not installed" for name in ("openbox", "xdotool") if not shutil.which(name)
    ]
    if missing := what_is_missing() or ", and ".join(tools):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with virtual_screen("800x600") as name:
        monkeypatch.setenv("DISPLAY", name)
        with subprocess.Popen(["openbox", "--sm-disable", "--startup", "echo"], **pipes) as manager:
            try:
                manager.stdout.readline()
                with subprocess.Popen([sys.executable, "-c", WINDOW], **pipes) as window:
                    window.stdout.readline()
                    yield window
            finally:
                manager.terminate()


def test_it_wins_in_a_real_window(window, python):
    result = python("-m", "llk", "bot")
    assert (result.returncode, result.stderr) == (0, "")
    assert re.fullmatch(r"Level 1: 18 tiles on 3x6 cells.\nCleared in \d+ s.\n", result.stdout)
    window.stdin.close()
    assert window.wait() == 0


@pytest.fixture
def dead_game(monkeypatch, tmp_path):
    game = FakeGame([[1, 2, 3, 3, 4, 5], [2, 1, 6, 6, 7, 7], [8, 8, 9, 9, 4, 5]])
    game.lend_clock(monkeypatch)
    monkeypatch.setattr(desktop, "open_desktop", game.desktop)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return game


def test_giving_up_takes_two_lines_and_saves_a_picture(dead_game, capsys):
    assert main(["bot", "--box", "10,60,202,168", "--shape", "3x6"]) == 1
    reason, where = capsys.readouterr().err.splitlines()
    assert (
        reason == "llk: 4 tiles are left: the game takes no more moves, and there is no --shuffle"
    )
    path = Path(where.removeprefix("llk: what the bot saw is in "))
    assert path.stat().st_mode & 0o077 == 0
    with Image.open(path) as picture:
        assert picture.size == dead_game.look.size


@pytest.mark.parametrize(
    ("flags", "message"),
    [("--ok 340,10", "--ok is off the 340x220 screen"), ("--box 0,0,900,900", "box must be")],
)
def test_places_off_the_screen(dead_game, capsys, flags, message):
    assert main(["bot", *flags.split()]) == 2
    assert message in capsys.readouterr().err and not dead_game.clicks


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("XDG_SESSION_TYPE", "wayland", "cannot work on Wayland"),
        ("WAYLAND_DISPLAY", "wayland-0", "cannot work on Wayland"),
        ("PATH", "", "apt install xdotool"),
    ],
)
def test_it_says_why_it_cannot_start(monkeypatch, capsys, variable, value, message):
    monkeypatch.setenv(variable, value)
    assert main(["bot"]) == 2
    assert message in capsys.readouterr().err
