"""The real window under Xvfb, driven by mouse and key events."""

import gc
import os
import shutil
import signal
import subprocess
import sys
import time
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import llk
from llk._window import pictures, tiles, words
from llk._window.pen import Pen

from boards import grid_of, hopeless_board
from screen import virtual_screen, what_is_missing

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture(scope="session")
def display():
    if missing := what_is_missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with virtual_screen() as name:
        yield name


class Player:
    def __init__(self, game, language):
        from llk._window.app import App, new_root

        self.root, self.errors, self.open = new_root(), [], True
        self.root.report_callback_exception = lambda *error: self.errors.append(error)
        self.root.bind("<Destroy>", lambda _: setattr(self, "open", False))
        self.app = App(self.root, game, language)
        self.stage, self.view = self.app.stage, self.app.stage.viewport
        self.wait_until(lambda: self.view.size[0] > 100)
        self.root.focus_force()
        self.root.update()

    @property
    def board(self):
        return self.app.game.board

    @property
    def status(self):
        return self.app.panels.status["text"]

    def wait_until(self, condition):
        deadline = time.monotonic() + 60  # only turns a hang into a failure
        while not (self.root.update() or condition()):
            assert time.monotonic() < deadline and not self.errors
            time.sleep(0.002)

    def settle(self):
        self.wait_until(lambda: not self.stage.animating and not self.app.assistant.busy)
        self.root.update()

    def mouse(self, event, **where):
        self.stage.surface.canvas.event_generate(event, **where)

    def click(self, *cells):
        for cell in cells:
            x, y = self.view.centre_of(cell)
            self.mouse("<Button-1>", x=x, y=y)

    def press(self, *keys):
        for key in keys:
            self.root.event_generate(f"<{key}>")

    def push_button(self, name):
        for event in ("<Enter>", "<Button-1>", "<ButtonRelease-1>"):
            self.app.panels.buttons[name].event_generate(event, x=5, y=5)

    def colour(self, cell, across=0.0):
        """What is on screen `across` cell widths right of the cell's centre."""
        self.stage.draw()
        x, y = self.view.centre_of(cell)
        return self.stage.surface.photo.get(x + round(across * self.view.cell), y)

    def banner(self):
        self.root.update()
        canvas = self.stage.surface.canvas
        return " ".join(canvas.itemcget(item, "text") for item in canvas.find_withtag("banner"))


