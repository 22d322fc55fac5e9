"""Grids and labels as callers bring them."""

import copy
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import llk

from boards import grid_of

GRID = np.array([[1, 2, 0], [-1, 2, 1]])
SAMPLES = Path(__file__).parents[1] / "samples"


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
    assert llk.Board([[1, None, 1]], empty=None).remaining == 2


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
        ([[None]], "empty=None"),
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


def test_cells_are_checked():
    board = llk.Board([[1, 1]])
    assert board.can_link([0, 0], np.array([0, 1], np.uint8))
    for cell in ((1, 0), (0, 2), (-1, 0), (0, -1), (2**32, 0), (0, 2**64 + 1)):
        with pytest.raises(IndexError, match="off the 1x2 board"):
            board[cell]
    for cell in (
        None,
        0,
        (0,),
        (0, 0, 0),
        (0.0, 0),
        "00",
        b"\0\0",
        {0, 1},
        np.zeros(2),
        np.array(0),
    ):
        with pytest.raises(TypeError):
            board.can_link(cell, (0, 1))


def test_the_buffer_is_live_read_only_and_outlives_its_board():
    board = llk.Board([[1, 1]], llk.Rules(outside=False))
    cells = board.cells
    with pytest.raises(ValueError):
        cells.setflags(write=True)
    board.push((0, 0), (0, 1))
    with pytest.raises(llk.BoardError):
        board.__init__([[2] * 100])
    del board
    assert cells.tolist() == [[255] * 4, [255, 0, 0, 255], [255] * 4]


def test_equality_compares_labels_and_rules_but_not_history():
    played = llk.replay(llk.Board([["x", "x", "b", "a"]]), [[(0, 0), (0, 1)]])
    assert played == llk.Board([[".", ".", "b", "a"]])
    assert played != llk.Board([[".", ".", "a", "b"]])
    assert played != llk.Board([["#", ".", "b", "a"]])
    assert played != llk.Board([[".", ".", "b", "a"]], llk.Rules(outside=False))
    assert played != "board"


@pytest.mark.parametrize("duplicate", [llk.Board.copy, copy.copy, copy.deepcopy])
def test_copies_are_independent(duplicate):
    board = llk.replay(llk.Board([[1, 1]]), [[(0, 0), (0, 1)]])
    duplicate(board).pop()
    assert board.remaining == 0


def test_unpaired():
    assert llk.Board([["a", "b", "a"], ["c", "a", "c"]]).unpaired() == {
        "a": [(0, 0), (0, 2), (1, 1)],
        "b": [(0, 1)],
    }


def test_labels_stay_text_when_shown():
    board = llk.Board([["<b>&", "\x1b[2J"], ["#", "."]])
    assert str(board) == "   <b>& \\x1b[2J\n      #       ."
    titles = ElementTree.fromstring(board._repr_svg_()).findall(".//{*}title")
    assert [title.text for title in titles] == ["<b>&", "\\x1b[2J"]


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"max_turns": -1}, ValueError),
        ({"max_turns": 2.0}, TypeError),
        ({"outside": "no"}, TypeError),
        ({"gravity": "sideways"}, ValueError),
        ({"gravity": ["down"]}, ValueError),
    ],
)
def test_bad_rules(fields, error):
    with pytest.raises(error, match=next(iter(fields))):
        llk.Rules(**fields)


def test_version_1_pickles_open():
    board, solution, survey = pickle.loads((SAMPLES / "objects-v1.pickle").read_bytes())
    assert board.rules == llk.Rules(3, False, "down")
    assert grid_of(board) == [[".", ".", "#"], ["b", "b", "."]]
    board.pop()
    assert grid_of(board) == [["b", "b", "#"], ["a", "a", "."]]
    assert (solution.status, len(solution.moves), survey) == ("solved", 1, (3, 2, 1))
