"""What `save` writes, and what earlier releases wrote."""

import csv
import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from spelling import GRID, LETTERS, WORDS, npy

import llk
from llk._formats.writing import spelled

from boards import grid_of

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(
    ("name", "grid"),
    [
        *((f"board-v1.{extension}", GRID) for extension in ("txt", "csv", "json", "npy")),
        ("board-strings-v1.csv", [["=a", "猫", "."], ["猫", "#", "=a"]]),
        ("board-marks-v1.json", [[0, 9, 8], [7, 9, 0]]),
    ],
)
def test_version_1_files_open(name, grid):
    board = llk.load(SAMPLES / name, llk.Rules(1))
    assert grid_of(board) == grid and board.rules == llk.Rules(1)


EXTENSIONS = [".txt", ".CSV", ".json", ".npy"]


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize(
    "grid",
    [GRID, LETTERS, WORDS, [[12], [12]], [[0, 1, 2, 3], [7, 7, 8, 9]], [[-5, 2**62]], [[0, 0]]],
    ids=str,
)
def test_ordinary_boards_round_trip(tmp_path, extension, grid):
    llk.save(llk.Board(grid), tmp_path / f"board{extension}")
    assert grid_of(llk.load(tmp_path / f"board{extension}")) == grid


labels = (
    st.integers(-2, 3) | st.integers() | st.text(max_size=3) | st.text("01-.#,'\" =", max_size=3)
)


@pytest.mark.parametrize("extension", EXTENSIONS)
@settings(max_examples=80)
@given(
    st.lists(labels, min_size=4, max_size=4), st.sampled_from([1, 2, 4]), st.sampled_from([None, 2])
)
def test_any_labels_round_trip_or_are_refused(tmp_path, extension, cells, width, empty):
    path = tmp_path / f"board{extension}"
    assume(str(empty) not in cells)  # `Board` would take it for a slip
    path.write_bytes(before := npy([[1]]) if extension == ".npy" else b"before")
    board = llk.Board([cells[i : i + width] for i in range(0, 4, width)], empty=empty)
    try:
        llk.save(board, path)
    except llk.BoardError:
        assert extension != ".json" and path.read_bytes() == before
    else:
        assert llk.load(path) == board


def test_a_refusal_names_the_label(tmp_path):
    with pytest.raises(llk.BoardError, match="the label '0'"):
        llk.save(llk.Board([["0", "a"]]), tmp_path / "board.txt")
    with pytest.raises(llk.BoardError, match="9 as the label of empty"):
        llk.save(llk.Board([[9, 1]], empty=9), tmp_path / "board.npy")


def test_a_spreadsheet_sees_no_formula(tmp_path):
    grid = [["=1+1", "@a", "-a", "+a", "1/2", "'a", "＝1", "＋a", "－a", "＠a", "﹦a", "−a"]]
    llk.save(llk.Board(grid), tmp_path / "board.csv")
    assert all(
        cell.startswith("\"'")
        for cell in (tmp_path / "board.csv").read_text("utf-8-sig").split(",")
    )
    assert grid_of(llk.load(tmp_path / "board.csv")) == grid


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("label", ["a;=1+1", 'a;"=1', "a; =1", ";@a;-1;＝1", "a;'=1", "a,=1", "a;"])
def test_nor_does_one_that_splits_a_label(tmp_path, label, delimiter):
    board = llk.Board([["b", label], [label, "=c"]], groups=[(label, "=c")])
    llk.save(board, path := tmp_path / "board.csv")
    rows = csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.lstrip(' "').startswith((*"=+-@＝",))]
    assert llk.load(path) == board


def test_such_a_label_loads_after_a_spreadsheet_has_dropped_its_quotes():
    board = llk.Board([["b", "a;=1"], ["a;=1", "b"]])
    text = spelled(board, ".csv").decode().replace('"', "")
    assert llk.load(io.StringIO(text)) == board


