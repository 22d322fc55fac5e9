"""Whatever goes in, the outcome is a right answer or a documented error."""

import copyreg
import itertools
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import llk

from boards import grid_of
from hostile import any_arrays, anything, assert_works, loaded, tables


@settings(max_examples=600)
@given(any_arrays | tables | anything, st.just(0) | anything, st.just(-1) | anything)
def test_grids(grid, empty, wall):
    try:
        board = llk.Board(grid, empty=empty, wall=wall)
    except llk.BoardError:
        return
    assert_works(board)
    given_rows = grid.tolist() if isinstance(grid, np.ndarray) else grid
    for (r, c), kind in np.ndenumerate(board.cells[1:-1, 1:-1]):
        assert not kind or board[r, c] == grid_of(board)[r][c] == given_rows[r][c]


CALLS = {
    "can_link": lambda board, x, y: board.can_link(x, y),
    "route": lambda board, x, y: board.route(x, y),
    "push": lambda board, x, y: board.push(x, y),
    "falls": lambda board, x, y: board.falls(x, y),
    "groups": lambda board, x, y: llk.Board(board, groups=x),
    "group": lambda board, x, y: llk.Board(board, groups=[x, [y, 1]]),
    "rewrap": lambda board, x, y: llk.Board(board, empty=x, wall=y),
    "middle": lambda board, x, y: llk.Rules(middle=x),
    "work_limit": lambda board, x, y: llk.solve(board, work_limit=x),
    "prove": lambda board, x, y: llk.prove(board, time_limit=x, work_limit=y),
    "verify": lambda board, x, y: llk.verify(board, x),
    "win_rate": lambda board, x, y: llk.win_rate(x, games=y),
    "win_rate_seed": lambda board, x, y: llk.win_rate(board, games=2, seed=x),
    "target": lambda board, x, y: llk.deal(1, 2, 1, mask=[[0, 0]], win_rate=x),
    "target_ends": lambda board, x, y: llk.deal(1, 2, 1, mask=[[0, 0]], win_rate=(x, y)),
    "draw": lambda board, x, y: llk.draw(board, "board.svg", x),
    "save_levels": lambda board, x, y: llk.save_levels(x, "levels.json"),
    "levels": lambda board, x, y: llk.Game(levels=x, reshuffle=y),
    "item": lambda board, x, y: board[x],
    "moves": lambda board, x, y: board.moves(x),
    "shuffled": lambda board, x, y: board.shuffled(x),
    "replay": lambda board, x, y: llk.replay(board, x),
    "replay_one": lambda board, x, y: llk.replay(board, [[x, y]]),
    "playout": lambda board, x, y: llk.playout(x),
    "solve": lambda board, x, y: llk.solve(board, time_limit=x),
    "solve_many": lambda board, x, y: llk.solve_many([board], workers=x, time_limit=y),
    "rules": lambda board, x, y: llk.Board([[1, 0, 1]], llk.Rules(x, gravity=y)).has_move(),
    "outside": lambda board, x, y: llk.Board([[1]], llk.Rules(outside=x)),
    "deal": lambda board, x, y: llk.deal(2, 2, x, seed=y),
    "mask": lambda board, x, y: llk.deal(2, 2, 1, mask=x),
    "survey": lambda board, x, y: llk.survey(2, 2, 1, 1, seed=x, executor=y),
    "game": lambda board, x, y: llk.Game(x, y),
    "click": lambda board, x, y: llk.Game(board=board).click(x),
}


@pytest.mark.parametrize("name", CALLS)
@settings(max_examples=50)
@given(anything, anything)
def test_arguments(tmp_path, monkeypatch, name, x, y):
    monkeypatch.chdir(tmp_path)
    grid = [[1, 2, 0], [1, -1, 2]]
    board = llk.Board(grid)
    try:
        result = CALLS[name](board, x, y)
    except (TypeError, ValueError, IndexError):
        assert grid_of(board) == grid
    else:
        board = result if isinstance(result, llk.Board) else board
    assert_works(board)


def test_endless_arguments_are_refused():
    board, move = llk.Board([[1, 1]]), [(0, 0), (0, 1)]
    for moves in (itertools.repeat(move), np.broadcast_to(move, (10**15, 2, 2))):
        with pytest.raises(llk.IllegalMoveError, match="move 1"):
            llk.replay(board, moves)
    with pytest.raises(llk.BoardError, match="at most 256"):
        llk.Board([[1, 1]], wall=itertools.count(2))
    with pytest.raises(llk.BoardError, match="too large"):
        llk.deal(2, 2, 1, mask=[[1] * 10**5] * 10**5)


def test_a_board_that_was_never_initialised():
    blank = llk.Board.__new__(llk.Board)
    assert not blank.has_move() and blank.remaining == 0
    methods = llk.Board.moves, llk.Board.copy, llk.Board.pop, llk.Board.to_array
    for call in (llk.solve, llk.playout, llk.win_rate, llk.Board, str, *methods):
        with pytest.raises((llk.BoardError, AttributeError, IndexError)):
            call(blank)
    with pytest.raises(IndexError):
        blank.can_link((0, 0), (0, 1))


@settings(max_examples=300)
@given(
    st.sampled_from(["version", "grid", "rules", "empty", "wall", "moves", "groups", None]),
    anything,
)
def test_unpickling(field, value):
    played = llk.replay(llk.Board([[1, 3, -1], [2, 0, 2]], groups=[(1, 3)]), [[(0, 0), (0, 1)]])
    state = played.__reduce__()[2] | {field: value} if field else value

    class Forged:
        def __reduce__(self):
            return copyreg._reconstructor, (llk.Board, llk.Board.__base__, ()), state

    board = loaded(pickle.loads, pickle.dumps(Forged()))
    if board and state is not None:  # pickle hands no state of None on
        assert_works(board)
