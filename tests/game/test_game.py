"""The game façade and its saves."""

import json
import pickle
from pathlib import Path

import pytest

import llk

from boards import grid_of

SAMPLE = Path(__file__).parents[1] / "samples" / "game-v1.json"
# Removing the 3s leaves a square with no move.
DEAD_END = [[1, 2, 3, 3], [2, 1, 0, 0]]


def kinds(events):
    return [event.kind for event in events]


def play(game, move=None):
    a, b = move or game.hint()
    game.click(a)
    return game.click(b)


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


def test_a_game_that_no_shuffle_helps_is_stuck():
    game = llk.Game(board=llk.Board([[1, -1, 1, 2, 2]], llk.Rules(0, outside=False)))
    assert kinds(play(game)) == ["removed", "stuck"]
    assert kinds(game.shuffle()) == ["stuck"] and game.hint() is None and not game.won


def test_a_dead_board_is_shuffled_at_the_start_and_the_callers_is_untouched():
    board = llk.Board([[1, 2], [2, 1]])
    game = llk.Game(board=board)
    assert game.board.has_move() and not game.undo() and not board.has_move()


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


def test_a_save_holds_the_whole_history(tmp_path):
    grid = [["a", "b", "#", "c"], ["b", "c", "d", "a"], ["d", "e", "e", "."]]
    game = llk.Game(seed=1, board=llk.Board(grid, llk.Rules(3, gravity="down")))
    positions = [game.board.copy()]
    for step in (play, llk.Game.shuffle, play, play):
        step(game)
        positions.append(game.board.copy())
    game.undo(), game.undo()
    game.save(tmp_path / "game.json")
    loaded = llk.Game.load(tmp_path / "game.json")
    assert loaded.board == positions[2]
    assert loaded.redo() and loaded.redo() and not loaded.redo()
    for position in reversed(positions):
        assert loaded.board == position
        loaded.undo()


def test_a_pickled_game_is_its_save(tmp_path):
    game = llk.Game.load(SAMPLE)
    game.save(tmp_path / "game.json")
    assert (tmp_path / "game.json").read_bytes() in pickle.dumps(game)
    assert pickle.loads(pickle.dumps(game)).board == game.board


def test_version_1_saves_open():
    game = llk.Game.load(SAMPLE)
    assert (game.level, game.selected, game._clock.seconds) == (3, (1, 0), 12.5)
    assert grid_of(game.board) == [[0, 0, 7, 0, 1, 6], [2, 5, 9, 0, 7, 1], [0, 2, 9, 0, 5, 6]]
    assert game.redo() and game.board.remaining == 10
    assert sum(iter(game.undo, False)) == 5 and game.board.remaining == 18


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"version": 2}, "newer llk"),
        ({"format": "other"}, "not a file that llk saved"),
        ({"level": 14}, "level is 14"),
        ({"seconds": float("nan")}, "seconds"),
        ({"position": 0}, "does not lead"),
        ({"selected": [0, 0]}, "no tile"),
        ({"history": [[[0, 0], [0, 1]]]}, "unequal"),
        ({"history": [{"shuffle": [[3] * 6] * 3, "forced": False}]}, "changes the tiles"),
        ({"rules": {}}, "max_turns"),
        (None, "damaged"),
    ],
)
def test_a_bad_save_is_refused_and_never_overwritten(tmp_path, change, why):
    text = (
        json.dumps(json.loads(SAMPLE.read_text()) | change) if change else SAMPLE.read_text()[:99]
    )
    path = tmp_path / "game.json"
    path.write_text(text)
    with pytest.raises(llk.BoardError, match=why):
        llk.Game.load(path)
    with pytest.raises(llk.BoardError, match="not be overwritten"):
        llk.Game().save(path)
    assert path.read_text() == text


def test_dying_during_a_save_leaves_the_last_one(tmp_path, python):
    path = tmp_path / "game.json"
    llk.Game(4).save(path)
    program = "import llk, os, sys; os.fsync = lambda _: os._exit(9); llk.Game(5).save(sys.argv[1])"
    assert python("-c", program, path).returncode == 9
    assert llk.Game.load(path).level == 4
