"""Hints, and the way back to a win."""

import copy
import pickle
from unittest import mock

import pytest

import llk

import oracle
from boards import any_rules, grid_of, hopeless_board, scattered


def steps_to_a_win(game):
    game, steps = copy.deepcopy(game), 0
    while not oracle.can_be_cleared(grid_of(game.board), game.board.rules):
        if not game.undo():
            return None
        steps += 1
    return steps


@pytest.mark.filterwarnings("ignore:the first board")
def test_rewind_undoes_just_enough(rng):
    answers = set()
    for seed in range(400):
        board = llk.Board(scattered(rng, 4, 4, walls=rng.choice([0, 0.1])), any_rules(rng))
        game = llk.Game(seed=seed, board=board, reshuffle=rng.random() < 0.3)
        for _ in range(rng.randrange(8)):
            if len(moves := game.board.moves()):
                game.move(*rng.choice(moves.tolist()))
        if rng.random() < 0.2:
            game.undo()
        by_hand, steps = copy.deepcopy(game), steps_to_a_win(game)
        for _ in range(steps or 0):
            by_hand.undo()
        assert game.rewind() == steps and pickle.dumps(game) == pickle.dumps(by_hand)
        answers.add(steps)
    assert answers >= {None, 0, 1, 2, 3}


def test_rewind_goes_past_a_position_that_is_too_hard():
    """Here the solver is made to fail on all but the deal, so the shuffle must be undone too."""
    game = llk.Game(seed=1, board=llk.deal(4, 6, 6, seed=1))
    start = game.board.copy()
    game.move(*game.hint())
    game.shuffle()
    game.move(*game.hint())
    end = game.board.copy()

    def solve(board, *_):
        return llk.solve(board if board == start else hopeless_board(), work_limit=1000)

    with mock.patch("llk._game.rewinding.solve_until_cancelled", solve):
        assert game.rewind() == 3 and game.board == start
    assert [game.redo() for _ in range(4)] == [True, True, True, False] and game.board == end


def test_rewind_changes_nothing_when_time_runs_out():
    game = llk.Game(board=hopeless_board())
    game.move(*game.board.find_move())
    game.click((0, 5))
    before = pickle.dumps(game)
    assert game.rewind(time_limit=0.02) is None and pickle.dumps(game) == before
    with pytest.raises(ValueError, match="time_limit"):
        game.rewind(time_limit=-1)


def test_hints_that_are_followed_need_one_search():
    game = llk.Game(board=llk.deal(6, 8, 12, seed=2, rules=llk.Rules(gravity="down")))
    with mock.patch("llk._game.game.solve", wraps=llk.solve) as solve:
        while move := game.hint():
            assert game.hint() == move
            game.move(*move)
    assert game.won and solve.call_count == 1


def test_a_hint_is_about_the_present_position(rng):
    game = llk.Game(seed=1, board=llk.deal(4, 6, 6, seed=3, rules=llk.Rules(1, gravity="left")))
    for _ in range(300):
        if game.won:
            game.restart()
        hint, could_win = game.hint(), llk.solve(game.board).status == "solved"
        assert (llk.solve(llk.replay(game.board, [hint])).status == "solved") == could_win
        step = rng.choice([hint, hint, rng.choice(game.board.moves().tolist()), None])
        game.move(*step) if step else rng.choice([game.undo, game.redo, game.shuffle])()
