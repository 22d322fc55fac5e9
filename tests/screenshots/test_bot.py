"""examples/bot.py wins in llk's own window, knowing only its pixels, and is not fooled."""

import importlib.util
import os
import random
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageGrab

import llk

from screen import virtual_screen, what_is_missing
from synthetic import Look

# The flowers 11 and 12 link, and so do the seasons 13 and 14.
GRID = [[6, 5, 1, 13, 2, 12], [6, 2, 3, 14, 11, 4], [4, 5, 3, 1, 7, 7]]
GROUPS = [(11, 12), (13, 14)]


def load_bot():
    spec = importlib.util.spec_from_file_location(
        "bot", Path(__file__).parents[2] / "examples/bot.py"
    )
    spec.loader.exec_module(bot := importlib.util.module_from_spec(spec))
    return bot


class DrawnGame:
    """A game that needs no display, and in which time passes only while the bot sleeps."""

    look = Look(pitch=(32, 36), corner=(10, 60), size=(320, 190))

    def __init__(self, gravity="none", covered_from=None, groups=GROUPS):
        board = llk.Board(GRID, llk.Rules(gravity=gravity), groups=groups)
        self.board, self.selected, self.covered_from, self.now = board, [], covered_from, 0
        self.bot, self.pictures = load_bot(), {}
        self.bot.time, self.bot.random, self.bot.PATIENCE = self, random.Random(1), 2.5

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += max(seconds, 0.3)

    def grab(self):
        if self.board.remaining == self.covered_from:
            return Image.new("RGB", self.look.size, "white")
        if (state := (str(self.board), *self.selected)) not in self.pictures:
            self.pictures[state] = self.look.screen(self.board.to_array(), self.selected)
        return self.pictures[state]

    def press(self, x, y):
        """The mouse counts half as many places as the picture has. A refusal leaves a selection."""
        cell = (2 * y - 60) // 36, (2 * x - 10) // 32
        if self.selected and self.board.can_link(*self.selected, cell):
            self.board.push(self.selected.pop(), cell)
        else:
            self.selected = [] if self.selected == [cell] else [cell]

    def play(self, **known):
        screen = self.bot.Screen(self.grab, self.press, self.look.size[0] // 2)
        bot = self.bot.Bot(screen, box=self.look.box((3, 6)), shape=(3, 6), **known)
        bot.play()
        return bot


def test_it_learns_on_a_scaled_display():
    refusals = 0
    for groups in (GROUPS, [(11, 13), (12, 14)]):  # so that one first guess is wrong
        game = DrawnGame("left", groups=groups)
        bot = game.play()
        assert game.board.remaining == 0
        assert {rules.gravity for rules in bot.candidates} == {"left"}
        refusals += len(bot.refused)
    assert refusals


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ({"gravity": "up"}, "No gravity explains this look.*They differ at"),
        ({"covered_from": 16}, "No gravity explains this look"),
        ({"covered_from": 0}, "something hides the result"),
    ],
)
def test_it_says_what_it_cannot_explain(game, message):
    game = DrawnGame(**game)
    with pytest.raises(game.bot.GiveUp, match=f"(?s){message}"):
        game.play(gravities=["none"])


@pytest.fixture
def display(monkeypatch):
    if missing := what_is_missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with virtual_screen("800x600") as name:
        monkeypatch.setenv("DISPLAY", name)
        yield name


# Tk keeps its connection to a display for good, and dies with it: so it gets its own process.
def test_it_wins_in_a_real_window(display, python):
    result = python(__file__, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)})
    assert (result.stderr, result.stdout.splitlines()[-1]) == ("", "won"), result.stdout
    assert "Gravity: down\n" in result.stdout and " link.\n" in result.stdout


def play_in_a_window():
    from llk._window.app import App, new_root

    board = llk.Board(np.array(GRID), llk.Rules(gravity="down"), groups=GROUPS)
    app = App(new_root(), llk.Game(board=board), "en")
    app.root.geometry("720x480+40+30")
    canvas = app.stage.surface.canvas

    def grab():
        app.root.update()
        app.root.winfo_pointerxy()  # a round trip, so the server has drawn it all
        return ImageGrab.grab()

    def press(x, y):
        canvas.event_generate("<Button-1>", x=x - canvas.winfo_rootx(), y=y - canvas.winfo_rooty())

    bot = load_bot()
    random.seed(1)
    bot.LONG_QUIET, bot.REACTION, bot.PATIENCE = 0.3, 0.8, 1.0
    try:
        bot.Bot(bot.Screen(grab, press, app.root.winfo_screenwidth())).play()
    except bot.GiveUp as reason:  # the window's congratulations may hide the board
        print(reason)
    print("won" if app.game.won else "lost")
    app.quit()


if __name__ == "__main__":
    play_in_a_window()