PUNCTUATION = [
    "a:1", "-", "(x", "a|b", "[a", "b]", "{", "}", "//", "--", "#x", "null", "0x00", "INFO",
    "12:00", "<a>", "</a>", "x:", "BM", "MZ", "```", "|-|", "/*", "=", ">", "'a'", "、", "猫",
]  # fmt: skip


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_punctuation_in_labels_is_never_taken_for_syntax(tmp_path, rng, extension):
    for _ in range(100):
        rows, cols = rng.randint(1, 4), rng.choice([2, 4, 6])
        tiles = rng.choices(rng.sample(PUNCTUATION, 3), k=rows * cols // 2) * 2
        rng.shuffle(tiles)
        grid = [tiles[row * cols :][:cols] for row in range(rows)]
        llk.save(llk.Board(grid), tmp_path / f"board{extension}")
        assert grid_of(llk.load(tmp_path / f"board{extension}")) == grid


def test_text_as_the_first_release_aligned_it_opens(load):
    accent = "e\u0301"  # two columns by its measure
    assert load(f"{accent} a|\na| {accent}\n") == [[accent, "a|"], ["a|", accent]]


def test_json_keeps_labels_that_only_look_alike_apart(tmp_path):
    board = llk.Board([["\xe9", "e\u0301"], ["e\u0301", "\xe9"]])
    llk.save(board, tmp_path / "board.json")
    assert len(llk.load(tmp_path / "board.json")._tile_labels()) == 2


@pytest.mark.parametrize("name", ["board.png", "board.SVG", "board.xlsx", "board.npz"])
def test_the_extension_of_another_format_is_refused(tmp_path, name):
    with pytest.raises(llk.BoardError, match="extension"):
        llk.save(llk.Board([[1, 1]]), tmp_path / name)
    assert not (tmp_path / name).exists()


def test_only_a_board_file_is_replaced(tmp_path):
    board, path = llk.Board([[1, 1]], llk.Rules(gravity="D")), tmp_path / "work.json"
    for _ in range(2):
        llk.save(board, path)
    path.unlink()
    llk.save_levels([board], path)
    with pytest.raises(llk.BoardError, match="a level pack, so it will not be overwritten"):
        llk.save(board, path)
    assert llk.load_levels(path) == [board]


@pytest.mark.parametrize("new_file", [io.BytesIO, io.StringIO])
def test_open_files(new_file):
    board = llk.Board([["猫", "猫"]], llk.Rules(1))
    llk.save(board, file := new_file())
    assert llk.load(file := new_file(file.getvalue())) == board and not file.closed


@pytest.mark.parametrize("extension", [".txt", ".csv", ".json", ".npy"])
def test_a_plain_board_is_written_as_in_version_1(tmp_path, extension):
    llk.save(llk.Board(GRID), path := tmp_path / f"board{extension}")
    assert path.read_bytes() == (SAMPLES / f"board-v1{extension}").read_bytes()


@pytest.mark.parametrize("extension", [".txt", ".csv"])
@pytest.mark.parametrize(
    "grid",
    [
        [[1, 2, 3, 4], [5, 5, 6, 6]],
        [[2, 2], [5, 5], [6, 7]],
        [["_", "K"], ["K", "_"]],
        [["null", "K"], ["K", "null"]],
        [["TRUE", "FALSE"]],
    ],
    ids=str,
)
def test_a_board_that_would_be_in_doubt_gets_a_header(tmp_path, notes, extension, grid):
    llk.save(llk.Board(grid), path := tmp_path / f"board{extension}")
    assert path.read_text("utf-8-sig").startswith("# llk-board 2\n")
    assert grid_of(llk.load(path)) == grid and notes() == ""


@pytest.mark.parametrize(
    "text",
    [
        "(1) (2)\n(2) (1)\n",
        "b:2  y)   _\n  _ b:2  y)\n",
        "A * .\n* A .\n",
        "null    .\nnull    .\n",
        "> ^\n> ^\n",
        "- -\n",
    ],
)
def test_punctuation_that_a_release_saved_opens(load, text):
    assert load(text) == [line.split() for line in text.splitlines()]


@pytest.mark.parametrize(("cols", "gravity"), [(1, "none"), (2, "none"), (3, "none"), (2, "DU")])
def test_tall_deals_load_back(notes, cols, gravity):
    rules = llk.Rules(gravity=gravity)
    board = llk.deal(600, cols, 254, seed=1, rules=rules, solvable=False)
    llk.save(board, file := io.StringIO())
    assert llk.load(io.StringIO(file.getvalue())) == board and notes() == ""


@pytest.mark.parametrize("edge", [None, 0, -1, 1, 77])
@pytest.mark.parametrize("whole_ring", [False, True])
def test_a_large_deal_loads_although_it_is_not_read_back(tmp_path, edge, whole_ring):
    grid = llk.deal(510, 510, 9, seed=1, solvable=False).to_array().astype(int)
    if edge is not None:
        grid = np.pad(grid, 1 if whole_ring else ((1, 0), (0, 0)), constant_values=edge)
    llk.save(board := llk.Board(grid), tmp_path / "large.txt")
    assert llk.load(tmp_path / "large.txt") == board
