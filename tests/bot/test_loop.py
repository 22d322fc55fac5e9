"""The bot against a fake game, which is given the habits of real ones in turn."""

import dataclasses
import itertools

import numpy as np
import pytest

import llk
from llk._bot import eyes, level, levels
from llk._bot.level import Buttons, GiveUp

from fake_game import OK, SHUFFLE, FakeGame

GRID = [[6, 5, 1, 8, 2, 9], [6, 2, 3, 8, 9, 4], [4, 5, 3, 1, 7, 7]]
LARGER = [[1, 2, 3, 3, 4, 5], [6, 2, 7, 8, 4, 9], [6, 1, 10, 8, 11, 9], [12, 12, 10, 7, 11, 5]]
CROSSED = [[1, 2, 3, 3, 4, 5], [2, 1, 6, 6, 7, 7], [8, 8, 9, 9, 4, 5]]  # the 1s and 2s never link


def scattered(rows, cols):
    """The reader finds only a board that looks dealt."""
    return llk.deal(rows, cols, rows * cols // 4, seed=1, solvable=False).to_array()


@pytest.fixture
def play(monkeypatch):
    def play(game, count=1, *, ok=None, shuffle=None, boxed=True, **rules):
        game.lend_clock(monkeypatch)
        hints = {"box": game.look.box(game.grid.shape), "shape": game.grid.shape} if boxed else {}
        list(levels.play_levels(game.desktop(), count, Buttons(ok, shuffle), rules, hints))
        assert game.cleared == count
        assert all(game.cell_at(point) or point in (ok, shuffle) for point in game.clicks)
        assert not game.cell_at(game.pointer)

    return play


def after_move(game, number, action):
    game.after_move = lambda: len(game.moves) == number and action()


def test_it_plays_runs_of_moves_between_looks(play, monkeypatch):
    game, readings, read = FakeGame(LARGER), [], eyes.read_screenshot
    monkeypatch.setattr(
        eyes, "read_screenshot", lambda *a, **k: readings.append(a) or read(*a, **k)
    )
    play(game, gravity="none")
    assert len(game.clicks) == 24 and len(readings) < len(game.moves)


@pytest.mark.parametrize("gravity", ["down", "in-horizontal", "out"])
def test_it_learns_the_gravity_without_a_wrong_click(play, gravity):
    game = FakeGame(LARGER)
    game.rules = llk.Rules(gravity=gravity)
    play(game)
    assert len(game.clicks) == 24


@pytest.mark.parametrize("gravities", [("left", "down", "right", "up"), ("UD",)])
def test_gravity_that_changes_or_has_no_name(play, gravities):
    game, turns = FakeGame(LARGER), itertools.cycle(gravities)
    game.after_move = lambda: setattr(game, "rules", llk.Rules(gravity=next(turns)))
    play(game, shuffle=SHUFFLE)


def test_it_learns_from_tiles_that_fall_late(play):
    game, hanging, play_move = FakeGame(LARGER), [], FakeGame.play
    game.rules, game.animation = llk.Rules(gravity="down"), 1.0

    def play_and_hang(a, b):
        hanging[:] = [game.grid.copy()]
        hanging[0][a] = hanging[0][b] = 0
        play_move(game, a, b)

    game.play = play_and_hang
    game.shown = lambda: hanging[0] if game.now < game.listens_at else game.grid
    play(game)
    assert len(game.clicks) <= 24 + 16


@pytest.mark.parametrize("habit", [{"shortest_click": 0.05}, {"animation": 0.7}], ids=str)
def test_it_slows_down_after_a_miss(play, habit):
    game = FakeGame(LARGER)
    vars(game).update(habit)
    play(game)
    assert 24 < len(game.clicks) <= 24 + 12


def test_a_tile_that_stays_selected_is_clicked_again(play):
    game = FakeGame(GRID)
    click = game.click
    game.click = lambda point: len(game.clicks) == 2 or click(point)
    play(game)
    assert game.clicks[2:5] == [game.clicks[0], *game.clicks[:2]] and len(game.clicks) == 18 + 3


@pytest.mark.parametrize("waits", [True, False], ids=["dialog", "no dialog"])
def test_it_goes_on_to_a_board_of_another_size(play, waits):
    game = FakeGame(scattered(4, 5), scattered(4, 6))
    if not waits:
        game.after_win = lambda: game.levels and game.deal()
    play(game, 2, ok=OK, shuffle=SHUFFLE, boxed=False)
    assert game.clicks.count(OK) == waits


def test_it_plays_the_best_line_before_it_shuffles(play):
    game = FakeGame(CROSSED)
    play(game, shuffle=SHUFFLE)
    assert game.clicks.index(SHUFFLE) == 14


@pytest.mark.parametrize("announced", [True, False])
def test_the_game_shuffles_a_dead_board_by_itself(play, announced):
    game = FakeGame(CROSSED)
    after_move(
        game, 7, (lambda: setattr(game, "dialog", game.shuffle)) if announced else game.shuffle
    )
    play(game, ok=OK, shuffle=SHUFFLE)
    assert SHUFFLE not in game.clicks and game.clicks.count(OK) == announced


def test_a_dialog_that_comes_after_the_look(play, monkeypatch):
    game, glance = FakeGame(CROSSED), eyes.Eyes.glance

    def late_dialog(self, grid, move):
        if len(game.moves) == 1 and not game.shuffles:
            game.dialog = game.shuffle
        return glance(self, grid, move)

    monkeypatch.setattr(eyes.Eyes, "glance", late_dialog)
    monkeypatch.setattr(level.Beliefs, "may_leave_no_move", lambda self, step: True)
    play(game, ok=OK, shuffle=SHUFFLE)
    assert game.clicks.count(OK) == 1


def test_a_shuffle_in_the_middle_of_a_run_costs_no_click(play):
    game = FakeGame(LARGER)
    after_move(game, 6, game.shuffle)
    play(game, shuffle=SHUFFLE, gravity="none")
    assert len(game.clicks) - game.clicks.count(SHUFFLE) == 24


def test_a_face_that_was_not_dealt_is_scenery(play):
    game = FakeGame(GRID)
    wallpaper = np.zeros_like(GRID)
    wallpaper[:2, 0] = wallpaper[2, 5] = 20
    game.shown = lambda: np.where(game.grid, game.grid, wallpaper)
    play(game)
    assert len(game.clicks) == 18


def test_a_pair_that_a_hint_makes_strange_is_still_played(play):
    game = FakeGame(GRID)
    game.shown = lambda: np.where((game.grid == 5) & (len(game.moves) > 0), 20, game.grid)
    play(game)


@pytest.mark.parametrize(
    "groups", [[(20, 21), (22, 23)], [(20, 22), (21, 23)], [(20, 23), (21, 22)]]
)
def test_it_learns_which_unlike_faces_link(play, groups):
    game = FakeGame(
        [[6, 5, 1, 20, 2, 21], [6, 2, 3, 22, 23, 4], [4, 5, 3, 1, 7, 7], [8, 8, 9, 9, 10, 10]]
    )
    game.groups = groups
    play(game)


@pytest.mark.parametrize("faces", [(10, 10), (20, 21)], ids=["a pair", "flowers"])
def test_a_selected_tile_that_looks_strange_has_not_gone(play, faces):
    game = FakeGame([*GRID, [11, 11, 12, 12, *faces]])
    takes, game.groups = game.takes, [faces]
    game.takes = lambda a, b: takes(a, b) and game.grid[a] not in faces

    def shown():
        grid = game.grid.copy()
        if game.selected:
            grid[game.selected] = 30
        return grid

    game.shown = shown
    with pytest.raises(GiveUp, match="2 tiles are left: the game takes no more moves"):
        play(game)


def test_it_plays_another_move_for_one_that_is_refused(play):
    game = FakeGame([[1, 1, 2, 2, 3, 3], [1, 1, 2, 2, 3, 3], [4, 4, 5, 5, 6, 6]])
    takes = game.takes
    game.takes = lambda a, b: takes(a, b) and (a[0] != b[0] or game.grid[a] > 2)
    play(game)


def test_it_shuffles_when_every_move_is_refused(play):
    game = FakeGame(GRID)
    takes = game.takes
    game.takes = lambda a, b: takes(a, b) and (game.shuffles or len(game.moves) < 7)
    play(game, shuffle=SHUFFLE)
    assert game.shuffles == 1


def test_a_move_that_is_lost_twice_gets_a_last_chance(play):
    game = FakeGame(GRID)
    click = game.click
    game.click = lambda point: 16 < len(game.clicks) <= 20 or click(point)
    play(game)


def test_one_refusal_teaches_it_that_the_ring_is_closed(play):
    game = FakeGame([[1, 2, 1, 3, 4, 3], [5, 2, 5, 6, 4, 6], [7, 8, 8, 7, 9, 9]])
    game.rules, refused, takes = llk.Rules(outside=False), set(), game.takes
    game.takes = lambda a, b: takes(a, b) or refused.add(frozenset([a, b]))
    play(game)
    assert len(refused) == 1


@pytest.mark.parametrize("framed", [True, False], ids=["like tiles", "unlike tiles"])
def test_walls_that_nobody_named(play, framed):
    game = FakeGame(
        [[1, 2, 3, 3, 4, 5], [6, 2, -1, -1, 4, 9], [6, 1, 7, 8, 8, 9], [10, 10, 7, 5, 11, 11]]
    )
    game.look = dataclasses.replace(game.look, wall_shade=0.8 * framed)
    play(game)


@pytest.mark.parametrize("moves", [1, 6, 11])
def test_it_clicks_no_more_once_the_board_has_gone(play, moves):
    game = FakeGame(LARGER)
    after_move(game, moves, game.close)
    with pytest.raises(GiveUp, match="gone from the screen"):
        play(game, ok=OK, shuffle=SHUFFLE)
    assert len(game.clicks) == 2 * moves


def test_a_dialog_before_the_last_move_is_no_win(play):
    game = FakeGame(GRID)
    after_move(game, 8, lambda: setattr(game, "dialog", game.deal))
    with pytest.raises(GiveUp, match="the board is hidden"):
        play(game)
    assert len(game.clicks) == 16


def test_a_last_move_that_is_refused_is_no_win(play):
    game = FakeGame(GRID)
    after_move(game, 8, lambda: setattr(game, "takes", lambda a, b: False))
    with pytest.raises(GiveUp, match=r"2 tiles are left: .* no --shuffle"):
        play(game)


def test_it_gives_up_on_a_game_that_shuffles_and_takes_nothing(play, monkeypatch):
    monkeypatch.setattr(level, "MOST_IDLE_TURNS", 15)
    game = FakeGame(GRID)
    game.takes = lambda a, b: False
    with pytest.raises(GiveUp, match="takes none of the bot's moves"):
        play(game, shuffle=SHUFFLE)


def test_it_clicks_nothing_on_a_grid_as_fine_as_text(play):
    game = FakeGame(scattered(6, 8))
    game.look = dataclasses.replace(game.look, pitch=(18, 24))
    with pytest.raises(GiveUp, match="as fine as text"):
        play(game, boxed=False)
    assert not game.clicks


def test_ctrl_c_leaves_the_button_up(play):
    game = FakeGame(GRID)
    sleep = game.sleep

    def interrupted(seconds):
        if game.button_is_down:
            raise KeyboardInterrupt
        sleep(seconds)

    game.sleep = interrupted
    with pytest.raises(KeyboardInterrupt):
        play(game)
    assert len(game.clicks) == 1 and not game.button_is_down
