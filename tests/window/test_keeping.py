"""No progress is lost: the autosave, and the questions before leaving a game."""

import os
import signal
import subprocess
import sys
import time

import pytest

import llk
from llk._game.inside import state_of
from llk._game.profile import Profile


def test_the_campaign_resumes_and_other_games_leave_it_alone(window):
    first = window()
    start = first.board.copy()
    first.click(*first.app.game.hint())
    left = first.board.copy()
    first.press("Control-q")
    other = window(llk.Game(7))
    other.click(*other.app.game.hint())
    other.answering("No", lambda: other.press("Control-q"))
    again = window()
    assert again.board == left and "Welcome back" in again.status
    again.press("Control-z")
    assert again.board == start


@pytest.mark.parametrize("name", ["campaign.json", "times.json"])
@pytest.mark.parametrize("content", ["{", '{"format": "llk-game", "version": 4}'])
def test_unreadable_files_are_reported_and_kept(window, home, name, content):
    home.mkdir()
    (home / name).write_text(content)
    player = window()
    assert name in player.status and "left as it is" in player.status
    player.clear_level()
    player.app.quit()
    assert (home / name).read_text() == content


def test_a_new_campaign_says_why_it_cannot_be_saved(window, home):
    home.mkdir()
    (home / "campaign.json").write_text("{")
    player = window([[1, 1]])
    player.press("Control-n")
    assert "left as it is" in player.status and player.notes == "Not autosaved"


def test_a_folder_that_cannot_be_written_does_not_stop_play(window, home):
    home.write_text("a file is in the way")
    player = window()
    player.wait_until(lambda: "Could not save" in player.status)
    player.clear_level()
    assert player.app.game.level == 2


@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_command_leaves_the_campaign_saved_and_free(display, home, stop, status):
    command = [sys.executable, "-m", "llk", "play"]
    with subprocess.Popen(command, env=os.environ | {"DISPLAY": display}, stderr=-1) as process:
        while process.poll() is None and not (home / "campaign.json").exists():
            time.sleep(0.02)
        assert not Profile().claim_campaign()
        process.send_signal(getattr(signal, stop))
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", status)
    assert stored(home).level == 1 and Profile().claim_campaign()


MOVE_AND_STOP = """
import os, signal, sys
from llk._cli import main
from llk._window.app import App

def run(app, run=App.run):
    app.table.move(app.game.hint())
    app.root.after(0, os.kill, os.getpid(), getattr(signal, sys.argv[1]))
    return run(app)

signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
App.run = run
sys.exit(main(["play", "--level", "5", "--lang", "en"]))
"""


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_rescues_moves_that_are_not_autosaved(display, home, python, stop):
    campaign_at(7, home)
    result = python("-c", MOVE_AND_STOP, stop, env=os.environ | {"DISPLAY": display})
    (rescued,) = home.glob("rescued-*.json")
    assert result.returncode == 128 + getattr(signal, stop) and str(rescued) in result.stderr
    assert (llk.Game.load(rescued).board.remaining, stored(home).level) == (46, 7)


def test_only_moves_that_would_be_lost_are_rescued(window, home, tmp_path):
    campaign, untouched, saved = window(), window(llk.Game(5)), window(llk.Game(5))
    campaign.move(), saved.move()
    saved.app.dialogs.file_to_save = lambda: str(tmp_path / "game.json")
    saved.press("Control-s")
    for player in (campaign, untouched, saved):
        player.app.quit()
    assert not [*home.glob("rescued-*")]


def test_a_rescue_that_fails_says_so_and_still_closes(window, home, caplog):
    home.write_text("a file is in the way")
    player = window(llk.Game(5))
    player.move()
    player.app.quit()
    assert "could not be saved" in caplog.text and not player.open


def stored(home):
    return llk.Game.load(home / "campaign.json")


def campaign_at(level, home):
    home.mkdir()
    llk.Game(level, seed=1).save(home / "campaign.json")


def test_a_move_in_a_second_window_does_not_set_a_finished_campaign_back(window, home):
    campaign_at(13, home)
    first, second = window(), window()
    assert second.board == first.board and "Another window" in second.status
    assert (first.notes, second.notes) == ("", "Not autosaved")
    first.clear_level()
    first.press("Control-q")
    second.move()
    assert "not saved" in second.answering("No", lambda: second.press("Control-q"))
    assert stored(home).won


def test_closing_an_idle_window_keeps_the_others_redo_history_and_help(window, home):
    campaign_at(3, home)
    first, idle = window(), window()
    first.move()
    first.press("Control-z", "h")
    first.settle()
    first.press("Control-q")
    idle.press("Control-q")
    assert stored(home).can_redo and state_of(stored(home)).clock.helped and not idle.open


def test_a_new_campaign_in_a_second_window_leaves_the_first_ones_alone(window, home):
    campaign_at(7, home)
    first, second = window(), window()
    second.press("Control-n")
    assert second.app.game.level == 1 and "Another window" in second.status
    first.press("Control-q")
    second.app.quit()
    assert stored(home).level == 7


def test_resuming_takes_the_campaign_as_the_other_window_left_it(window, home):
    campaign_at(3, home)
    first, second = window(), window()
    first.move()
    first.press("Control-q")
    second.choose("Game", "Resume campaign")
    assert second.board == first.board and second.notes == ""
    second.move()
    second.press("Control-q")
    assert stored(home).board.remaining == 14


