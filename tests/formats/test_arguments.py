"""What the user can say about a file, and the refusals that ask for it."""

import ast
import re

import numpy as np
import pytest
from spelling import GRID, lines, npy

import llk

RING = "-1 -1 -1 -1\n-1 0 0 -1\n-1 5 5 -1\n-1 -1 -1 -1\n"
ARGUMENT = r"(\w+)=('[^']*'|-?\d+) \(--\w+=(?:' '|\S+)\)"
ADVICE = re.compile(rf"{ARGUMENT}(?: and {ARGUMENT})?")


def picture(board):
    """Draw the board with a dot for an empty cell, # for a wall and t for any tile."""
    signs = {0: ".", 255: "#"}
    return "/".join("".join(signs.get(c, "t") for c in row) for row in board.cells[1:-1, 1:-1])


@pytest.mark.parametrize(
    ("content", "line", "readings"),
    [
        ("K-\n-K\n", 1, ["t./.t", "t#/#t", "tt/tt"]),
        ("fig,null\nnull,fig\n", 1, ["t./.t", "t#/#t", "tt/tt"]),
        ('[["fig", "-"], ["-", "fig"]]', 1, ["t./.t", "t#/#t", "tt/tt"]),
        ("Level 1\n1 _ 0\n_ 1 0\n", 2, ["t.t/.tt", "t#./#t.", "tt./tt."]),
        ("猫 空\n空 猫", 1, ["t./.t", "t#/#t", "tt/tt"]),
        ("0x1A, 0x00\n0x00, 0x1A\n", 1, ["t./.t", "t#/#t", "tt/tt"]),
        ("AA.\n0.0\n", 2, ["tt./t.t"]),
        ("[[null, 0], [0, null], [1, 1]]", 1, [".t/t./tt"]),
        ("AB.\n*BA\n", 2, ["ttt/.tt", "tt./#tt", "tt./ttt"]),
        ("1,x\nx,1\n", 1, ["t./.t", "t#/#t", "tt/tt"]),
        (RING, 1, ["..../.tt./.tt./....", "####/#..#/#tt#/####", "tttt/t..t/tttt/tttt", "../tt"]),
        ("9999\n9529\n9999", 1, ["..../.tt./....", "####/#tt#/####", "tttt/tttt/tttt", "tt"]),
        ("b = [\n[-1, 0],\n[0, -1]]", 2, [".t/t.", "#./.#", "t./.t"]),
        ("5 -1\n2 -2\n", 1, ["t./tt", "t#/tt", "tt/tt"]),
        ("nan,1\n1,nan\n", 1, [".t/t.", "#t/t#", "tt/tt"]),
        ("TRUE,FALSE\r\nFALSE,TRUE\r\n", 1, ["t./.t", "t#/#t", "tt/tt"]),
        ("1,2,3,4\n7,8,9,7\n9,8,6,6", 1, ["tttt/tttt", "tttt/tttt/tttt"]),
        ("Level 1\na,b,c\n7,8,7\n", 2, ["ttt", "ttt/ttt"]),
        ("1 5 5\n2 6 6\n3 7 7\n", 1, ["ttt/ttt/ttt"]),
        ("3 2\n5 5\n6 7\n6 7\n", 1, ["tt/tt/tt", "tt/tt/tt/tt"]),
        ("My board\n1 2\n2 1\n", 1, ["tt/tt", "tt/tt/tt"]),
        ("animals,,\ncat,cat,.\n", 1, ["tt.", "t../tt."]),
        ("a,b,c;d\nc,b,a;d\n", 1, ["tt/tt", "ttt/ttt"]),
        ("A | B\nB | A\n", 1, ["ttt/ttt", "tt/tt"]),
        ("Level 3,,\n,,\n1,,1\n", 2, [".../t.t", "t.t"]),
        ("# llk-board 2 gravity=up,\n,\n1,1\n", 2, ["../tt"]),
        ("1,1\n,\n2,2\n0,0\n", 2, ["tt/../tt/.."]),
        ("1 1\n2 2\n\n3 3\n0 0\n4 4\n", 3, ["tt/tt/tt/../tt", "tt/../tt"]),
        (" AA\nBB\n", 1, [".tt/tt."]),
        ("oo o oo\no ooo o\n", 1, ["tt.t.tt/t.ttt.t", "ttt/ttt"]),
        ("====\nAB.A\nB...\n", 1, ["tt.t/t...", "tttt/tt.t/t..."]),
        ("1 2\n1 2 3 4\n4 3 2 1\n7 7 0 0\n", 1, ["tttt/tttt/tt.."]),
    ],
    ids=lambda value: repr(value)[:30],
)  # fmt: skip
def test_each_argument_that_a_refusal_names_settles_it(tmp_path, content, line, readings):
    (path := tmp_path / "board.txt").write_bytes(content.encode())
    with pytest.raises(llk.BoardError, match=rf"txt: line {line}\b") as refusal:
        llk.load(path)
    boards = []
    for advice in ADVICE.findall(str(refusal.value)):
        named = zip(advice[::2], advice[1::2], strict=True)
        boards.append(llk.load(path, **{name: ast.literal_eval(x) for name, x in named if name}))
    assert [*map(picture, boards)] == readings


