"""Clicks, moves and levels."""

import llk
from llk._window import stage, tiles

from boards import grid_of


def test_a_break_shows_the_time_and_the_record_before_the_next_level(window):
    player = window(llk.Game(3, seed=1))
    for a, b in llk.solve(player.board).moves.tolist():
        player.click(tuple(a), tuple(b))
    player.click(tuple(b))  # a double click
    player.settle()
    assert "Level 3 cleared" in player.writing() and "your best yet" in player.writing()
    assert player.clock.seconds == 0 and player.colour((0, 0)) == tiles.FELT
    player.click((0, 0))
    assert (player.writing(), player.app.game.selected) == ("", None)
    assert player.app.panels.heading["text"] == "Level 4 of 13" and player.clock.seconds
    assert player.view.cell_at(*player.view.centre_of((4, 9))) == (4, 9)
    assert player.view.cell_at(*player.view.centre_of((5, 9))) is None

    slower = window(llk.Game(3, seed=1))
    assert slower.app.panels.figures["best"]["text"].startswith("Best 0:")
    slower.clock._banked = 600
    slower.clear_level()
    assert "Time 10:0" in slower.writing() and "Best 0:" in slower.writing()
    slower.press("space")
    assert slower.writing() == ""


def test_the_last_level_ends_with_a_congratulation(window):
    player = window(llk.Game(13, seed=1))
    player.clear_level()
    assert "Congratulations" in player.writing()
    player.press("h", "s", "a", "w", "p", "Control-n")
    assert (player.app.game.level, player.writing()) == (1, "")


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


def test_reshuffles_are_announced_and_restart_forgets_redo(window):
    player = window([[1, 2, 3, 3], [2, 1, 0, 0]])
    player.click((0, 2), (0, 3))
    assert "No move was left" in player.status and player.board.has_move()
    player.push_button("shuffle")
    assert player.status == "The tiles were shuffled."
    player.answering("OK", lambda: player.press("Control-z", "Control-r"))
    player.press("Control-y")
    assert player.board.remaining == 6 and player.app.panels.buttons["redo"].instate(["disabled"])


def test_tiles_slide_to_where_they_fall(window, monkeypatch):
    player = window([[2, 0], [0, 0], [0, 0], [1, 1], [0, 2]], llk.Rules(gravity="down"))
    face, now = player.colour((0, 0)), [0.0]
    monkeypatch.setattr("llk._window.stage.monotonic", lambda: now[0])
    player.click((3, 0), (3, 1))
    player.wait_until(lambda: not player.stage.highlights.route)
    assert [player.colour((row, 0)) for row in (0, 3, 4)] == [face, tiles.FELT, tiles.FELT]
    now[0] = stage.SLIDE_MS / 2000  # half the time, and so a quarter of the way
    player.wait_until(lambda: player.colour((1, 0)) == face)
    assert player.colour((0, 0)) == player.colour((4, 0)) == tiles.FELT
    now[0] = 1
    player.settle()
    assert [player.colour((row, 0)) for row in (1, 4)] == [tiles.FELT, face]


def test_unusual_rules_are_shown(window):
    assert window().notes == ""
    board = llk.Board([[1, 2, 3, 3], [2, 1, 0, 0]], llk.Rules(1, False, "in-vertical", "first"))
    player = window(llk.Game(board=board, reshuffle=False))
    for note in ("turns: 1", "outside: no", "Gravity: together", "top or left", "No automatic"):
        assert note in player.notes
    player.click((0, 2), (0, 3))
    assert player.status.startswith("No move is left. Undo, or shuffle.\nPress B")


def test_matching_tiles_with_no_route_are_explained(window):
    board = llk.Board([[1, 2, 3, 3], [2, 9, 0, 0]], groups=[(1, 9)])
    player = window(llk.Game(board=board))
    player.click((0, 0), (1, 1))
    assert "no line" in player.status and "turns: 2" in player.status
    player.click((0, 1))
    assert player.status == ""


def test_a_pack_has_its_own_levels_and_sets_no_record(window, home):
    levels = [llk.Board([[1, 1]]), llk.Board([["a", "b"], ["b", "a"]])]
    player = window(llk.Game(levels=levels))
    player.clear_level()
    assert "Level 1 cleared" in player.writing() and "reshuffled" in player.status
    player.press("space")
    assert player.app.panels.heading["text"] == "Level 2 of 2"
    assert sorted(player.writing().split()) == [*"aabb"] and not home.exists()


def test_tiles_slide_each_way_under_a_gravity_map(window, monkeypatch):
    player = window([[2, 0], [0, 0], [1, 1], [0, 0], [0, 2]], llk.Rules(gravity="DU"))
    face, now = player.colour((0, 0)), [0.0]
    monkeypatch.setattr("llk._window.stage.monotonic", lambda: now[0])
    player.click((2, 0), (2, 1))
    player.wait_until(lambda: not player.stage.highlights.route)
    now[0] = stage.SLIDE_MS / 2000  # half the time, and so a quarter of the way
    player.wait_until(lambda: player.colour((1, 0)) == player.colour((3, 1)) == face)
    now[0] = 1
    player.settle()
    assert player.colour((4, 0)) == player.colour((0, 1)) == face
