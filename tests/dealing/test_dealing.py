"""Deals and shuffles."""

import hashlib
from collections import Counter

import numpy as np
import pytest

import llk

import oracle
from boards import any_rules, grid_of


def assert_solvable(board):
    solution = llk.solve(board, time_limit=None)
    assert not oracle.tiles(oracle.replay(grid_of(board), solution.moves, board.rules))


@pytest.mark.parametrize("gravity", oracle.GRAVITIES)
def test_deals_and_shuffles_are_solvable_under_their_rules(rng, gravity):
    for seed in range(12):
        rules = any_rules(rng, gravity=gravity)
        board = llk.deal(4, 6, rng.randint(1, 14), seed=seed, rules=rules)
        assert_solvable(board)
        for move in llk.solve(board).moves[: rng.randint(0, 8)]:
            board.push(*move)
        before, mixed = board.to_array(), board.shuffled(seed)
        assert np.array_equal(before > 0, mixed.to_array() > 0)
        assert sorted(before.flat) == sorted(mixed.to_array().flat)
        assert mixed == board.shuffled(seed)
        assert_solvable(mixed)


def test_uniform_deals_never_change():
    assert grid_of(llk.deal(2, 6, 4, seed=1, solvable=False)) == [
        [4, 2, 3, 4, 1, 2],
        [1, 1, 2, 2, 3, 1],
    ]
    cells = llk.deal(100, 100, 254, seed=2**64 - 1, solvable=False).cells
    assert hashlib.sha256(cells.tobytes()).hexdigest().startswith("416fd56307714e97")


def test_uniform_deals_are_uniform():
    deals = Counter(str(llk.deal(1, 4, 2, seed=seed, solvable=False)) for seed in range(6000))
    assert len(deals) == 6 and all(880 < count < 1120 for count in deals.values())


def test_seeds():
    assert llk.deal(8, 18, 36, seed=5) == llk.deal(8, 18, 36, seed=np.int8(5))
    assert llk.deal(8, 18, 36, seed=5) != llk.deal(8, 18, 36, seed=6)
    assert llk.deal(8, 18, 36) != llk.deal(8, 18, 36)


def test_kinds_go_round_the_pairs():
    assert Counter(llk.deal(2, 5, 3).to_array().flat) == {1: 4, 2: 4, 3: 2}
    assert Counter(llk.deal(2, 2, 9).to_array().flat) == {1: 2, 2: 2}


def test_a_deal_follows_its_mask():
    mask = np.array([[5, 0, 1, 1], [-1, 1, -1, 1], [1, 1, 0, 1]])
    board = llk.deal(3, 4, 4, seed=1, mask=mask, rules=llk.Rules(outside=False))
    assert np.array_equal(np.sign(board.to_array()), np.sign(mask))
    assert_solvable(board)
    assert llk.deal(3, 4, 4, mask=mask > 0).remaining == 8


def test_an_impossible_shuffle_ends_with_an_error():
    with pytest.raises(llk.BoardError, match="no arrangement"):
        llk.Board([[1, -1, 1]], llk.Rules(outside=False)).shuffled()
    with pytest.raises(llk.BoardError, match="odd"):
        llk.Board([[1, 1, 1, 2]]).shuffled()


def test_a_shuffle_leaves_a_move():
    dead = llk.Board([["a", "b"], ["b", "a"]])
    assert all(dead.shuffled(seed).has_move() for seed in range(50)) and not dead.has_move()


@pytest.mark.parametrize(
    ("arguments", "mask", "why"),
    [
        ((3, 3, 2), None, "pairs"),
        ((0, 2, 2), None, "at least one"),
        ((10**30, 2, 2), None, "too large"),
        ((2, 2, 0), None, "kinds"),
        ((2, 2, 255), None, "kinds"),
        ((1, 2, 1), [[1], [1]], "shape"),
        ((1, 2, 1), [[1, -2]], "-1 for walls"),
        ((1, 2, 1), [["a", "a"]], "-1 for walls"),
    ],
)
def test_bad_deals(arguments, mask, why):
    with pytest.raises(llk.BoardError, match=why):
        llk.deal(*arguments, mask=mask)


@pytest.mark.parametrize(
    "mask",
    [
        llk.Board([["x", "#", "."], ["x", "y", "x"]]),
        llk.Board([[0, 7, 9], [-1, 0, 0]], empty=9, wall=7),
    ],
)
def test_a_board_is_a_mask_whatever_its_labels(mask):
    expected = llk.deal(2, 3, 2, seed=1, mask=[[1, -1, 0], [1, 1, 1]])
    assert llk.deal(2, 3, 2, seed=1, mask=mask) == expected
