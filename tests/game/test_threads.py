"""Each call on a game is whole, whatever other threads do."""

import contextlib
import io
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from playing import history

import llk


@pytest.fixture(autouse=True)
def switch_threads_often():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


def together(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [future.result() for future in [pool.submit(job) for job in jobs]]


def reloaded(game):
    game.save(file := io.BytesIO())
    return llk.Game.load(io.BytesIO(file.getvalue()))


@pytest.mark.parametrize("seed", range(15))
def test_every_save_of_a_shared_game_loads(seed):
    game = llk.Game(board=llk.deal(8, 18, 36, seed=seed), seed=seed)

    def play():
        for _ in range(30):
            a, b = game.board.find_move()
            game.click(a), game.click(b)
            with contextlib.suppress(llk.IllegalMoveError):
                game.move(*game.board.find_move())

    def shuffle():
        for _ in range(5):
            game.shuffle(), game.shuffle(), game.undo(), game.undo(), game.redo()

    def save():
        for _ in range(3):
            reloaded(game), pickle.loads(pickle.dumps(game))

    together(play, shuffle, save)
    assert history(reloaded(game)) == history(game)


def test_a_game_never_looks_won_between_two_levels():
    game = llk.Game(levels=[llk.Board([[1, 1]])] * 300)

    def play():
        for _ in range(299):
            game.move((0, 0), (0, 1))

    assert together(play, lambda: any(game.won for _ in range(20_000))) == [None, False]
