"""Push, pop and gravity."""

import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import llk

import oracle
from boards import as_pairs, grid_of, scattered


@pytest.mark.parametrize("gravity", oracle.GRAVITIES)
@settings(max_examples=60)
@given(
    shape=st.tuples(st.integers(1, 7), st.integers(1, 7)),
    max_turns=st.sampled_from([2, 0, 1, 3, None]),
    outside=st.booleans(),
    seed=st.integers(0, 2**32),
    actions=st.lists(
        st.sampled_from(["any", "found", "found", "pop", "copy", "pickle"]), min_size=8
    ),
)
def test_sequences_of_push_and_pop(gravity, shape, max_turns, outside, seed, actions):
    rng, rules = random.Random(seed), llk.Rules(max_turns, outside, gravity)
    grid = scattered(
        rng, *shape, fill=rng.choice([0.6, 1]), walls=rng.choice([0, 0.15]), per_kind=6
    )
    board, past = llk.Board(grid, rules), []
    for action in actions:
        legal = sorted(oracle.legal_moves(grid, rules))
        assert board.has_move() == bool(legal) and sorted(as_pairs(board.moves())) == legal
        if action == "pop" and past:
            move, grid = past.pop()
            assert board.pop() == move
        elif action == "copy":
            board = board.copy()
        elif action == "pickle":
            board = pickle.loads(pickle.dumps(board))
        elif legal:
            move = board.find_move() if action == "found" else rng.choice(legal)
            assert tuple(sorted(move)) in legal
            board.push(*move)
            past.append((move, grid))
            grid = oracle.after(grid, *move, rules)
        assert grid_of(board) == grid and board.remaining == len(oracle.tiles(grid))
    for move, grid in reversed(past):
        assert board.pop() == move and grid_of(board) == grid


def test_undo_when_both_tiles_shared_a_column():
    grid = [[2], [1], [3], [1], [4]]
    board = llk.Board(grid, llk.Rules(gravity="down"))
    board.push((1, 0), (3, 0))
    assert grid_of(board) == [[0], [0], [2], [3], [4]]
    board.pop()
    assert grid_of(board) == grid


def test_moves_are_found_after_the_tiles_fall():
    board = llk.Board([[2, 3], [1, 4], [1, 2]], llk.Rules(0, outside=False, gravity="down"))
    assert as_pairs(board.moves()) == [((1, 0), (2, 0))]
    board.push(*board.find_move())
    assert sorted(board.find_move()) == [(2, 0), (2, 1)]


def test_making_a_board_moves_nothing_and_the_first_move_settles_all_of_it():
    grid = [[1, 1, 2], [0, 0, 0]]
    board = llk.Board(grid, llk.Rules(gravity="down"))
    assert grid_of(board) == grid
    board.push((0, 0), (0, 1))
    assert grid_of(board) == [[0, 0, 0], [0, 0, 2]]


@pytest.mark.parametrize(
    ("a", "b", "why"),
    [
        ((0, 0), (0, 1), "unequal"),
        ((0, 0), (0, 2), r"\(0, 2\) is empty"),
        ((1, 2), (0, 0), r"\(1, 2\) is a wall"),
        ((0, 0), (0, 0), "twice"),
        ((0, 0), (1, 1), "no route"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(a, b, why):
    board = llk.Board([[1, 2, 0], [2, 1, -1]])
    with pytest.raises(llk.IllegalMoveError, match=why):
        board.push(a, b)
    assert board == llk.Board([[1, 2, 0], [2, 1, -1]])
    with pytest.raises(IndexError):
        board.pop()


def test_replay_names_the_first_illegal_move_and_leaves_its_board():
    board = llk.Board([[1, 1, 2, 2]])
    with pytest.raises(llk.IllegalMoveError, match=r"move 1: .* empty"):
        llk.replay(board, [[(0, 0), (0, 1)], [(0, 1), (0, 2)]])
    for far in (4, -1, 2**32, 2**70):
        with pytest.raises(IndexError, match="move 0"):
            llk.replay(board, [[(0, 0), (0, far)]])
    with pytest.raises(TypeError):
        llk.replay(board, [[(0, 0), (0, 1.0)]])
    assert llk.replay(board, []) == board and board.remaining == 4
    assert llk.replay(board, iter([[(0, 2), (0, 3)]])).pop() == ((0, 2), (0, 3))


@pytest.mark.parametrize("cols", [62, 63, 64, 65])
def test_the_last_line_falls_too(cols):
    board = llk.Board([[1, 1] + [2] * (cols - 2), [0] * cols], llk.Rules(gravity="down"))
    board.push((0, 0), (0, 1))
    assert grid_of(board) == [[0] * cols, [0, 0] + [2] * (cols - 2)]


def test_tiles_put_back_in_mid_air_fall_with_the_next_move():
    board = llk.Board([[1, 1, 2, 2], [0, 0, 0, 0]], llk.Rules(gravity="down"))
    board.push((0, 0), (0, 1))
    board.pop()
    board.push((0, 2), (0, 3))
    assert grid_of(board) == [[0, 0, 0, 0], [1, 1, 0, 0]]


def test_the_last_kind_is_counted():
    board = llk.Board([[kind for kind in range(1, 255) for _ in range(2)][:-1]])
    assert "odd" in llk.solve(board).reason
