"""A board's cells, equality, copies and pickles."""

import copy
import inspect
import pickle
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import llk

from boards import grid_of

SAMPLES = Path(__file__).parents[1] / "samples"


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


def test_version_1_pickles_open():
    board, solution, survey = pickle.loads((SAMPLES / "objects-v1.pickle").read_bytes())
    assert board.rules == llk.Rules(3, False, "down")
    assert grid_of(board) == [[".", ".", "#"], ["b", "b", "."]]
    board.pop()
    assert grid_of(board) == [["b", "b", "#"], ["a", "a", "."]]
    assert (solution.status, len(solution.moves), survey) == ("solved", 1, (3, 2, 1))


def test_version_2_pickles_open():
    board = pickle.loads((SAMPLES / "objects-v2.pickle").read_bytes())
    assert (board.rules, board.groups) == (llk.Rules(1, True, "in", "first"), (("plum", "iris"),))
    assert board.pop() == ((0, 0), (0, 2))
    assert grid_of(board) == [["plum", ".", "iris"], ["cat", "#", "cat"]]


def test_version_3_pickles_open():
    board, solution = pickle.loads((SAMPLES / "objects-v3.pickle").read_bytes())
    assert board.rules.gravity == "DU+left" and board.pop() == ((1, 0), (1, 1))
    assert grid_of(board) == [["a", "b", "a", "b"], ["c", "c", "#", "."]]
    assert (solution.status, solution.steps) == ("unknown", 77)


def test_a_changed_solution_keeps_its_steps():
    solution = llk.Solution("unknown", np.empty((0, 2, 2)), 4, "", steps=77)
    assert solution._replace(reason="why").steps == 77
    assert solution._replace(steps=5, remaining=2).steps == 5


def test_the_public_types_are_what_the_calls_give():
    board = llk.Board([["a", "b"], ["b", "a"]])
    assert isinstance(board[0, 0], llk.Label) and llk.Cell == tuple[int, int]
    assert llk.prove(board).keys() <= llk.Proof.__annotations__.keys()


def test_an_editor_can_show_the_compiled_methods():
    assert list(inspect.signature(llk.Board([[1, 1]]).push).parameters) == ["a", "b"]
    assert llk.Board.push.__doc__.startswith("Remove a pair")


def test_a_pickle_has_the_newest_version_and_a_newer_one_is_refused():
    state = llk.Board([[1, 2]]).__reduce__()[2]
    assert state["version"] == 3
    with pytest.raises(llk.BoardError, match="version is 4; upgrade"):
        llk.Board.__new__(llk.Board).__setstate__(state | {"version": 4})


READINGS = {
    "to_array": lambda board: board.to_array().tobytes(),
    "str": str,
    "pickle": lambda board: pickle.loads(pickle.dumps(board)).to_array().tobytes(),
    "Board": lambda board: llk.Board(board).to_array().tobytes(),
    "shuffled": lambda board: board.shuffled(1).to_array().tobytes(),
}


@pytest.mark.parametrize("name", READINGS)
def test_readings_are_whole_while_another_thread_plays(name):
    grid = np.full((300, 100), 2)
    grid[0, 0], grid[-1, 0] = 1, 3
    board, read, move = llk.Board(grid, groups=[(1, 3)]), READINGS[name], ((0, 0), (299, 0))
    whole, done = [read(board), read(llk.replay(board, [move]))], threading.Event()

    def play():
        while not done.is_set():
            board.push(*move)
            board.pop()

    player, interval = threading.Thread(target=play), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    player.start()
    try:
        assert all(read(board) in whole for _ in range(40))
    finally:
        done.set()
        player.join()
        sys.setswitchinterval(interval)
