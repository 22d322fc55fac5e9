"""Clicks, history and levels."""

import pickle

import numpy as np
import pytest
from playing import DEAD, DEAD_END, kinds, play

import llk
from llk._game.inside import state_of

from boards import grid_of


def test_clicks():
    game = llk.Game(board=llk.Board([[1, 2, 1, 0], [2, 3, 3, -1]]))
    assert game.click((0, 0)) == [("selected", ((0, 0),))]
    assert game.click((0, 0)) == game.click((0, 3)) == game.click((1, 3)) == []
    assert game.selected == (0, 0)
    game.click((0, 1))
    assert kinds(game.click([1, 0])) == ["selected"] and game.selected == (1, 0)  # no route
    game.deselect()
    assert game.selected is None
    assert play(game, ((0, 0), (0, 2))) == [("removed", ((0, 0), (-1, 0), (-1, 2), (0, 2)))]
    assert (game.board.remaining, game.selected, game.level) == (4, None, None)
    with pytest.raises(IndexError):
        game.click((2, 0))


def test_a_move_is_played_whatever_is_selected():
    game = llk.Game(board=llk.Board([[1, 1, 1, 1]]))
    game.click((0, 0))
    assert game.move([0, 2], np.array([0, 3])) == [("removed", ((0, 2), (0, 3)))]
    assert (grid_of(game.board), game.selected) == ([[1, 1, 0, 0]], None)
    assert game.can_undo and not game.can_redo
    assert kinds(game.move((0, 0), (0, 1))) == ["removed", "won"]


@pytest.mark.parametrize(
    ("a", "b", "error", "why"),
    [
        ((0, 0), (0, 1), llk.IllegalMoveError, "^the tiles .* are unequal"),
        ((0, 0), (0, 0), llk.IllegalMoveError, "given twice"),
        ((0, 0), (1, 1), llk.IllegalMoveError, "no route"),
        ((0, 0), (0, 3), llk.IllegalMoveError, "empty"),
        ((0, 0), (0, -1), IndexError, "off the"),
        ((0, 0), "ab", TypeError, "integers"),
    ],
)
def test_an_illegal_move_changes_nothing(a, b, error, why):
    game = llk.Game(board=llk.Board([[1, 2, 3, 0], [2, 1, 3, 0]]), reshuffle=False)
    game.move((0, 2), (1, 2)), game.undo(), game.click((1, 0))
    before = pickle.dumps(game)
    with pytest.raises(error, match=why):
        game.move(a, b)
    assert pickle.dumps(game) == before and game.can_redo and not game.can_undo


def test_a_restart_keeps_the_clock():
    game = llk.Game(seed=1)
    state_of(game).clock._banked = 30
    game.restart()
    assert state_of(game).clock.seconds == 30


def test_a_campaign_is_refused_at_once_if_a_later_level_misfits_its_gravity():
    rules = llk.Rules(gravity="DU")
    with pytest.raises(llk.BoardError, match=r"level 11 of the campaign.*6x9"):
        llk.Game(rules=rules)
    assert llk.Game(12, rules=rules).board.rules == rules


def test_fast_clicks_never_remove_three_tiles():
    game = llk.Game(board=llk.Board([[1, 1, 1, 1]]))
    for col in (0, 1, 1, 2):
        game.click((0, col))
    assert (game.board.remaining, game.selected) == (2, (0, 2))


def test_undo_takes_back_a_move_and_its_reshuffle_together():
    game = llk.Game(seed=1, board=llk.Board(DEAD_END))
    assert kinds(play(game, ((0, 2), (0, 3)))) == ["removed", "shuffled"]
    shuffled = game.board.copy()
    assert shuffled.has_move()
    assert game.undo() and grid_of(game.board) == DEAD_END and not game.undo()
    assert game.redo() and game.board == shuffled and not game.redo()


def test_a_requested_shuffle_is_a_step_of_its_own():
    game = llk.Game(seed=1)
    play(game)
    before = game.board.copy()
    assert kinds(game.shuffle()) == ["shuffled"] and game.board != before
    game.undo()
    assert game.board == before


def test_a_game_with_a_move_is_not_stuck():
    game = llk.Game(board=llk.Board([[1, -1, 1, 2, 2]], llk.Rules(0, outside=False)))
    game.click((0, 3))
    before = pickle.dumps(game)
    with pytest.raises(llk.BoardError, match="found no arrangement"):
        game.shuffle()
    assert pickle.dumps(game) == before


