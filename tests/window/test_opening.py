"""New games and files, from the menu and from the command line."""

import gc
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import llk
from llk._cli import main
from llk._window import painter, tiles

from boards import grid_of

OPEN = "Open a board, save, pack or screenshot…"
PAIRS = llk.Board([[1, 1, 2, 2]], llk.Rules(gravity="left"))


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("board.txt").write_text("My level\n\n1 2 2 1\n3 4 4 3\n")
    llk.Game(3).save("save.json")
    llk.save_levels([PAIRS, PAIRS], "pack.json")


def open_file(player, path):
    player.app.dialogs.file_to_open = lambda: str(path)
    player.choose("Game", OPEN)


def test_the_menu_opens_boards_saves_and_packs_and_leaves_the_campaign_alone(window, files, home):
    player = window()
    player.move()
    for path, heading in (
        ("save.json", "Level 3 of 13"),
        ("pack.json", "Level 1 of 2"),
        ("board.txt", "2×4 board"),
    ):
        open_file(player, path)
        assert player.app.panels.heading["text"] == heading and "Not autosaved" in player.notes
    assert "skipped line 1" in player.status
    player.press("Control-q")
    assert llk.Game.load(home / "campaign.json").board.remaining == 46


def test_opening_loses_nothing(window, files):
    player = window([[1, 1, 2, 2]])
    player.move()
    Path("bad.json").write_text('{"format": "llk-levels", "version": 3}')
    player.answering("No", lambda: open_file(player, "bad.json"))
    assert "newer llk" in player.status
    open_file(player, "missing.txt")
    assert "No such file" in player.status
    player.answering("Cancel", lambda: open_file(player, "save.json"))
    assert grid_of(player.board) in ([[0, 0, 2, 2]], [[1, 1, 0, 0]])


@pytest.fixture
def shot(tmp_path):
    grid = llk.deal(5, 8, 10, seed=1).to_array()
    grid[2, 3] = 11
    picture = Image.new("RGB", (480, 336), tiles.FELT)
    for (row, col), kind in np.ndenumerate(grid):
        tile = tiles.tile_image(int(kind), 48)
        picture.paste(tile, (48 + 48 * col, 48 + 48 * row), tile)
    picture.save(tmp_path / "shot.png")
    return tmp_path / "shot.png"


def test_a_screenshot_opens_under_the_rules_given_with_its_doubts_marked(window, shot):
    player = window([[1, 1]])
    player.answering("Cancel", lambda: open_file(player, shot))
    assert player.board.shape == (1, 2)

    def choose_gravity(widgets):
        player.root.grab_current().choices["gravity"].set("down")
        player.root.tk.call(widgets["OK"], "invoke")

    player.in_dialog(choose_gravity)
    open_file(player, shot)
    assert player.board.rules == llk.Rules(gravity="down")
    assert player.board.shape == (5, 8) and "may be misread" in player.status
    assert player.colour((2, 3), 0.45) == painter.DOUBT


@pytest.mark.parametrize(("flags", "gravity"), [([], "down"), (["--gravity", "up"], "up")])
def test_the_command_asks_for_a_screenshots_rules_unless_given(
    display, shot, monkeypatch, flags, gravity
):
    def run(app):
        app.root.update()
        shown.extend([app.game.board.rules.gravity, list(app.stage.highlights.doubtful)])
        app.quit()

    def form(*_):
        return SimpleNamespace(rules=llk.Rules(gravity=next(answers)))

    shown, answers = [], iter(["DUD", "down"])  # the first does not fit, so it asks again
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setattr("llk._window.app.App.run", run)
    monkeypatch.setattr("llk._window.switcher.RulesForm", form)
    assert main(["play", str(shot), *flags]) == 0
    assert shown[0] == gravity and (2, 3) in shown[1]
    gc.collect()  # Tk's objects must be freed on this thread


def test_the_window_lives_and_can_be_closed_while_a_file_is_read(window, files, monkeypatch):
    player, let_go = window([[1, 1, 2, 2]]), threading.Event()
    monkeypatch.setattr("llk._window.switcher.open_file", lambda *_: let_go.wait(60))
    player.root.after(0, lambda: (player.click((0, 0), (0, 1)), player.app.quit()))
    open_file(player, "board.txt")
    while player.open:
        player.root.tk.dooneevent()
    let_go.set()
    assert player.board.remaining == 4


def test_advice_for_a_file_names_the_command_that_can_take_it(window, files):
    Path("my board.txt").write_text("1 - 2\n2 - 1\n")
    player = window([[1, 1]])
    open_file(player, "my board.txt")
    assert "--empty" in player.status and "llk play 'my board.txt'" in player.status


def test_enter_on_cancel_starts_no_game(window):
    player = window([[1, 1]])

    def press_enter(widgets):
        cancel = player.root.nametowidget(widgets["Cancel"])
        cancel.focus_force()
        player.root.update()
        cancel.event_generate("<Return>")

    player.in_dialog(press_enter)
    player.choose("Game", "New game…")
    assert player.board.shape == (1, 2)


