"""Grids and labels as callers bring them."""

import pickle

import numpy as np
import pytest

import llk

from boards import grid_of

GRID = np.array([[1, 2, 0], [-1, 2, 1]])


@pytest.mark.parametrize("dtype", ["i1", ">i2", "i4", "i8", "f2", "f4", ">f8", "O"])
def test_small_whole_numbers_keep_their_values(dtype):
    board = llk.Board(GRID.astype(dtype))
    assert board.cells[1:-1, 1:-1].tolist() == [[1, 2, 0], [255, 2, 1]]
    assert board.to_array().dtype == dtype and grid_of(board) == GRID.tolist()
    assert (board.shape, board.remaining, board[1, 0], board[0, 1]) == ((2, 3), 4, -1, 2)


def test_views_are_copied():
    grid = GRID.astype(np.uint8) % 255
    for view in (grid.T, grid[::-1, ::2], np.broadcast_to(grid[0], (2, 3))):
        assert grid_of(llk.Board(view)) == view.tolist()
    board = llk.Board(grid)
    grid[0, 0] = 9
    assert board[0, 0] == 1


@pytest.mark.parametrize(
    "labels",
    [
        [2**63 + 1, 2**63 + 2],
        [2**63 + 1, -5],
        [2**200, 2**200 + 1],
        [255, 511],
        [2**53 + 1, 7.0],
        ["a", "A"],
        ["猫", "a\0"],
        ["1", 1],
    ],
)
def test_labels_are_never_confused(labels):
    x, y = labels
    board = llk.Board([[x, y, y, x]])
    assert grid_of(board) == [[x, y, y, x]]
    assert board.can_link((0, 0), (0, 3)) and not board.can_link((0, 0), (0, 1))
    assert pickle.loads(pickle.dumps(board)) == board


