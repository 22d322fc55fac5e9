"""Sizes, scrolling and zooming."""

import os
from types import SimpleNamespace

import numpy as np
import pytest

import llk

from screen import virtual_screen


def test_a_huge_board_scrolls_zooms_and_autoplays_in_bulk(window):
    player = window(llk.Game(board=llk.deal(1000, 1000, 64, seed=1)))
    player.settle()
    player.view.origin = [0, 0]  # where it starts depends on the fonts
    player.mouse("<Button-5>", x=9, y=9)
    player.mouse("<Shift-Button-5>", x=9, y=9)
    assert player.view.origin == [80, 80]
    under_pointer, size = player.view.cell_at(300, 300), player.view.cell
    player.mouse("<Control-Button-4>", x=300, y=300)
    assert player.view.cell > size and player.view.cell_at(300, 300) == under_pointer
    player.press("Down", *["Shift-Down"] * 101, "space")
    assert player.app.game.selected[0] == 999 and player.view.shows(player.app.game.selected)
    assert player.stage.scene().faces.size < 1000
    player.press(*["minus"] * 20, "a")
    player.wait_until(lambda: player.board.remaining < 10**6)
    assert player.board.remaining < 10**6 - 1000 and player.view.cell == 2


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_smallest_window_holds_the_board_and_everything_around_it(window, language):
    player = window(llk.Game(13, seed=1, rules=llk.Rules(gravity="down")), language=language)
    root, panels, size = player.root, player.app.panels, player.view.cell
    root.geometry("100x100")
    player.wait_until(lambda: player.view.cell < size)
    root.update()
    assert player.view.shows((-1, -1)) and player.view.shows((8, 12))
    for widget in (*panels.buttons.values(), *panels.figures.values(), panels.status):
        left, top = (
            widget.winfo_rootx() - root.winfo_rootx(),
            widget.winfo_rooty() - root.winfo_rooty(),
        )
        assert widget.winfo_viewable() and widget.winfo_width() >= widget.winfo_reqwidth()
        assert 0 <= left <= root.winfo_width() - widget.winfo_width()
        assert 0 <= top <= root.winfo_height() - widget.winfo_height()


MEASURE = """
from tkinter import font
import llk
from llk._window.app import App, new_root
app = App(new_root(), llk.Game(board=llk.Board([[1] * 12] + [[0] * 12] * 7)), "en")
while app.stage.viewport.size[0] < 100:
    app.root.update()
print(app.stage.viewport.cell, font.nametofont("TkDefaultFont").metrics("linespace"))
"""


@pytest.mark.parametrize("dpi", [96, 192])
def test_a_4k_screen_doubles_everything(display, python, dpi):
    with virtual_screen("3840x2160", dpi) as name:  # in a process of its own, which Tk needs
        cell, line = map(
            int, python("-c", MEASURE, env=os.environ | {"DISPLAY": name}).stdout.split()
        )
    assert 105 < cell < 130 and 32 <= line <= 44


def test_fit_shows_a_large_board_whole(window):
    player = window(llk.Game(board=llk.deal(60, 60, 4, seed=1)))
    assert not player.view.shows((59, 59))
    player.press("Key-0")
    assert player.view.shows((0, 0)) and player.view.shows((59, 59))


def test_a_large_save_reopens_where_its_tiles_are(window, tmp_path):
    grid = np.zeros((300, 300), int)
    grid[150, 100:104] = grid[280, 250:254] = 1
    game = llk.Game(board=llk.Board(grid))
    assert window(game).view.shows((150, 100))
    game.click((280, 250)), game.click((280, 251))
    game.save(tmp_path / "game.json")
    assert window(llk.Game.load(tmp_path / "game.json")).view.shows((280, 252))


def test_scrolling_follows_the_delta_of_a_wheel_or_a_touchpad(window, monkeypatch):
    from tkinter import Canvas

    handlers, bind = {}, Canvas.bind
    monkeypatch.setattr(Canvas, "bind", lambda *given: handlers.update([given[1:]]) or bind(*given))
    player = window(llk.Game(board=llk.deal(100, 100, 4, seed=1)))
    player.settle()
    player.view.origin = [0, 0]  # where it starts depends on the fonts
    for event, delta, origin in (
        ("<MouseWheel>", -360, [0, 240]),
        ("<MouseWheel>", 30, [0, 220]),
        ("<Shift-MouseWheel>", -60, [40, 220]),
    ):
        player.mouse(event, delta=delta)
        assert player.view.origin == origin
    # Only Tk 9 can make this event.
    for right, down, origin in ((-5, 7, [45, 213]), (3, -9, [42, 222])):
        handlers["<TouchpadScroll>"](SimpleNamespace(state=0, delta=right << 16 | down & 0xFFFF))
        assert player.view.origin == origin
