"""Whatever goes in, the outcome is a right answer or a documented error."""

import copyreg
import itertools
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import llk

import oracle
from boards import any_rules, grid_of, scattered
from hostile import any_arrays, anything, assert_works, loaded, tables, with_one_part_spoilt

CELLS = list(np.ndindex(3, 4))
CELL_SPELLINGS = [
    tuple,
    list,
    np.array,
    lambda cell: np.array(cell, ">u2"),
    lambda cell: np.array(cell[::-1], np.int8)[::-1],
    lambda cell: tuple(map(np.uint64, cell)),
]
# Added to a column, each could lead back on to the board in a narrower integer or the next row.
WRAPPING_OFFSETS = [-4, 4, 6, 2**8, 2**16, 2**32, -(2**32), 2**64]


@settings(max_examples=300)
@given(any_arrays | tables | anything, st.just((0, -1)) | st.tuples(anything, anything))
def test_grids(grid, marks):
    empty, wall = marks
    try:
        board = llk.Board(grid, empty=empty, wall=wall)
    except llk.BoardError:
        return
    assert_works(board)
    given_rows = grid.tolist() if isinstance(grid, np.ndarray) else grid
    for (r, c), kind in np.ndenumerate(board.cells[1:-1, 1:-1]):
        assert not kind or board[r, c] == grid_of(board)[r][c] == given_rows[r][c]


def test_pairs_of_cells(rng):
    """However two cells are written, they get the oracle's answer, or an error if off the board."""
    seen = Counter()
    for _ in range(600):
        grid, rules = scattered(rng, 3, 4, fill=0.8, walls=0.1), any_rules(rng)
        board, legal = llk.Board(grid, rules), oracle.legal_moves(grid, rules)
        pair = rng.choice([*oracle.equal_pairs(grid), *[rng.choices(CELLS, k=2)] * 4])
        a, b = (rng.choice(CELL_SPELLINGS)(cell) for cell in pair)
        if rng.random() < 0.2:
            seen["off the board"] += 1
            b = (pair[1][0], pair[1][1] + rng.choice(WRAPPING_OFFSETS))
            for method in (board.can_link, board.route, board.falls, board.push):
                with pytest.raises(IndexError):
                    method(a, b)
        elif cost := legal.get(tuple(sorted(pair))):
            seen["legal"] += 1
            assert board.can_link(a, b) and oracle.walk(grid, board.route(a, b), rules) == cost
            board.push(a, b)
            grid = oracle.after(grid, *pair, rules)
        else:
            seen["illegal"] += 1
            assert not board.can_link(a, b) and board.route(a, b) is None
            with pytest.raises(llk.IllegalMoveError):
                board.push(a, b)
        assert grid_of(board) == grid
    assert len(seen) == 3 and min(seen.values()) > 50


GRID = [[1, 2, 0], [1, -1, 2]]
A, B, C, D = (0, 0), (1, 0), (0, 1), (1, 2)  # the two legal pairs
CROSSED = llk.Board([[1, 2], [2, 1]])

# Each is a call that takes a board of GRID, then further arguments with which it succeeds.
CALLS = {
    "can_link": (llk.Board.can_link, A, B),
    "route": (llk.Board.route, C, D),
    "push": (llk.Board.push, C, D),
    "falls": (llk.Board.falls, A, B),
    "item": (llk.Board.__getitem__, A),
    "moves": (llk.Board.moves, 1),
    "shuffled": (llk.Board.shuffled, 1),
    "groups": (lambda board, x: llk.Board(board, groups=x), [[1, 2]]),
    "rewrap": (lambda board, x, y: llk.Board(board, empty=x, wall=y), 0, [-1, 2]),
    "rules": (lambda board, *x: llk.Board(board, llk.Rules(*x)), 1, False, "DU.+left", "first"),
    "replay": (llk.replay, [[A, B], [C, D]]),
    "playout": (lambda _, x: llk.playout(x), CROSSED),
    "solve": (
        lambda board, x, y, z: llk.solve(board, time_limit=x, work_limit=y, workers=z),
        *(1.0, 1000, 2),
    ),
    "solve_many": (
        lambda _, x, y, z: llk.solve_many(x, workers=y, time_limit=z),
        *([CROSSED] * 2, 2, 1.0),
    ),
    "prove": (lambda _, x, y: llk.prove(CROSSED, time_limit=x, work_limit=y), 10.0, 10**6),
    "verify": (lambda _, x: llk.verify(CROSSED, x), llk.prove(CROSSED)),
    "win_rate": (lambda _, x, y: llk.win_rate(x, games=2, seed=y), CROSSED, 1),
    "deal": (lambda _, x, y, z: llk.deal(x, 2, y, seed=z), 2, 2, 1),
    "mask": (lambda _, x: llk.deal(2, 3, 1, seed=1, mask=x), GRID),
    "target": (lambda _, x: llk.deal(1, 2, 1, win_rate=x), (0.5, 1)),
    "survey": (
        lambda _, x, y, z: llk.survey(2, 2, 1, 1, seed=x, workers=y, executor=z),
        *(1, 1, None),
    ),
    "draw": (lambda _, x, y: llk.draw(x, "board.svg", y), llk.Board(GRID), [[A, B]]),
    "save_levels": (lambda _, x: llk.save_levels(x, "levels.json"), [llk.Board(GRID)]),
    "game": (lambda _, x, y: llk.Game(x, y), 1, 1),
    "levels": (lambda _, x, y: llk.Game(levels=x, reshuffle=y), [llk.Board(GRID)], True),
    "click": (lambda board, x: llk.Game(board=board).click(x), A),
    "move": (lambda board, x, y: llk.Game(board=board).move(x, y), A, B),
}


@pytest.mark.parametrize("name", CALLS)
def test_arguments(tmp_path, monkeypatch, name):
    """One part of one argument is spoilt at a time, so the others pass their checks."""
    call, *sound = CALLS[name]
    monkeypatch.chdir(tmp_path)

    def is_accepted(arguments):
        board = llk.Board(GRID)
        try:
            result = call(board, *arguments)
        except (TypeError, ValueError, IndexError, TimeoutError):
            assert board == llk.Board(GRID)
            return False
        assert_works(result if isinstance(result, llk.Board) else board)
        return True

    assert is_accepted(sound)
    outcomes = Counter(map(is_accepted, with_one_part_spoilt(sound)))
    assert outcomes[True] > 1 and outcomes[False] > 1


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
