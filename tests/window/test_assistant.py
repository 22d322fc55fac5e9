"""Hints, verdicts and Autoplay."""

import pytest

import llk

from boards import hopeless_board


def test_repeated_hints_during_an_animation_follow_the_fallen_tiles(window):
    player = window([[2, 3], [1, 4], [1, 2], [4, 3]], llk.Rules(gravity="down"))
    player.click((1, 0), (2, 0))
    player.press(*"hhhhh")
    player.settle()
    assert player.board.can_link(*player.stage.highlights.hint)


def test_an_answer_about_an_earlier_position_is_dropped(window):
    player = window([[1, 1, 2, 2]])
    player.press("h")
    player.click((0, 0), (0, 1))
    player.settle()
    assert player.stage.highlights.hint == () and player.status == ""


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


def test_a_hint_on_a_lost_board_says_so(window):
    player = window([[1, 2, 3, 3], [2, 1, 0, 0]])
    player.press("h")
    player.settle()
    assert "cannot be won" in player.status and {*player.stage.highlights.hint} == {(0, 2), (0, 3)}


@pytest.mark.parametrize("is_stuck", [False, True])
def test_a_lost_game_offers_the_way_back(window, is_stuck):
    grid = [[1, 2, 0, 0], [2, 1, 1, 1], [0, 0, 3, 3]]
    player = window(llk.Game(board=llk.Board(grid), reshuffle=False))
    player.click((1, 2), (1, 3))
    if is_stuck:
        player.click((2, 2), (2, 3))
    else:
        player.press("w")
    player.settle()
    assert "Press B" in player.status
    player.push_button("judge") if is_stuck else player.press("b")
    player.settle()
    assert player.board == llk.Board(grid) and player.status.endswith(f"undone: {1 + is_stuck}.")
    assert player.clock.helped and player.app.game.can_redo
    assert player.app.panels.buttons["judge"]["text"] == "Can this still be won?"


def test_a_board_that_was_always_lost_has_no_way_back(window):
    player = window(llk.Game(board=llk.Board([[1, 2, 3, 3], [2, 1, 0, 0]]), reshuffle=False))
    player.press("w")
    player.settle()
    assert "Press B" not in player.status
    player.click((0, 2), (0, 3))
    player.press("b")
    player.settle()
    assert "no earlier position" in player.status and player.board.remaining == 4