def test_a_won_game_offers_another_like_it_and_the_form_remembers_it(window):
    rules, offered = llk.Rules(3, outside=False), []
    player = window([[1, 1, 2, 2], [-1, 3, 3, 0]], rules)
    player.clear_level()
    assert "play again" in player.writing()
    player.press("space")
    assert (player.board.remaining, player.board.rules, player.board[1, 0]) == (6, rules, -1)

    def look(widgets):
        offered.extend(field.get() for field in player.root.grab_current().sizes.values())
        player.root.tk.call(widgets["Cancel"], "invoke")

    player.in_dialog(look)
    player.choose("Game", "New game…")
    assert offered == ["2", "4", "3"]


@pytest.mark.parametrize("levels", [None, [llk.Board([[1, 1]]), llk.Board([[2, 2]])]])
def test_won_levels_begin_again(window, levels):
    player = window(llk.Game(2 if levels else 13, levels=levels))
    player.clear_level()
    player.click((0, 0))
    assert (player.app.game.level, player.board.remaining) == (1, 2 if levels else 48)


@pytest.mark.parametrize("command", ["how_to_play", "best_times"])
def test_the_clock_stops_and_the_tiles_hide_behind_what_is_read(window, command):
    player, seen = window([[1, 1]]), []

    def look(widgets):
        seen.extend([player.clock.seconds, player.writing(), player.clock.seconds])
        player.root.tk.call(widgets["OK"], "invoke")

    player.in_dialog(look)
    player.app.command(command)
    assert seen[0] == seen[2] and "Paused" in seen[1] and "Paused" not in player.writing()
    player.wait_until(lambda: player.clock.seconds > seen[0])


def test_a_new_game_of_any_size_and_rules(window, home):
    player, problems = window(llk.Game(3)), []

    def fill_in(widgets):
        form = player.root.grab_current()
        form.choices["gravity"].set("down"), form.choices["max_turns"].set("no limit")
        for rows, cols in (("x", 4), (3, 3), (9999, 9998), (3, 4)):
            form.sizes["rows"].set(rows), form.sizes["cols"].set(cols)
            problems.append(form.problem["text"])
            player.root.tk.call(widgets["OK"], "invoke")

    player.in_dialog(fill_in)
    player.choose("Game", "New game…")
    assert "Rows" in problems[1] and "pairs" in problems[2] and "too large" in problems[3]
    assert (player.board.shape, player.board.rules) == ((3, 4), llk.Rules(None, gravity="down"))

    def ask_for_the_campaign(widgets):
        player.root.grab_current().campaign.set(True)
        player.root.tk.call(widgets["OK"], "invoke")

    player.in_dialog(ask_for_the_campaign)
    player.choose("Game", "New game…")
    player.press("Control-q")
    assert llk.Game.load(home / "campaign.json").board.rules == llk.Rules(None, gravity="down")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("pack.json", "Level 1 of 2 Gravity: left"),
        ("pack.json --level 2", "Level 2 of 2"),
        ("save.json", "Level 3 of 13"),
        ("--size 2x4 --gravity DU+left", "2×4 board Gravity: DU+left"),
        ("--level 2 --gravity in --middle first", "Level 2 of 13 Gravity: towards the centre"),
        ("dead.txt", "the tiles were reshuffled"),
    ],
)
def test_the_command_opens(display, files, monkeypatch, arguments, shown):
    def run(app):
        labels = app.panels.heading, app.panels.notes, app.panels.status
        app.root.update()
        texts.extend(label["text"] for label in labels)
        app.quit()

    texts = []
    Path("dead.txt").write_text("1 2\n2 1\n")
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setattr("llk._window.app.App.run", run)
    assert main(["play", "--lang", "en", *arguments.split()]) == 0 and shown in " ".join(texts)
    gc.collect()  # Tk's objects must be freed on this thread


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("pack.json --gravity up", "its own rules"),
        ("save.json --gravity up", "its own rules"),
        ("pack.json --level 3", "the pack has 1 to 2"),
        ("--level 0", "the campaign has 1 to 13"),
        ("save.json --level 1", "--level goes with"),
        ("board.txt --level 1", "--level goes with"),
        ("--size 4x4 --level 1", "--level goes with"),
        ("--gravity DU", "level 11 of the campaign"),
    ],
)
def test_flags_that_do_not_apply_are_refused(files, capsys, arguments, why):
    assert main(["play", *arguments.split()]) == 2
    assert why in capsys.readouterr().err


def test_the_form_takes_a_gravity_map_and_keeps_the_present_rules(window):
    player, problems = window([[1, 1]], llk.Rules(7, gravity="up+left")), []

    def fill_in(widgets):
        form = player.root.grab_current()
        assert form.choices["gravity"].get() == "up+left"
        for gravity in ("DX", "DUDU", " DU "):
            form.choices["gravity"].set(gravity)
            problems.append(form.problem["text"])
            player.root.tk.call(widgets["OK"], "invoke")

    player.in_dialog(fill_in)
    player.choose("Game", "New game…")
    assert "character 2" in problems[1] and "1x2" in problems[2]
    assert player.board.rules == llk.Rules(7, gravity="DU")
    player.press("Control-n")
    assert "level 11" in player.status and player.app.game.level is None
