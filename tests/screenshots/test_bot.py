"""examples/bot.py wins in llk's own window, knowing only its pixels."""

import os
import runpy
import sys
import time
from pathlib import Path

import pytest
from PIL import ImageGrab

import llk

from screen import virtual_screen, what_is_missing

BOT = Path(__file__).parents[2] / "examples/bot.py"


@pytest.fixture
def display(monkeypatch):
    if missing := what_is_missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with virtual_screen("1100x800") as name:
        monkeypatch.setenv("DISPLAY", name)
        yield name


# Tk keeps its connection to a display for good, and dies with it: so it gets its own process.
def test_the_bot_wins(display, python):
    result = python(__file__, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)})
    assert (result.stderr, result.stdout.splitlines()[-1]) == ("", "won")
    assert result.stdout.startswith("96 tiles: playing 10 moves\n76 tiles")


def play():
    from llk._window.app import App, new_root

    app = App(new_root(), llk.Game(board=llk.deal(8, 12, 24, seed=1)), "en")
    app.root.geometry("900x680+70+40")
    canvas = app.stage.surface.canvas

    def look():
        while app.root.update() or app.stage.viewport.size[0] != 900 or app.stage.animating:
            time.sleep(0.01)
        app.stage.draw()
        app.root.update()
        app.root.winfo_pointerxy()  # a round trip, so the server has drawn it all
        return ImageGrab.grab()

    def click(x, y):
        canvas.event_generate("<Button-1>", x=x - canvas.winfo_rootx(), y=y - canvas.winfo_rooty())

    print("won" if runpy.run_path(str(BOT))["clear"](look, click) and app.game.won else "lost")
    app.quit()


if __name__ == "__main__":
    play()