@pytest.mark.parametrize("dtype", ["i1", "i2", ">i4", "i8", "f4", "g", "U1", "U2", ">U9", "O"])
def test_an_array_of_any_type_keeps_its_labels_apart(rng, dtype):
    for _ in range(30):
        labels = rng.sample(range(-9, 100), rng.randint(2, 60))
        if "U" in dtype:
            labels = [chr(300 + label).rjust(np.dtype(dtype).itemsize // 4) for label in labels]
        grid = np.array([rng.choices(labels, k=12) for _ in range(9)], dtype)[::-1, ::2]
        board = llk.Board(grid, empty=labels[0], wall=labels[1])
        kinds = board.cells[1:-1, 1:-1]
        assert np.array_equal(board.to_array(), grid) and board.to_array().dtype == grid.dtype
        assert np.array_equal(kinds == 0, grid == labels[0])
        assert np.array_equal(kinds == 255, grid == labels[1])
        assert board == llk.Board(grid.tolist(), empty=labels[0], wall=labels[1])


def test_both_zeros_are_one_label():
    assert llk.Board(np.array([[0.0, -0.0]]), empty=-1).can_link((0, 0), (0, 1))


def test_boards_are_equal_just_when_their_labels_are(rng):
    def random_board():
        board = llk.Board([[rng.choice("abc")] * 2 + rng.choices("abc.#", k=2)])
        board.push((0, 0), (0, 1))  # so that equal boards may number their labels differently
        return board

    boards = [random_board() for _ in range(60)]
    boards += [llk.Board(grid_of(board)) for board in boards[:20]]
    for one in boards:
        assert [one == other for other in boards] == [grid_of(one) == grid_of(b) for b in boards]
    assert llk.Board([[1, 2]], empty=2) != llk.Board([[1, 2]], empty=1)
    assert llk.Board([[2**53 + 1]]) != llk.Board([[2.0**53]])


def test_hashes_with_their_own_empty_and_several_walls():
    grid = np.array([[0, 2**64 - 1, 7, 0], [8, 7, 9, 2**64 - 1]], np.uint64)
    board = llk.Board(grid, empty=7, wall=[8, 9])
    assert np.array_equal(board.to_array(), grid) and board.to_array().dtype == np.uint64
    board.push((0, 0), (0, 3))
    assert grid_of(board) == [[7, 2**64 - 1, 7, 7], [8, 7, 9, 2**64 - 1]]
    assert (board[1, 0], board[1, 2], board.remaining) == (8, 9, 2)
    assert grid_of(pickle.loads(pickle.dumps(board))) == grid_of(board)


def test_strings_have_their_own_defaults():
    assert llk.Board([["a", ".", "", "#", "0"]]).cells[1].tolist() == [0, 1, 0, 0, 255, 2, 0]
    assert llk.Board(np.array([[".", "#", "_"]]), empty="_", wall=()).remaining == 2
    board = llk.Board(np.array([["a", "a"]]), empty="nothing")
    board.push((0, 0), (0, 1))
    assert grid_of(board) == [["nothing", "nothing"]]


def test_a_named_empty_overrides_the_default_wall():
    board = llk.Board([[0, -1, 0]], llk.Rules(outside=False), empty=-1)
    assert board.can_link((0, 0), (0, 2))


@pytest.mark.parametrize(("empty", "tiles"), [(0, 2), (-1, 4), ("_", 4)])
def test_none_is_empty_whatever_empty_names(empty, tiles):
    board = llk.Board([[0, None, 0, 1, 1]], empty=empty)
    assert (board.remaining, board[0, 1]) == (tiles, empty)
    assert llk.Board([[0, 0, 1, 1]], empty=empty).remaining == tiles


@pytest.mark.parametrize("label", [0, 0.0, ".", ""])
def test_none_beside_another_empty_label_is_refused_until_empty_is_named(label):
    assert grid_of(llk.Board([[1, None, 1]])) == [[1, None, 1]]
    with pytest.raises(llk.BoardError, match=r"both None and .* set empty to .* such as -1"):
        llk.Board([[label, None, label]])


def test_none_means_not_given():
    board = llk.Board([[0, 9, 8], [9, 0, -1]], empty=9, wall=8, groups=[(0, -1)])
    assert llk.Board(board, empty=None, wall=None, groups=None) == board
    assert llk.Board(GRID, empty=None, wall=None, groups=None) == llk.Board(GRID)
    assert llk.Board(board, groups=()).groups == llk.Board(board, groups=[]).groups == ()
    assert llk.Board(board, empty=0, wall=-1, groups=()) == llk.Board(grid_of(board))
    assert llk.Board(llk.Board(GRID), empty=-1).remaining == 5


@pytest.mark.parametrize(
    ("grid", "options"),
    [
        ([[1, 2]], {"groups": [("1", "2")]}),
        ([[1, 2]], {"groups": [(1, "2.0")]}),
        ([["1", "02"]], {"groups": [(2, 3)]}),
        ([[1, 1, 9]], {"wall": "9"}),
        ([["a", "a", "0"]], {"empty": 0}),
    ],
)
def test_a_label_of_the_wrong_type_is_not_ignored(grid, options):
    with pytest.raises(llk.BoardError, match="a string and a number are different"):
        llk.Board(grid, **options)


@pytest.mark.parametrize(("longest", "too_long"), [("x" * 256, "x" * 257), (10**255, -(10**256))])
@pytest.mark.parametrize(
    "make",
    [
        lambda label: llk.Board([[label]]),
        lambda label: llk.Board(np.array([[label]])),
        lambda label: llk.Board([[1]], empty=label),
        lambda label: llk.Board([[1]], wall=[label]),
        lambda label: llk.Board([[1]], groups=[(1, label)]),
    ],
)
def test_every_label_has_one_limit(make, longest, too_long):
    make(longest)
    with pytest.raises(llk.BoardError, match="limit of 256"):
        make(too_long)


def test_a_long_label_does_not_widen_every_cell():
    assert llk.Board([["a", "b" * 256]]).to_array().itemsize == np.dtype(object).itemsize


@pytest.mark.parametrize(
    "fields",
    [
        {"grid": [["x" * 1000, "a"]], "empty": "."},
        {"grid": [[0, 0]], "empty": None},
        {"grid": [[1, 2]], "groups": [("1", "2")]},
    ],
)
def test_pickles_keep_what_a_new_board_would_refuse_or_read_otherwise(fields):
    board = llk.Board.__new__(llk.Board)
    usual = {"version": 2, "rules": llk.Rules(), "empty": 0, "wall": (), "groups": (), "moves": []}
    board.__setstate__(usual | fields)
    for copy in (board, llk.Board(board), pickle.loads(pickle.dumps(board))):
        assert grid_of(copy) == fields["grid"] and copy.remaining == 2


@pytest.mark.parametrize(
    ("grid", "why"),
    [
        (None, "2 dimensions"),
        ("AB", "2 dimensions"),
        ([], "at least one row"),
        ([[]], "at least one row"),
        ([1, 1], "row 0 is 1"),
        ([[1, 1], [2]], "row 1 has 1"),
        ([[[1]]], "2 dimensions"),
        ([[1.5, 1.5]], "1.5"),
        (np.array([[np.nan, 1]]), "nan"),
        (np.array([[1j]]), "complex"),
        (np.ma.masked_equal([[1, 2]], 2), "masked"),
        ([list(range(1, 256))], "254 kinds"),
        (np.arange(90000).reshape(300, 300), "254 kinds"),
        (np.zeros((1, 16385)), "too large"),
        ([[1] * 10**4] * 10**4, "too large"),
        (np.broadcast_to(1, (10**6, 10**6)), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_grids_are_refused_with_the_cause(grid, why):
    with pytest.raises(llk.BoardError, match=why):
        llk.Board(grid)


def test_one_label_cannot_be_both_empty_and_wall():
    with pytest.raises(llk.BoardError, match="both"):
        llk.Board([[1, 1]], empty=5, wall=[5])


@pytest.mark.parametrize(
    ("grid", "options"),
    [
        (GRID.astype("i1"), {}),
        ([["b", "a", "."], ["#", "a", "b"]], {"groups": [("a", "b")]}),
        ([[0, 7, 8], [9, 0, -1]], {"empty": 7, "wall": [8, 9]}),
    ],
)
def test_a_board_stands_for_its_own_grid(grid, options):
    board = llk.Board(grid, llk.Rules(1, False), **options)
    for array in (np.array(board), np.asarray(board), llk.Board(board).to_array()):
        assert array.tolist() == np.array(grid).tolist() and array.dtype == np.array(grid).dtype
    assert llk.Board(board) == board
    assert llk.Board(board, llk.Rules()) == llk.Board(grid, **options)


def test_what_is_given_overrides_a_boards_own():
    board = llk.Board([["a", "b", "_"], ["c", "b", "#"]], empty="_", groups=[("a", "c")])
    assert llk.Board(board, groups=[("a", "b")]).groups == (("a", "b"),)
    walled = llk.Board(board, wall=["#", "b"])
    assert (walled.remaining, walled.groups) == (2, board.groups)
    assert grid_of(walled) == grid_of(board)


def test_an_array_of_a_board_is_a_new_one():
    board = llk.Board(GRID)
    np.asarray(board)[0, 0] = 9
    assert board[0, 0] == 1 and np.array(board, float).dtype == float
    with pytest.raises(ValueError, match="new array"):
        board.__array__(copy=False)


@pytest.mark.parametrize("zero", [False, np.int8(0), 0])
def test_any_zero_for_empty_means_the_same_in_a_pickle(zero):
    board = llk.Board([["a", ".", "a"]], empty=zero)
    assert board.remaining == pickle.loads(pickle.dumps(board)).remaining == 2


def test_strings_with_no_room_for_a_character_are_empty_cells():
    assert llk.Board(np.ndarray((2, 3), "U0")).to_array().tolist() == [[""] * 3] * 2
