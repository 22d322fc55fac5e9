"""One board, however it is written down."""

import json
import subprocess
import sys

import numpy as np
import pytest
from spelling import GRID, LETTERS, indexed, lines, npy

import llk
from llk._cli import main

FRAMES = [("[", "][", "]"), ("| ", " | ", " |"), ("│", "│", "│"), ("| ", " ", " |")]


@pytest.mark.parametrize(
    "content",
    [
        *(lines(separator) for separator in (" ", "   ", "\t", ",", ", ", ",\t", ";", "，", "　")),
        *(lines(",", end) for end in ("\r\n", "\r", "\r\r\n", " \n")),
        *(lines("\t").encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")),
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
        *(lines(separator) for separator in ("|", " | ", "、")),
        *(lines(s, end + "\n", start=start) for start, s, end in FRAMES),
        lines("] [", "]\n", start="["),
        str([list(row) for row in np.array(GRID)]),
        str([np.array(row, np.int8) for row in GRID]),
        "```csv\n" + lines(",") + "```\n",
        lines("\x1b[0m \x1b[38;5;20m", "\x1b[0m\n"),
        "| | | | |\n|:-:|:-:|:-:|:-:|\n" + lines("|", "|\n", start="|"),
        "+--+--+\n" + lines(" | ", " |\n+--+--+\n", start="| "),
        lines(",").replace("\n", "\n\n", 1),
        lines(" ", "\n\n"),
        lines(" ", grid=[[f"\x1b[3{v % 7}m{v}\x1b[0m" for v in row] for row in GRID]),
        "-" * 30 + "\n" + lines(" ") + "-" * 30,
        npy(np.array(GRID, ">i2")),
        npy(np.asfortranarray(GRID, float)),
    ],
    ids=repr,
)
def test_spellings_of_one_board(load, notes, content):
    assert load(content) == GRID
    assert notes() == ""


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(map(str, GRID)),
        "(copied from my app)\n" + "\n".join(map(str, GRID)),
        lines(", ", ")\n", start="("),
        lines(",", "},\n", start="{"),
        "board:\n" + lines(", ", "]\n", start="  ["),
        str(tuple(map(tuple, GRID))),
        f"const stage = {GRID};",
        f"[12:00:01] board: {GRID}\n[12:00:02] done (0.3 s)\n",
        "int b[3][4] = {\n" + lines(", ", "}, // row @ (top: x)\n", start="  /* @ */ {") + "};",
        "int[][] b = new int[][] {\n" + lines(", ", "},\n", start="new int[] {") + "};",
        "local b = { -- it's [1]\n" + lines(", ", " }, -- row @\n", start="{ ") + "}",
        "b = [  # level\n" + lines(", ", "],  # row @\n", start="[") + "]",
        "let b = vec![\n" + lines(", ", "],\n", start="vec![") + "];",
        "{{1u, 2, 0, 0x0C}, {3, -1, 2, 3}, {12, 0, 0x00, 1}}",
        json.dumps({"size": [3, 4], "tiles": GRID, "moves": [[0, 1], [2, 3]]}),
        json.dumps({"stage": {"name": "one", "cells": GRID}}, indent=2),
        json.dumps(lines(" ").splitlines()),
        "A = [" + lines(" ", "; ")[:-2] + "];",
        "layout = {\n" + lines(", ", ", -- row @\n", start="  ") + "}\n",
        "".join(np.array2string(np.array(row), max_line_width=11) + "\n" for row in GRID),
    ],
    ids=repr,
)
def test_in_the_forms_of_other_programs_minus_one_must_be_named(load, content):
    with pytest.raises(llk.BoardError, match=r"line \d+: '-1' means other things"):
        load(content)
    assert load(content, wall=-1) == GRID
    assert load(content.replace("-1", "12")) == [[12 if x < 0 else x for x in row] for row in GRID]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("Level 3\n\n" + lines(" "), "line 1: 'Level 3'"),
        ("Level 3\n" + lines(" "), "skipped line 1"),
        ("# saved by a bot\n# 3 by 4\n" + lines(" "), "skipped line 2"),
        ("Level 3,,,\n" + lines(","), "skipped line 1"),
        ("Boards, mostly hard\n" + lines(" "), "skipped line 1"),
        ("3 4\n\n" + lines(" "), "skipped line 1"),
        ("3 4\n" + lines(" ") + "0 0\n", "skipped line 5"),
        *((date + "\n" + lines(" "), "line 1") for date in ("2031-01-02", "2 Jan 2031")),
        ("=== Three ===\n" + lines(" "), "skipped line 1"),
        ("Stage two,,,,\n,,,,\n" + lines(",", start=",") + ",,,,\n", "blank rows and columns"),
        (lines(",", ",\n"), "blank rows and columns"),
        ("  a b c d\n" + lines(" ", grid=[[3 - n, *row] for n, row in enumerate(GRID)]), "index"),
        (
            "| | **0** | **1** | **2** | **3** |\n|-|-|-|-|-|\n"
            + lines(" | ", " |\n", start="| **@** | "),
            "as an index",
        ),
        ("sep=;\n" + lines(";"), "skipped line 1"),
        ("Level 3\n" + str(np.array(GRID)), "skipped line 1"),
        (("第三关\n" + lines("，")).encode("gbk"), "GBK"),
        (f"Board #3:\n{np.array(GRID)}\nshape: (3, 4)\n", "skipped line 5"),
        ("# a level 4\n" + lines(" ") + "# end of level\n", "skipped line 5"),
        (lines(" ") + "Total: 4 tiles\n", "skipped line 4"),
        ("3 4\n" + lines(" ") + "2\n1 1 3 4\n1 2 2 3\n0 0\n", "skipped line 5"),
        ("3 x 4\n\n" + lines(" | "), "skipped line 1"),
        ("my own level\n\n" + lines(","), "skipped line 1"),
        ("/*\n" + lines(" ") + "*/\n", "skipped line 5"),
        *((size + "\n" + lines(" "), "skipped line 1") for size in ("3 4", "4x3", "rows=3 cols=4")),
        (indexed("  A B C D", " ", start=1), "as an index"),
        (",c0,c1,c2,c3\n" + lines(",", start="r@,"), "as an index"),
        (indexed(",0,1,2,3"), "as an index"),
        (indexed(",a,b,c,d"), "as an index"),
        (indexed('"","V1","V2","V3","V4"', start=1), "as an index"),
        (indexed("   0 1 2 3", " "), "as an index"),
        ("Level 3,,,,\n,,,,\n" + indexed(",0,1,2,3"), "as an index"),
        ("Level 3\n\n" + indexed(",0,1,2,3"), "as an index"),
    ],
    ids=repr,
)
def test_what_is_skipped_is_reported(load, notes, content, note):
    assert load(content) == GRID
    assert note in notes()


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(["Ab.a", "a#bA"]),
        "const rows = [\n  'Ab.a', // top: 0\n  'a#bA',\n];",
        "{{'A','b','.','a'},{'a','#','b','A'}}",
        "[[A, b, ., a], [a, #, b, A]]",
        "+----+\n|Ab.a|\n|a#bA|\n+----+\n",
        "2 4\nAb.a\na#bA\nEND\n",
        "2 4 3\nAb.a\na#bA\n-1 -1\n",
        'LEVEL = """\nAb.a\na#bA\n"""\n',
    ],
    ids=repr,
)
def test_spellings_of_letters(load, content):
    assert load(content) == LETTERS