def test_a_game_that_no_shuffle_helps_is_stuck():
    game = llk.Game(board=llk.Board([[1, -1, 1, 2, 2]], llk.Rules(0, outside=False)))
    assert kinds(play(game)) == ["removed", "stuck"]
    assert kinds(game.shuffle()) == ["stuck"] and game.hint() is None and not game.won


@pytest.mark.parametrize("name", ["board", "levels"])
def test_a_dead_start_is_shuffled_with_a_warning_and_the_callers_board_is_untouched(name):
    board = llk.Board(DEAD)
    with pytest.warns(UserWarning, match="reshuffle=False") as caught:
        game = llk.Game(**{name: board if name == "board" else [board]})
    assert caught[0].filename == __file__
    assert game.board.has_move() and not game.undo() and not board.has_move()


@pytest.mark.filterwarnings("error")
def test_without_reshuffles_a_dead_position_stays():
    assert grid_of(llk.Game(board=llk.Board(DEAD), reshuffle=False).board) == DEAD
    game = llk.Game(board=llk.Board(DEAD_END), reshuffle=False)
    assert kinds(play(game)) == ["removed", "stuck"] and not game.board.has_move()
    assert kinds(game.shuffle()) == ["shuffled"] and game.board.has_move()


def test_restart_and_new_moves_forget_the_redo_history():
    game = llk.Game(seed=2)
    start = game.board.copy()
    for forget in (game.restart, lambda: play(game)):
        play(game)
        game.shuffle()
        game.undo()
        forget()
        assert not game.redo()
    game.restart()
    assert game.board == start and not game.undo()


def test_hints_win_the_campaign_without_a_shuffle():
    game, events, shapes = llk.Game(seed=3), [], {}
    while not game.won:
        shapes[game.level] = game.board.shape
        events += kinds(play(game))[1:]
    assert events == ["level"] * 12 + ["won"]
    assert (shapes[1], shapes[3], shapes[13], game.level) == ((6, 8), (3, 6), (8, 12), 13)
    assert game.hint() is None and game.shuffle() == []


def test_seeds_and_levels():
    assert llk.Game(5, seed=1).board == llk.Game(5, seed=1).board != llk.Game(5, seed=2).board
    for level in (0, 14):
        with pytest.raises(ValueError, match="1 to 13"):
            llk.Game(level)


def test_the_campaign_under_other_rules():
    rules = llk.Rules(1, gravity="in", middle="first")
    game = llk.Game(3, seed=1, rules=rules)
    while game.level == 3:
        play(game)
    assert (game.level, game.board.rules) == (4, rules)


@pytest.mark.parametrize(("reshuffle", "word"), [(True, "shuffled"), (False, "stuck")])
def test_levels_are_played_in_order_and_a_dead_one_is_reported(reshuffle, word):
    levels = [llk.Board(grid) for grid in ([[1, 1]], [[0]], DEAD, [[7, 7]])]
    game = llk.Game(levels=iter(levels), reshuffle=reshuffle)
    levels[3].push((0, 0), (0, 1))  # the game has its own copies
    assert kinds(play(game)) == ["removed", "level", word] and game.level == 3
    game.shuffle()
    assert kinds(play(game) + play(game) + play(game)) == [
        *("removed", "removed", "level", "removed", "won")
    ]
    assert (game.level, game.won, levels[0].remaining) == (4, True, 2)


PAIR = llk.Board([[1, 1]])


@pytest.mark.parametrize(
    ("arguments", "error", "why"),
    [
        ({"levels": [PAIR, PAIR], "level": 3}, ValueError, "1 to 2"),
        ({"level": PAIR}, TypeError, r"Game\(board="),
        ({"level": [PAIR]}, TypeError, r"Game\(levels="),
        ({"levels": []}, llk.BoardError, "at least one"),
        ({"levels": PAIR}, TypeError, "list of llk.Board"),
        ({"levels": [[[1, 1]]]}, TypeError, "llk.Board"),
        ({"levels": [PAIR], "board": PAIR}, ValueError, "only one"),
        ({"board": PAIR, "rules": llk.Rules()}, ValueError, "its own rules"),
        ({"rules": "down"}, TypeError, "llk.Rules"),
        ({"reshuffle": "no"}, TypeError, "True or False"),
    ],
)
def test_bad_arguments(arguments, error, why):
    with pytest.raises(error, match=why):
        llk.Game(**arguments)
