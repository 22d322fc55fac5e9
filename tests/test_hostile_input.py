"""Whatever goes in, the outcome is a right answer or a documented error."""

import contextlib
import copyreg
import itertools
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import llk

import oracle
from boards import grid_of

SAMPLES = Path(__file__).parent / "samples"

small = st.integers(-2, 5)
scalars = st.one_of(
    small, st.none(), st.booleans(), st.integers(), st.floats(), st.text(max_size=3),
    st.sampled_from([".", "#", "down", 2**31, 2**63, -(2**63) - 1, 10**400]),
)  # fmt: skip
json_values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner)
)
shapes = arrays.array_shapes(min_dims=2, max_dims=2) | arrays.array_shapes(min_dims=0, min_side=0)
dtypes = arrays.scalar_dtypes() | arrays.unicode_string_dtypes(max_len=2) | arrays.array_dtypes()
views = st.sampled_from([lambda a: a, np.transpose, np.flip, lambda a: np.tile(a, 2)[..., ::2]])
any_arrays = st.builds(lambda array, view: view(array), arrays.arrays(dtypes, shapes), views)
tables = st.integers(1, 3).flatmap(
    lambda n: st.lists(st.lists(small | scalars, min_size=n, max_size=n), min_size=1, max_size=3)
)
anything = st.one_of(
    json_values, any_arrays, tables, st.tuples(small, small), st.binary(max_size=3), st.sets(small)
)


def assert_works(board):
    """The board can be played, and the oracle agrees with what happens."""
    grid = np.where(board.cells == 255, -1, board.cells.astype(int))[1:-1, 1:-1].tolist()
    solution = llk.solve(board, time_limit=0.01)
    assert len(oracle.tiles(oracle.replay(grid, solution.moves, board.rules))) == solution.remaining
    assert pickle.loads(pickle.dumps(board)) == board
    assert str(board).count("\n") == board.shape[0] - 1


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
@settings(max_examples=80)
@given(anything, anything)
def test_arguments(name, x, y):
    grid = [[1, 2, 0], [1, -1, 2]]
    board = llk.Board(grid)
    try:
        CALLS[name](board, x, y)
    except (TypeError, ValueError, IndexError):
        assert grid_of(board) == grid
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
    for call in (llk.solve, llk.playout, llk.Board.moves, llk.Board.copy, llk.Board.pop, str):
        with pytest.raises((llk.BoardError, AttributeError, IndexError)):
            call(blank)
    with pytest.raises(IndexError):
        blank.can_link((0, 0), (0, 1))


@settings(max_examples=300)
@given(st.sampled_from(["version", "grid", "rules", "empty", "wall", "moves", None]), anything)
def test_unpickling(field, value):
    played = llk.replay(llk.Board([[1, 1, -1], [2, 0, 2]]), [[(0, 0), (0, 1)]])
    state = played.__reduce__()[2] | {field: value} if field else value

    class Forged:
        def __reduce__(self):
            return copyreg._reconstructor, (llk.Board, llk.Board.__base__, ()), state

    with contextlib.suppress(llk.BoardError):
        board = pickle.loads(pickle.dumps(Forged()))
        assert state is None or assert_works(board) is None


def mutated(data, edits):
    for position, length, insert in edits:
        position %= len(data) + 1
        data = data[:position] + insert + data[position + length :]
    return data


pieces = st.binary(max_size=2) | st.text("0129-.e,; \t\n\"'[]{}#A，\\", max_size=4).map(str.encode)
edits = st.lists(
    st.tuples(st.integers(0, 10**4), st.integers(0, 6), pieces), min_size=1, max_size=5
)


@settings(max_examples=1200)
@given(st.sampled_from(sorted(SAMPLES.glob("board-*"))), edits)
def test_board_files(tmp_path, sample, edits):
    path = tmp_path / sample.name
    path.write_bytes(mutated(sample.read_bytes(), edits))
    with contextlib.suppress(llk.BoardError):
        assert_works(llk.load(path))


def assert_loads_or_is_refused(path):
    with contextlib.suppress(llk.BoardError):
        game = llk.Game.load(path)
        while game.undo():
            pass
        while game.redo():
            assert_works(game.board)
        path.unlink()
        game.save(path)
        assert llk.Game.load(path).board == game.board


@settings(max_examples=300)
@given(edits)
def test_damaged_saves(tmp_path, edits):
    (tmp_path / "game").write_bytes(mutated((SAMPLES / "game-v1.json").read_bytes(), edits))
    assert_loads_or_is_refused(tmp_path / "game")


@settings(max_examples=400)
@given(st.lists(st.integers(0, 99), min_size=1, max_size=4), json_values)
def test_saves_with_a_wrong_field(tmp_path, steps, value):
    fields = inner = json.loads((SAMPLES / "game-v1.json").read_text())
    for step in steps:
        if isinstance(inner, dict | list) and inner:
            outer, key = (
                inner,
                list(inner)[step % len(inner)] if isinstance(inner, dict) else step % len(inner),
            )
            inner = outer[key]
    outer[key] = value
    (tmp_path / "game").write_text(json.dumps(fields))
    assert_loads_or_is_refused(tmp_path / "game")