@pytest.mark.parametrize("grid", [GRID, LETTERS, [[1, 2], [2, 1]], [[1, 2, 3]]], ids=str)
def test_what_solve_prints_loads_as_its_board(load, tmp_path, capsys, grid):
    llk.save(llk.Board(grid), tmp_path / "saved.json")
    main(["solve", str(tmp_path / "saved.json")])
    assert load(capsys.readouterr().out) == grid


@pytest.mark.parametrize(
    ("grid", "options"),
    [
        ([["cat", "dog"], ["dog", "cat"], ["cat", "0wl"]], {}),
        ([[5, 5, 6, 6], [1, 2, 3, 4]], {}),
        ([[1, 2, 3, 4], [4, 3, 2, 1]], {}),
        ([[2, 2], [1, 3], [3, 1]], {}),
        ([["cat", "cat", "."], ["#", "cat", "0wl"]], {}),
        ([["#", "1", "1"], ["A", "A", "."]], {}),
        ([["plum", "iris"], ["cat", "cat"]], {"groups": [("plum", "iris")]}),
    ],
    ids=str,
)
@pytest.mark.parametrize("separator", [" ", ",", "\t", " | "])
def test_a_line_that_could_be_a_row_is_kept(load, notes, grid, options, separator):
    assert load(lines(separator, grid=grid).rstrip(), **options) == grid and notes() == ""


def test_a_list_may_have_more_lines_than_a_board_has_rows(load):
    grid = [[1, 2] * 100] * 200
    assert load("board = " + json.dumps(grid, indent=1)) == grid


def test_notes_are_few_and_show_no_escapes(load, notes):
    load("a title\x07\n" + "# more words\n" * 9 + lines(" "), name="a\u202eb.txt")
    assert len(notes().split("\n")) == 4 and all(map(str.isprintable, notes().split("\n")))


def test_a_note_reaches_standard_error_unless_the_logger_is_silenced():
    program = """
import io, logging, llk
llk.load(io.StringIO("Title\\n1 1\\n2 2"))
logging.getLogger("llk").setLevel(logging.ERROR)
llk.load(io.StringIO("Other\\n1 1\\n2 2"))
"""
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert said == "llk: the file: skipped line 1: 'Title'\n"


def random_grid(rng):
    rows, cols = rng.randint(3, 7), rng.choice([4, 6, 10])
    labels, marks = rng.choice(
        [(range(1, 40), [0, -1]), ("ABCDEFGHJK", ".#"), (["cat", "dog", "fig", "猫", "thé"], ".#")]
    )
    cells = rng.choices(labels, k=rows * cols // 2 - 2) * 2 + rng.choices(marks, k=4)
    rng.shuffle(cells)
    return [cells[row * cols :][:cols] for row in range(rows)]


def test_any_mixture_of_spellings(load, rng):
    for _ in range(300):
        grid = random_grid(rng)
        start, separator, end = rng.choice([*FRAMES[:3], *(("", s, "") for s in " \t,;、")])
        text = (
            rng.choice(["", "Level 3\n", "# saved by a bot\n\n", f"{len(grid)}x{len(grid[0])}\n"])
            + lines(separator, end + "\n", grid, start)
            + rng.choice(["", "\n", "Thanks for helping\n", "\nDone in 3ms"])
        )
        data = text.replace("\n", rng.choice(["\n", "\r\n"])).encode(
            rng.choice(["utf-8", "utf-16"])
        )
        assert load(data) == grid, text


def test_a_row_that_lost_a_cell_is_never_skipped(load, rng):
    frames = [*FRAMES[:2], ("(", ", ", ")"), *(("", sign, "") for sign in " \t,|")]
    for _ in range(200):
        grid = random_grid(rng)
        row = rng.randrange(len(grid))
        del grid[row][rng.randrange(len(grid[row]))]
        start, separator, end = rng.choice(frames)
        with pytest.raises(llk.BoardError, match=rf"line {row + 1} "):
            load(lines(separator, end + "\n", grid, start))
