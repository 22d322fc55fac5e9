"""Labels that link with each other."""

import itertools
import pickle

import numpy as np
import pytest

import llk

import oracle
from boards import any_rules, as_pairs, grid_of, scattered

GROUPS = [(1, 2, 3), (4, 5)]


def kinds_of(grid):
    """The oracle's grid for these labels."""
    return [[{2: 1, 3: 1, 5: 4}.get(label, label) for label in row] for row in grid]


def grouped_board(rng):
    grid = scattered(rng, rng.randint(2, 5), rng.randint(2, 5), fill=0.9, walls=0.1)
    faces = {1: GROUPS[0], 2: GROUPS[1]}
    grid = [[n if n < 1 else rng.choice(faces.get(n, [n + 3])) for n in row] for row in grid]
    return llk.Board(np.array(grid), any_rules(rng), groups=GROUPS)


def test_tiles_link_by_group_and_keep_their_labels(rng):
    for _ in range(150):
        board = grouped_board(rng)
        grids, faces = [grid_of(board)], board._faces
        while moves := as_pairs(board.moves()):
            assert sorted(moves) == sorted(oracle.legal_moves(kinds_of(grids[-1]), board.rules))
            move = rng.choice(moves)
            board.push(*move)
            grids.append(oracle.after(grids[-1], *move, board.rules))
            assert grid_of(board) == grids[-1] == faces.view(np.int8).tolist()
            assert board.cells[1:-1, 1:-1].view(np.int8).tolist() == kinds_of(grids[-1])
            assert all(board[cell] == label for cell, label in np.ndenumerate(grids[-1]))
        for played in (board.copy(), pickle.loads(pickle.dumps(board)), board):
            for grid in grids[-2::-1]:
                played.pop()
                assert grid_of(played) == grid


def test_verdicts_and_shuffles(rng):
    shuffles = 0
    for seed in range(100):
        board = grouped_board(rng)
        grid, solution = grid_of(board), llk.solve(board)
        assert (solution.status == "solved") == oracle.can_be_cleared(kinds_of(grid), board.rules)
        try:
            mixed = board.shuffled(seed)
        except llk.BoardError:
            continue
        shuffles += 1
        assert mixed.groups == board.groups
        assert np.array_equal(np.sign(mixed), np.sign(grid))
        assert sorted(np.ravel(mixed)) == sorted(np.ravel(grid))
        assert oracle.can_be_cleared(kinds_of(grid_of(mixed)), board.rules)
    assert shuffles > 50


def test_a_proof_holds_only_for_its_groups():
    grid = [[1, 4], [5, 2]]
    proof = llk.prove(llk.Board(grid, groups=GROUPS))
    assert llk.verify(llk.Board(grid, groups=GROUPS), proof)
    assert not llk.verify(llk.Board(grid, groups=[(1, 4), (5, 2)]), proof)


def test_counts_are_odd_or_even_by_group():
    groups = [("plum", "iris", "rose")]
    assert llk.Board([["plum", "iris"]], groups=groups).unpaired() == {}
    board = llk.Board([["plum", "iris", "iris", "cat", "cat"]], groups=groups)
    assert board.unpaired() == {"plum": [(0, 0)], "iris": [(0, 1), (0, 2)]}
    assert "('plum', 'iris', 'rose')" in llk.solve(board).reason
    with pytest.raises(llk.BoardError, match=r"'rose'\) has an odd"):
        board.shuffled()


def test_text_shows_each_tiles_own_label():
    assert str(llk.Board([["a", "b"], ["#", "."]], groups=[("b", "a")])) == "a b\n# ."


def test_equality_compares_groups_in_any_order_and_the_labels_in_them():
    board = llk.Board([[1, 2, 4, 5]], groups=GROUPS)
    assert board == llk.Board([[1, 2, 4, 5]], groups=[{5, 4}, np.array([3, 2, 1, 1]), [9], []])
    assert board != llk.Board([[2, 1, 4, 5]], groups=GROUPS)
    assert board != llk.Board([[1, 2, 4, 5]], groups=GROUPS[:1])
    assert board.groups == tuple(GROUPS) and llk.Board([[1]]).groups == ()


@pytest.mark.parametrize(
    ("groups", "why"),
    [
        ([(1, 2), (3, 2)], "2 is in two groups"),
        ([(1, 0)], "0 means an empty cell"),
        ([(1, -1)], "-1 means a wall"),
        ((1, 2), "each group is a list of labels, not 1"),
        (("plum", "iris"), "each group is a list of labels, not 'plum'"),
        (7, "a list of groups"),
        ([(1, 2.5)], "2.5"),
        ([itertools.count(1)], "at most 254"),
        (itertools.repeat(()), "at most 254"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_groups_are_refused_with_the_cause(groups, why):
    with pytest.raises(llk.BoardError, match=why):
        llk.Board([[1, 2, 0, -1]], groups=groups)
