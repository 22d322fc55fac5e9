"""A call is whole, wherever Ctrl-C or another signal finds it."""

import contextlib
import io
import itertools
import pickle
import sys
from pathlib import Path

import pytest
from playing import DEAD, DEAD_END, history, play

import llk

FOLDER = str(Path(llk.__file__).parent / "_game")


@contextlib.contextmanager
def signal_at(moment, method, handler):
    """Before that line of those run beneath the method, whose own last lines nothing can guard."""
    lines = itertools.count()

    def trace(frame, event, _):
        code = frame.f_code
        if not code.co_filename.startswith(FOLDER) or code.co_name == method:
            return None
        if event == "line" and next(lines) == moment:
            handler()
        return trace

    outer = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(outer)


def ctrl_c():
    raise KeyboardInterrupt


def before_a_forced_shuffle():
    game = llk.Game(seed=1, board=llk.Board(DEAD_END))
    play(game)
    game.undo()
    game.click((0, 2))
    return game


def after_a_forced_shuffle():
    game = before_a_forced_shuffle()
    game.redo()
    game.click((0, 0))
    return game


def lost_by_a_move():
    game = llk.Game(seed=1, board=llk.Board([[1, 2, 0, 0], [2, 1, 1, 1]]), reshuffle=False)
    game.move((1, 2), (1, 3))
    return game


def before_the_next_level():
    game = llk.Game(seed=1, levels=[llk.Board([[0, 0, 1, 1]]), llk.Board(DEAD)])
    game.click((0, 2))
    return game


every_call = pytest.mark.parametrize(
    ("new_game", "method", "arguments"),
    [
        (before_a_forced_shuffle, "click", [(0, 3)]),
        (before_a_forced_shuffle, "move", [(0, 2), (0, 3)]),
        (before_a_forced_shuffle, "redo", []),
        (before_a_forced_shuffle, "shuffle", []),
        (after_a_forced_shuffle, "undo", []),
        (after_a_forced_shuffle, "restart", []),
        (lost_by_a_move, "rewind", []),
        (before_the_next_level, "click", [(0, 3)]),
    ],
)


@every_call
def test_ctrl_c_at_every_line(new_game, method, arguments):
    saved, positions = pickle.dumps(new_game()), history(new_game())
    for moment in itertools.count():
        game = new_game()
        with contextlib.suppress(KeyboardInterrupt), signal_at(moment, method, ctrl_c):
            getattr(game, method)(*arguments)
            break
        assert pickle.dumps(game) == saved and history(game) == positions
    assert moment > 5 and pickle.dumps(game) != saved


@every_call
def test_a_handler_at_any_line_sees_the_game_before_the_call_or_after_it(
    new_game, method, arguments
):
    def view(game):
        game.save(file := io.BytesIO())
        return file.getvalue(), str(game.board), game.selected, game.won, game.can_undo

    finished, seen = new_game(), []
    getattr(finished, method)(*arguments)
    for moment in itertools.count():
        game = new_game()
        with signal_at(moment, method, lambda game=game: seen.append(view(game))):
            getattr(game, method)(*arguments)
        assert view(game) == view(finished)
        if len(seen) == moment:
            break
    assert set(seen) == {view(new_game()), view(finished)}


def test_a_handler_cannot_play_in_the_middle_of_a_call():
    game = before_a_forced_shuffle()
    with pytest.raises(RuntimeError, match="handler"), signal_at(20, "redo", game.restart):
        game.redo()
    assert pickle.dumps(game) == pickle.dumps(before_a_forced_shuffle())
