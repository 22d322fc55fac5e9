"""Board files."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import llk

from boards import grid_of

SAMPLES = Path(__file__).parents[1] / "samples"
GRID = [[1, 2, 0, 12], [3, -1, 2, 3], [12, 0, 0, 1]]
LETTERS = [["A", "b", ".", "a"], ["a", "#", "b", "A"]]
WORDS = [["cat", "dog"], ["dog", "cat"]]


def lines(separator, end="\n", grid=GRID):
    return "".join(separator.join(map(str, row)) + end for row in grid)


def indexed(header, separator=",", start=0):
    return header + "\n" + lines(separator, grid=[[i, *row] for i, row in enumerate(GRID, start)])


def npy(array, **options):
    file = io.BytesIO()
    np.save(file, array, **options)
    return file.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(content, name="board.txt"):
        data = content.encode() if isinstance(content, str) else content
        (tmp_path / name).write_bytes(data)
        return grid_of(llk.load(tmp_path / name))

    return load


@pytest.mark.parametrize(
    "content",
    [
        *(lines(separator) for separator in (" ", "   ", "\t", ",", ", ", ",\t", ";", "，", "　")),
        *(lines(",", end) for end in ("\r\n", "\r", "\r\r\n", " \n")),
        *(lines("\t").encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        lines(" ", "\t\n"),
        lines(",").rstrip(),
        lines(",").replace("0", "").replace("-1", "#"),
        lines("\t").replace("0", ""),
        lines(" ").replace("0", ".").replace("12", "１２"),
        lines(",", grid=[[f'"{value}"' for value in row] for row in GRID]),
        lines(" ", grid=[[f"{value:.18e}" for value in row] for row in GRID]),
        lines(";", grid=[[f"{value},0" for value in row] for row in GRID]),
        "\n \n" + lines(" ") + "\n\n",
        json.dumps(GRID),
        json.dumps(GRID, indent=2),
        json.dumps({"grid": GRID}),
        str(np.array(GRID)),
        str(np.array(GRID, float)),
        repr(np.array(GRID, np.int8)),
        "\n".join(map(str, GRID)),
        npy(np.array(GRID, ">i2")),
        npy(np.asfortranarray(GRID, float)),
    ],
    ids=repr,
)
def test_spellings_of_one_board(load, capsys, content):
    assert load(content) == GRID
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("Level 3\n\n" + lines(" "), "line 1 as a title: 'Level 3'"),
        ("Level 3\n" + lines(" "), "line 1 as a title"),
        ("My board number 3\n" + lines(" "), "line 1 as a title"),
        ("# saved by a bot\n# 3 by 4\n" + lines(" "), "line 2 as a title"),
        ("Level 3,,,\n" + lines(","), "line 1 as a title"),
        ("Boards, mostly hard\n" + lines(" "), "line 1 as a title"),
        ("3 4\n\n" + lines(" "), "line 1 as a title"),
        ("sep=;\n" + lines(";"), "line 1 as a title"),
        ("a,b,c,d\n" + lines(","), "line 1 as a title"),
        ("Level 3\n" + str(np.array(GRID)), "line 1 as a title"),
        (("第三关\n" + lines("，")).encode("gbk"), "GBK"),
        ("```csv\n" + lines(",") + "```\n", "Markdown fence"),
        (indexed(",0,1,2,3"), "header and an index"),
        (indexed(",a,b,c,d"), "header and an index"),
        (indexed('"","V1","V2","V3","V4"', start=1), "header and an index"),
        (indexed("   0 1 2 3", " "), "header and an index"),
        ("Level 3\n\n" + indexed(",0,1,2,3"), "header and an index"),
        ("Level 3\n0,1,2,3\n" + lines(","), "line 2 as a header"),
        (indexed("").lstrip(), "first column as an index"),
    ],
    ids=repr,
)
def test_what_is_skipped_is_reported(load, capsys, content, note):
    assert load(content) == GRID
    assert note in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "grid"),
    [
        ("Ab.a\na#bA\n", LETTERS),
        ("Ab0a\na#bA\n", LETTERS),
        ("Level 3\nAb.a\na#bA\n", LETTERS),
        ("Title\nAb.a\na#bA\n", LETTERS),
        (str(np.array(LETTERS)), LETTERS),
        (json.dumps(LETTERS), LETTERS),
        ("Animals\ncat dog\ndog cat\n", WORDS),
        ("My animals\n\ncat dog\ndog cat\n", WORDS),
        ("猫狗\n狗猫\n".encode("gbk"), [["猫", "狗"], ["狗", "猫"]]),
        ("❤️☀️\n☀️❤️\n", [["❤️", "☀️"], ["☀️", "❤️"]]),
        ("①1\n1①\n", [["①", "1"], ["1", "①"]]),
        ("12\n21\n", [[1, 2], [2, 1]]),
        (",,\n1,,1\n,,\n", [[0, 0, 0], [1, 0, 1], [0, 0, 0]]),
        ("0,1,2,3\n3,2,1,0\n", [[0, 1, 2, 3], [3, 2, 1, 0]]),
        (",0,1\n0,0,0\n1,0,0\n".replace("0,0\n", "5,5\n", 1), [[5, 5], [0, 0]]),
        ("A A\n1 1\n", [["A", "A"], ["1", "1"]]),
        ("1 2 x 4\n4 3 2 1\n", [["1", "2", "x", "4"], ["4", "3", "2", "1"]]),
        (f"{2**64 - 1} {2**64 - 2}\n", [[2**64 - 1, 2**64 - 2]]),
        ('"a,b","c，d"\n', [["a,b", "c，d"]]),
    ],
    ids=repr,
)
def test_labels(load, content, grid):
    assert load(content) == grid


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("1 2 3 4\n4 3 2 1\n1 2 1\n5 5 6 6\n", "line 3 has 3 cells; the others have 4"),
        ("1 2 3\n4 3 2 1\n5 5 6 6\n", "line 1 has 3 cells"),
        ("ABC\nABCD\nDDEE\n", "line 1 has 3 cells"),
        ("1,1\n2,2\n3\n", "line 3 has 1 cell;"),
        ("1 1\n2 2\nTotal: 4 tiles\n", "line 3"),
        ("[[1, 1],\n [2, 2],\n [3]]", "line 3 has 1 cell"),
        ("1 1\n\n2 2\n", "line 2 is blank"),
        ("1 1\n2.5 2.5\n", "line 2: '2.5' is not a whole number"),
        ("1 1\nnan nan\n", "line 2: 'nan' is a missing value"),
        ("1,1,2 2\n3,3,4 4\n", "line 1: '2 2' .* separator"),
        ("My animals\ncat dog\ndog cat\n", "line 1 could be a title or a row"),
        ("0,1,2,3\n7,7,8,9\n", "line 1: cannot tell"),
        (str(np.ones((100, 100), int)), "left"),
        ("[[1, 1], [2, 2]", "closing bracket"),
        ("[[1, 1]]\n[[2, 2]]", "more after"),
        ("[[1,, 1]]", "line 1"),
        ("[1, 1]", "list of rows"),
        ("[" * 50000, "nested too deeply"),
        ('{"grid":' * 50000, "nested too deeply"),
        ('{"rows": 2}', "an object of"),
        ("", "no board"),
        (bytes(100), "not text"),
        (b"PK\x03\x04", "workbook"),
        ("1" * 20000, "limit"),
        ("1\n" * 20000, "too large|limit"),
        (" ".join(map(str, range(1, 300))), "254 kinds"),
        (npy(np.array([[None]]), allow_pickle=True), "pickled"),
        (npy(np.ones(4)), "2-D"),
        (npy(np.ones((2, 2)))[:-1], "shorter"),
        (npy(np.ones((2, 2))).replace(b"(2, 2), }      ", b"(99999, 99999)}"), "too large"),
        (npy(np.ones((2, 2))).replace(b"(2, 2), }    ", b"(8000, 8000)}"), "shorter"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_doubtful_files_are_refused(load, content, why):
    with pytest.raises(llk.BoardError, match=rf"board\.txt: .*({why})"):
        load(content)


@pytest.mark.parametrize(
    ("content", "shape", "note"),
    [
        ("1,1,\n2,2,\n", (2, 3), "read as an empty column"),
        ("1,1\n2,2\n,\n", (3, 2), "line 3 has only blank cells"),
        ("1,2,3\n3,2,n/a\n", (2, 3), "line 2: 'n/a' is not a number"),
    ],
)
def test_likely_accidents_are_read_as_written_and_reported(load, capsys, content, shape, note):
    assert np.shape(load(content)) == shape
    assert note in capsys.readouterr().err


def test_the_extension_in_any_case_decides_a_lone_column(load):
    assert load("12\n12\n", "board.CSV") == [[12], [12]]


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
@settings(max_examples=150)
@given(
    st.lists(labels, min_size=4, max_size=4), st.sampled_from([1, 2, 4]), st.sampled_from([0, 2])
)
def test_any_labels_round_trip_or_are_refused(tmp_path, extension, cells, width, empty):
    path = tmp_path / f"board{extension}"
    path.write_bytes(b"before")
    board = llk.Board([cells[i : i + width] for i in range(0, 4, width)], empty=empty)
    try:
        llk.save(board, path)
    except llk.BoardError:
        assert extension != ".json" and path.read_bytes() == b"before"
    else:
        assert llk.load(path) == board


def test_a_refusal_names_the_label(tmp_path):
    with pytest.raises(llk.BoardError, match="the label '0'"):
        llk.save(llk.Board([["0", "a"]]), tmp_path / "board.txt")
    with pytest.raises(llk.BoardError, match="9 as the label of empty"):
        llk.save(llk.Board([[9, 1]], empty=9), tmp_path / "board.npy")


def test_a_spreadsheet_sees_no_formula(tmp_path):
    grid = [["=1+1", "@a", "-a", "+a", "1/2", "'a"]]
    llk.save(llk.Board(grid), tmp_path / "board.csv")
    assert all(cell.startswith("\"'") for cell in (tmp_path / "board.csv").read_text().split(","))
    assert grid_of(llk.load(tmp_path / "board.csv")) == grid