@pytest.fixture
def window(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    players = []

    def window(game=None, rules=None, language="en"):
        if isinstance(game, list):
            game = llk.Game(seed=1, board=llk.Board(game, rules))
        players.append(Player(game, language))
        return players[-1]

    yield window
    for player in players:
        if player.open:
            player.app.quit()
        assert not player.errors
    players.clear()
    gc.collect()  # Tk's objects must be freed on this thread


def clear_level(player):
    for a, b in llk.solve(player.board).moves.tolist():
        player.click(tuple(a), tuple(b))
    player.settle()


def test_a_level_played_by_mouse_leads_to_the_next_and_sets_a_best_time(window):
    player = window(llk.Game(seed=1))
    clear_level(player)
    assert player.app.panels.heading["text"] == "Level 2 of 13" and "best yet" in player.status
    assert player.view.cell_at(*player.view.centre_of((5, 5))) == (5, 5)
    assert player.view.cell_at(*player.view.centre_of((5, 6))) is None
    assert window(llk.Game(seed=1)).app.panels.figures["best"]["text"].startswith("Best 0:")


def test_the_last_level_ends_with_a_congratulation(window):
    player = window(llk.Game(13, seed=1))
    clear_level(player)
    assert "Congratulations" in player.banner()
    player.press("h", "s", "a", "w", "p", "Control-n")
    assert (player.app.game.level, player.banner()) == (1, "")


def test_selection_route_and_vanishing(window):
    player = window([[1, 2, 1, 2]])
    assert player.colour((0, 0), 0.51) == player.colour((-1, 1)) == tiles.FELT
    player.click((0, 0))
    assert player.colour((0, 0), 0.51) != tiles.FELT  # enlarged
    player.click((0, 2))
    assert player.board.remaining == 2
    assert player.colour((-1, 1)) != tiles.FELT != player.colour((0, 2), 0.3)
    player.settle()
    assert player.colour((-1, 1)) == tiles.FELT == player.colour((0, 2), 0.3)


def test_a_level_by_keyboard_alone(window):
    player = window([[1, 2], [1, 2]])
    player.press("Right", "space", "Escape")
    assert player.app.game.selected is None
    player.press("space", "Down", "Return", "Right", "Right", "space", "Up", "space")
    player.settle()
    assert player.app.game.won and "You cleared the board" in player.banner()


def test_clicks_during_an_animation(window):
    player = window([[1, 1, 1, 1, 2, 2]])
    player.click((0, 0), (0, 1), (0, 1), (0, 0))
    assert player.stage.animating and player.app.game.selected is None
    player.click((0, 2))
    assert (player.board.remaining, player.app.game.selected) == (4, (0, 2))
    player.click((0, 3))
    assert player.board.remaining == 2


def test_a_vanishing_tile_does_not_select_the_one_that_fell_into_its_place(window):
    grid = [[2, 3], [1, 3], [1, 2]]
    player = window(grid, llk.Rules(gravity="down"))
    player.click((1, 0), (2, 0), (2, 0))
    assert player.app.game.selected is None and player.board[2, 0] == 2
    player.press("Control-z")
    assert grid_of(player.board) == grid and not player.stage.animating
    player.press("Control-y")
    assert grid_of(player.board) == [[0, 3], [0, 3], [2, 2]]


def test_repeated_hints_during_an_animation_follow_the_fallen_tiles(window):
    player = window([[2, 3], [1, 4], [1, 2], [4, 3]], llk.Rules(gravity="down"))
    player.click((1, 0), (2, 0))
    player.press(*"hHhhh")
    player.settle()
    assert player.board.can_link(*player.stage.highlights.hint)


def test_an_answer_about_an_earlier_position_is_dropped(window):
    player = window([[1, 1, 2, 2]])
    player.press("h")
    player.click((0, 0), (0, 1))
    player.settle()
    assert player.stage.highlights.hint == () and player.status == ""


def test_reshuffles_are_announced_and_restart_forgets_redo(window):
    player = window([[1, 2, 3, 3], [2, 1, 0, 0]])
    player.click((0, 2), (0, 3))
    assert "No move was left" in player.status and player.board.has_move()
    player.push_button("shuffle")
    assert player.status == "The tiles were shuffled."
    player.press("Control-z", "Control-r", "Control-y")
    assert player.board.remaining == 6 and player.app.panels.buttons["redo"].instate(["disabled"])


def test_pause_hides_the_tiles_and_stops_the_clock(window):
    player = window([[1, 1]])
    player.press("p", "h", "Right", "space")
    seconds = player.app.session.clock.seconds
    assert "Paused" in player.banner() and player.colour((0, 0)) == tiles.FELT
    assert player.app.session.clock.seconds == seconds
    player.click((0, 0))
    assert player.app.game.selected is None and player.app.session.clock.seconds > seconds


@pytest.mark.parametrize(
    ("board", "answer"),
    [
        (llk.Board([[1, 1]]), "Yes"),
        (llk.Board([[1, 2, 3, 3], [2, 1, 0, 0]]), "No,"),
        (hopeless_board(), "Not sure"),
    ],
)
def test_can_this_still_be_won(window, monkeypatch, board, answer):
    player = window(llk.Game(board=board))
    monkeypatch.setattr("llk._window.assistant.VERDICT_SECONDS", 0.05)
    player.press("w")
    player.settle()
    assert player.status.startswith(answer)


def test_the_window_answers_while_the_solver_works(window, monkeypatch):
    player = window(llk.Game(board=hopeless_board()))
    monkeypatch.setattr("llk._window.assistant.VERDICT_SECONDS", 1e9)
    player.press("w")
    player.click((0, 0))
    assert player.status == "Thinking…" and player.app.game.selected == (0, 0)


def test_autoplay_can_be_stopped_and_sets_no_record(window, monkeypatch, home):
    player = window(llk.Game(3, seed=1))
    player.press("a")
    player.wait_until(lambda: player.board.remaining < 18)
    player.press("a")
    left = player.board.remaining
    player.settle()
    assert player.board.remaining == left > 0
    monkeypatch.setattr("llk._window.assistant.SLOWEST_STEP_MS", 1)
    player.push_button("autoplay")
    player.settle()
    assert player.app.game.level == 4 and not (home / "times.json").exists()


def test_a_huge_board_scrolls_zooms_and_autoplays_in_bulk(window):
    player = window(llk.Game(board=llk.deal(1000, 1000, 64, seed=1)))
    player.mouse("<Button-5>", x=9, y=9)
    player.mouse("<Shift-Button-5>", x=9, y=9)
    assert player.view.origin == [80, 80]
    under_pointer, size = player.view.cell_at(300, 300), player.view.cell
    player.mouse("<Control-Button-4>", x=300, y=300)
    assert player.view.cell > size and player.view.cell_at(300, 300) == under_pointer
    player.press("Down", *["Shift-Down"] * 101, "space")
    assert player.app.game.selected[0] == 999 and player.view.shows(player.app.game.selected)
    assert player.stage.scene().kinds.size < 1000
    player.press(*["minus"] * 20, "a")
    player.wait_until(lambda: player.board.remaining < 10**6)
    assert player.board.remaining < 10**6 - 1000 and player.view.cell == 2


def test_the_board_follows_the_window_size(window):
    player = window(llk.Game(seed=1))
    size = player.view.cell
    player.root.geometry("600x500")
    player.wait_until(lambda: player.view.cell < size)
    assert player.view.shows((-1, -1)) and player.view.shows((6, 8))


def test_the_campaign_resumes_and_other_games_leave_it_alone(window):
    first = window()
    start = first.board.copy()
    first.click(*first.app.game.hint())
    left = first.board.copy()
    first.press("Control-q")
    other = window(llk.Game(7))
    other.click(*other.app.game.hint())
    other.press("Control-q")
    again = window()
    assert again.board == left and "Welcome back" in again.status
    again.press("Control-z")
    assert again.board == start


def test_version_1_best_times_open(window, home):
    home.mkdir()
    shutil.copy(SAMPLES / "times-v1.json", home / "times.json")
    assert window().app.panels.figures["best"]["text"] == "Best 1:23"


@pytest.mark.parametrize("name", ["campaign.json", "times.json"])
@pytest.mark.parametrize("content", ["{", '{"format": "llk-game", "version": 3}'])
def test_unreadable_files_are_reported_and_kept(window, home, name, content):
    home.mkdir()
    (home / name).write_text(content)
    player = window()
    assert name in player.status and "left as it is" in player.status
    clear_level(player)
    player.press("Control-q")
    assert (home / name).read_text() == content


def test_a_folder_that_cannot_be_written_does_not_stop_play(window, home):
    home.write_text("a file is in the way")
    player = window()
    player.wait_until(lambda: "Could not save" in player.status)
    clear_level(player)
    assert player.app.game.level == 2


def test_the_command_opens_a_window_and_saves_on_ctrl_c(display, home):
    command = [sys.executable, "-m", "llk", "play"]
    with subprocess.Popen(command, env=os.environ | {"DISPLAY": display}, stderr=-1) as process:
        while process.poll() is None and not (home / "campaign.json").exists():
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 0)
    assert llk.Game.load(home / "campaign.json").level == 1


def test_the_language_follows_the_locale_unless_chosen(window, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN:en")
    assert window(llk.Game(), language=None).app.panels.buttons["hint"]["text"] == "提示"
    assert window(llk.Game(), language="en").app.panels.buttons["hint"]["text"] == "Hint"


def test_translations_take_the_same_values():
    assert all(
        english.count("{") == chinese.count("{") for english, chinese in words.WORDS.values()
    )


def test_all_kinds_look_different_even_in_grey():
    assert len({tiles.tile_image(kind, 40).convert("L").tobytes() for kind in range(1, 256)}) == 255


def test_the_first_36_differ_in_outline():
    def silhouette(draw):
        image = Image.new("RGB", (100, 100))
        draw(Pen(image, (0, 0, 100), tiles.WHITE, tiles.BLACK, plain=True))
        return np.asarray(image)[..., 0] > 0

    shapes = [silhouette(draw) for draw, _ in pictures.PICTURES]
    assert len(shapes) == 36
    assert max((a & b).sum() / (a | b).sum() for a, b in combinations(shapes, 2)) < 0.8