@pytest.mark.parametrize(
    ("content", "separator", "grid"),
    [
        ("My board\n\ncat \t dog\n", " ", [["My", "board"], ["cat", "dog"]]),
        ("[1, 2]\n- null\n", " ", [["[1,", "2]"], ["-", "null"]]),
        ("A B\n,|猫\n", "", [["A", ".", "B"], [",", "|", "猫"]]),
        (",0,1\n0,5,5\n,,\n", ",", [[0, 0, 1], [0, 5, 5], [0, 0, 0]]),
        ('"a;b";c,d\n', ";", [["a;b", "c,d"]]),
        ('a::"b::c"\n', "::", [["a", "b::c"]]),
        ("1\t1\n\t\n", "\t", [[1, 1], [0, 0]]),
        ("12\n12\n", ",", [[12], [12]]),
    ],
    ids=repr,
)
def test_with_a_separator_the_file_is_taken_as_it_stands(load, notes, content, separator, grid):
    assert load(content, separator=separator) == grid and notes() == ""


def test_skipped_lines_keep_the_numbers_of_the_others(load, notes):
    assert load("1 2 3 4\n\n5 5 5 5\n" + lines(" "), skiprows=3) == GRID and notes() == ""
    assert load('junk\n{"grid": [[1, 1]]}', skiprows=1) == [[1, 1]]
    with pytest.raises(llk.BoardError, match="line 4 has 1 cell"):
        load("junk\n1 1\n2 2\n3\n", skiprows=1, separator=" ")
    with pytest.raises(llk.BoardError, match="no board"):
        load("1 1", skiprows=10**12)


@pytest.mark.parametrize("border", [1, 2])
@pytest.mark.parametrize(
    "spell",
    [
        lambda grid: lines(" ", grid=grid),
        lambda grid: lines(",", grid=grid).replace("99", ""),
        lambda grid: "Level 1\n" + str(grid),
        lambda grid: f'{{"grid": {grid}}}',
        npy,
    ],
)
def test_a_border_is_dropped_in_every_format(load, spell, border):
    content = spell(np.pad(GRID, border, constant_values=99).tolist())
    assert load(content, border=border) == GRID
    with pytest.raises(llk.BoardError, match="leaves nothing"):
        load(content, border=border + 2)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"separator": 1}, TypeError),
        ({"separator": "\n"}, ValueError),
        ({"separator": '"'}, ValueError),
        ({"skiprows": -1}, ValueError),
        ({"border": 1.5}, TypeError),
    ],
    ids=str,
)
def test_bad_arguments(load, options, error):
    with pytest.raises(error, match=next(iter(options))):
        load("1 1\n", **options)


def test_an_array_has_no_lines(load):
    with pytest.raises(llk.BoardError, match="are for text"):
        load(npy(GRID), skiprows=1)
