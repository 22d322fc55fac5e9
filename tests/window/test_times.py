"""The clock, and best times."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import llk
from llk._game.profile import Profile
from llk._window import tiles

SAMPLES = Path(__file__).parents[1] / "samples"


def test_pause_hides_the_tiles_and_stops_the_clock(window):
    player = window([[1, 1]])
    player.press("p", "h", "Right", "s")
    seconds = player.clock.seconds
    assert "Paused" in player.writing() and player.colour((0, 0)) == tiles.FELT
    assert player.clock.seconds == seconds
    player.click((0, 0))
    assert player.app.game.selected is None and player.clock.seconds > seconds


def test_version_1_best_times_open(window, home):
    home.mkdir()
    shutil.copy(SAMPLES / "times-v1.json", home / "times.json")
    assert window().app.panels.figures["best"]["text"] == "Best 1:23"


def test_the_clock_stops_while_the_window_is_minimised(window):
    player = window([[1, 1]])
    clock = player.clock
    player.root.withdraw()  # as a window manager does, to make an icon of it
    player.wait_until(lambda: clock.seconds == clock.seconds)
    seconds = clock.seconds
    player.root.update()
    assert clock.seconds == seconds
    player.root.deiconify()
    player.wait_until(lambda: clock.seconds > seconds)


@pytest.mark.parametrize("key", ["h", "a", "w"])
def test_help_sets_no_record_even_after_a_restart_and_a_save(window, home, tmp_path, key):
    helped = window(llk.Game(3, seed=1))
    helped.press(key)
    helped.wait_until(lambda: helped.status != "Thinking…")
    helped.press("Escape")
    helped.settle()
    helped.move()
    helped.answering("OK", lambda: helped.press("Control-r"))
    helped.app.game.save(tmp_path / "game.json")
    player = window(llk.Game.load(tmp_path / "game.json"))
    player.clear_level()
    assert "sets no record" in player.writing() and not (home / "times.json").exists()
    player.press("space")
    player.clear_level()
    assert "your best yet" in player.writing()


def test_the_menu_shows_the_best_times_of_every_window(window):
    first, second = window([[1, 1]]), window(llk.Game(3, seed=1))
    assert "No best times" in first.answering("OK", lambda: first.choose("Game", "Best times"))
    second.clear_level()
    assert "Level 3:  0:" in first.answering("OK", lambda: first.choose("Game", "Best times"))


def test_records_that_are_set_at_once_are_all_kept():
    with ThreadPoolExecutor(13) as windows:
        [*windows.map(lambda level: Profile().merge_best_times({level: 60.0}), range(1, 14))]
    Profile().merge_best_times({1: 70.0, 2: 50.0})
    assert Profile().read_best_times() == dict.fromkeys(range(1, 14), 60.0) | {2: 50.0}
