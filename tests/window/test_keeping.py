"""No progress is lost: the autosave, and the questions before leaving a game."""

import os
import signal
import subprocess
import sys
import time

import pytest

import llk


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
@pytest.mark.parametrize("content", ["{", '{"format": "llk-game", "version": 3}'])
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


def test_the_command_opens_a_window_and_saves_on_ctrl_c(display, home):
    command = [sys.executable, "-m", "llk", "play"]
    with subprocess.Popen(command, env=os.environ | {"DISPLAY": display}, stderr=-1) as process:
        while process.poll() is None and not (home / "campaign.json").exists():
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 0)
    assert llk.Game.load(home / "campaign.json").level == 1


def stored(home):
    return llk.Game.load(home / "campaign.json")


def campaign_at(level, home):
    home.mkdir()
    llk.Game(level, seed=1).save(home / "campaign.json")


@pytest.mark.parametrize(("level", "afterwards"), [(3, (4, False)), (13, (13, True))])
def test_an_idle_window_does_not_set_the_campaign_back(window, home, level, afterwards):
    campaign_at(level, home)
    first, idle = window(), window()
    first.clear_level()
    first.press("Control-q")
    idle.press("Control-q")
    assert (stored(home).level, stored(home).won) == afterwards and not (first.open or idle.open)


def test_of_two_windows_in_play_the_further_one_is_kept(window, home):
    campaign_at(3, home)
    ahead, behind = window(), window()
    ahead.move(), ahead.move()
    ahead.press("Control-q")
    behind.move()
    assert "not saved" in behind.answering("Cancel", lambda: behind.press("Control-q"))
    behind.wait_until(lambda: behind.notes == "Not autosaved")
    assert stored(home).board.remaining == 14 and "Another window" in behind.status
    behind.clear_level()
    behind.press("Control-q")
    assert stored(home).level == 4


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
        monkeypatch.setattr(player.app.dialogs, "file_to_save", lambda path=path: path)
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
    player.app.keeper.autosave(player.app.game)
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