def test_a_saved_copy_becomes_the_campaign(window, home):
    player = window(llk.Game(5))
    player.choose("Game", "Make this my campaign")
    player.move()
    assert player.notes == ""
    player.press("Control-q")
    assert stored(home).board == player.board


def test_a_second_windows_progress_becomes_the_campaign_once_the_first_has_closed(window, home):
    campaign_at(3, home)
    first, second = window(), window()
    second.move()
    second.choose("Game", "Make this my campaign")
    assert "Another window" in second.status and second.app.keeper.unsaved
    first.press("Control-q")
    assert "level 3" in second.answering("OK", lambda: second.app.command("adopt_campaign"))
    assert stored(home).board == second.board != first.board


def test_the_menu_leads_back_to_the_campaign(window, home, tmp_path):
    player = window()
    player.move()
    left = player.board.copy()
    (tmp_path / "board.txt").write_text("1 1 2 2")
    player.app.dialogs.file_to_open = lambda: str(tmp_path / "board.txt")
    player.press("Control-o")
    assert player.board.shape == (1, 4) and Profile().claim_campaign()
    player.move()
    assert "not saved" in player.answering("No", lambda: player.choose("Game", "Resume campaign"))
    assert player.board == left and player.notes == ""


@pytest.mark.parametrize(
    "command", ["new_campaign", "adopt_campaign", "restart", "leave", "save_as"]
)
def test_enter_never_discards_work(window, home, monkeypatch, command):
    campaign_at(7, home)
    player = window(llk.Game(5))
    player.move()
    player.app.keeper.unsaved = command == "leave"
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **_: home / "campaign.json")

    def press_the_default(widgets):
        tcl = player.root.tk
        buttons = [
            name for name in widgets.values() if tcl.call("winfo", "class", name) == "TButton"
        ]
        (default,) = (
            name for name in buttons if str(tcl.call(name, "cget", "-default")) == "active"
        )
        assert default == widgets["Cancel"]
        tcl.call(default, "invoke")

    player.in_dialog(press_the_default)
    player.app.command(command)
    assert (player.app.game.level, player.board.remaining, stored(home).level) == (5, 46, 7)
    assert player.open and Profile().claim_campaign()


def test_a_board_is_not_autosaved_while_the_question_about_the_campaign_is_open(window, home):
    campaign_at(7, home)
    player = window([[1, 1]])
    player.app.dialogs.confirm = lambda _: player.app.keeper.autosave()
    player.press("Control-n")
    assert stored(home).level == 7


def test_a_dialog_that_takes_no_grab_still_holds_commands_back(window, monkeypatch, home):
    """Timers, the close button and Ctrl-C go on behind the dialogs of Windows and macOS."""
    player = window()
    player.move()

    def native_dialog(**_):
        player.app.command("undo"), player.app.command("leave"), player.app.quit()
        player.root.update()
        assert player.open and stored(home).board.remaining == player.board.remaining == 46

    monkeypatch.setattr("tkinter.filedialog.askopenfilename", native_dialog)
    player.app.command("open")
    while player.open:
        player.root.tk.dooneevent()


def test_quitting_asks_about_moves_that_are_not_saved(window, monkeypatch, tmp_path):
    untouched, player = window([[1, 1]]), window(llk.Game(5))
    untouched.press("Control-q")
    assert not untouched.open and player.notes == "Not autosaved"
    player.move()
    player.answering(
        "Cancel", lambda: player.root.tk.eval(player.root.protocol("WM_DELETE_WINDOW"))
    )
    for path in ("", tmp_path / "missing" / "game.json", tmp_path / "game.json"):
        assert player.open
        monkeypatch.setattr(player.app.dialogs, "file_to_save", lambda path=path: str(path))
        player.answering("Yes", lambda: player.press("Control-q"))
    assert not player.open and llk.Game.load(path).board.remaining == 46


def test_restarting_asks_first(window):
    player = window()
    player.move()
    assert "Give up your moves" in player.answering("Cancel", lambda: player.press("Control-r"))
    assert player.board.remaining == 46
    player.answering("OK", lambda: player.press("Control-r"))
    assert player.board.remaining == 48


def test_a_new_campaign_is_saved_however_the_window_began(window, home):
    campaign_at(7, home)
    player = window(llk.Game(5))
    assert "level 7" in player.answering("Cancel", lambda: player.press("Control-n"))
    player.app.keeper.autosave()
    assert (player.app.game.level, stored(home).level) == (5, 7)
    player.answering("OK", lambda: player.press("Control-n"))
    player.move()
    assert player.notes == ""
    player.press("Control-q")
    assert (stored(home).level, stored(home).board) == (1, player.board)


@pytest.mark.parametrize("command", ["restart", "save_as", "new_game"])
def test_ctrl_c_during_a_dialog(window, home, command):
    player = window()
    player.move()
    player.in_dialog(lambda _: player.app.quit())
    player.app.command(command)
    while player.open:
        player.root.tk.dooneevent()
    assert stored(home).board.remaining == 46


def test_ctrl_c_while_a_menu_is_open(window):
    player = window()
    bar = player.root.tk.eval("lsearch -inline [winfo children .] .#*")  # Tk's copy, on screen
    player.root.tk.call("grab", bar)
    player.app.quit()
    assert not player.open
