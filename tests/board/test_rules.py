"""`Rules`, and the falls that they cause."""

import pickle

import numpy as np
import pytest

import llk

import oracle
from boards import any_gravity, any_rules, as_pairs, grid_of, scattered


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"max_turns": -1}, ValueError),
        ({"max_turns": 2.0}, TypeError),
        ({"outside": "no"}, TypeError),
        ({"gravity": "sideways"}, ValueError),
        ({"gravity": ["down"]}, ValueError),
        ({"middle": "top"}, ValueError),
    ],
)
def test_bad_rules(fields, error):
    with pytest.raises(error, match=next(iter(fields))):
        llk.Rules(**fields)


@pytest.mark.parametrize(("middle", "column"), [("second", [0, 0, 2]), ("first", [2, 0, 0])])
def test_the_middle_row_goes_with_the_half_named(middle, column):
    rules = llk.Rules(gravity="out-vertical", middle=middle)
    board = llk.Board([[0, 1], [2, 1], [0, 0]], rules)
    board.push((0, 1), (1, 1))
    assert board.to_array()[:, 0].tolist() == column
    assert pickle.loads(pickle.dumps(board)).rules.middle == middle


@pytest.mark.parametrize("gravity", [*oracle.GRAVITIES, "any map"])
def test_falls_tell_each_tiles_whole_way(rng, gravity):
    for _ in range(150 if gravity == "any map" else 8):
        rows, cols = rng.randint(2, 7), rng.randint(2, 7)
        drawn = any_gravity(rng, rows, cols) if gravity == "any map" else gravity
        rules = any_rules(rng, gravity=drawn)
        board = llk.Board(scattered(rng, rows, cols, fill=0.7, per_kind=8, walls=0.1), rules)
        while moves := as_pairs(board.moves()):
            (a, b), grid, next_move = rng.choice(moves), grid_of(board), board.find_move()
            tiles, named = oracle.tiles(grid), grid_of(board)
            for name, (r, c) in enumerate(tiles, 1):
                named[r][c] = name
            named = oracle.after(named, a, b, rules)
            ways = [(tiles[named[r][c] - 1], (r, c)) for r, c in oracle.tiles(named)]
            falls = board.falls(a, b)
            assert falls.dtype == np.int32 and falls.shape[1:] == (2, 2)
            told = sorted(tuple(map(tuple, way)) for way in falls.tolist())
            assert told == sorted((start, end) for start, end in ways if start != end)
            assert (grid_of(board), board.find_move()) == (grid, next_move)
            board.push(a, b)


def test_falls_raise_as_push_does_and_leave_no_history():
    board = llk.Board([[1, 2], [2, 1], [3, 3]], llk.Rules(gravity="down"))
    with pytest.raises(llk.IllegalMoveError, match="no route"):
        board.falls((0, 0), (1, 1))
    with pytest.raises(IndexError, match="off the"):
        board.falls((0, 0), (3, 0))
    assert len(board.falls((2, 0), (2, 1))) == 4
    with pytest.raises(IndexError, match="no move"):
        board.pop()
