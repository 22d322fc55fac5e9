"""Files that hold no board, or more than one reading of it."""

import json

import numpy as np
import pytest
from spelling import lines, npy

import llk


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("1 2 3 4\n4 3 2 1\n1 2 1\n5 5 6 6\n", "line 3 has 3 cells; the others have 4"),
        ("1 2 3\n4 3 2 1\n5 5 6 6\n", "line 1 has 3 cells"),
        ("ABC\nABCD\nDDEE\n", "line 1 has 3 cells"),
        ("1,1\n2,2\n3\n", "line 3 has 1 cell;"),
        ("[[1, 1],\n [2, 2],\n [3]]", "line 3 has 1 cell"),
        ("1 1\n3 3\n\n2 2\n4 4\n", "line 3 splits"),
        ("ABBA\nCDDC\nEF", "line 3 has 2 cells"),
        ("board: 1 5\n5 1\n3 3\n", "line 1 has 3 cells"),
        ("1,2,3\n3,2,1\n4 4 0\n", "line 3 has 1 cell"),
        ("1 2 3\n3 2 1\n\ncat dog\ndog cat\n", "line 4 begins a board"),
        ("[[1, 2, 3], [3, 2, 1]]\n\n4 5\n5 4\n", "line 3 looks like a row"),
        ("[[1, 2]], [2, 1]]", "looks like a row"),
        ("5 2\n2 5\nGood luck\n", "line 3 may be a title"),
        ("5 2\n2 5\nStage two\n3 4\n4 3\n", "line 3 may be a title"),
        ("====\nAB.A\nB...\n", "line 1, '====', may be a rule"),
        ("INFO:root:AB\nINFO:root:BA\n", "line 1 may begin with a prefix"),
        ("1 nan 2\n1 2 3 4\n4 3 2 1\n", "line 1 has 3 cells"),
        ("bot 1 2\nbot 2 1\n", "line 1 may begin with a prefix"),
        ("Just some words", "may be a title"),
        ("\x1b[31m●\x1b[32m●\n\x1b[32m●\x1b[31m●\n", "only in colour"),
        ("1 2\0\n2 1\n", "line 1 holds a NUL"),
        ("1 1\n\nRules: gravity left\nsolved in 0.04 ms\n", "line 3: .* 'Rules'.* rules="),
        (f"a,{'b' * 257}\n{'b' * 257},a\n", "limit of 256"),
        (json.dumps([["b" * 257] * 2]), "limit of 256"),
        (json.dumps({"grid": [["b" * 257] * 2]}), "limit of 256"),
        ("1e999 1e999\n", "limit of 256"),
        ("1 1\n2.5 2.5\n", "line 2: '2.5' is not a whole number"),
        ("1 1\nnan nan\n", "line 2: 'nan' is a missing value"),
        ("1,1,2 2\n3,4 4,3\n", "line 1 .* '2 2'.* separator"),
        (str(np.ones((100, 100), int)), r"line \d"),
        ("[[1, 1], [2, 2]", "a list"),
        ("b = [\n[1, 1],\n[2, 2],\n", "line 2: the list is cut off"),
        ("b = [top,\n[1, 1],\n[2, 2]\n]", "line 2: .* holds more than rows"),
        ('{"data": [1, 1, 2, 2], "tags": ["easy", "cute"]}', "rows are needed"),
        ('{"grid": [1, 2], "groups": [[1, 2]]}', "rows are needed"),
        ('{"grid": [1, 2, 2, 1], "start": [[0, 1]]}', "rows are needed"),
        ("[[1],\n [2, 2],\n [3, 3]]", "line 1 has 1 cell.* delete it"),
        ("[[1, 1]]\n[[2, 2]]", "line 2 begins a board, as line 1"),
        ("[[1,, 1]]", "neither"),
        ("[1, 1]", "write rows as in"),
        ("[" * 50000, "limit"),
        ("[#" * 200_000, "limit"),
        ("ABCD\nDCBA\n#EE\n", "line 3 has 3 cells"),
        ("2m 3p\n2m 1s 1s\n3p 4s 4s\n", "line 1 has 2 cells"),
        ("A A\nB B\n#\n", "line 3 has 1 cell"),
        ("Board\nABBAC\nCDDEE\n", "line 1 may be a title"),
        ('[[" ", "A"], ["A", " "]]', "may mean an empty cell"),
        ("#DIV/0!,2,2\n3,3,1\n", "line 1"),
        ("5,2\n2,5\n#REF!,3\n", "line 3"),
        ("board: 1,2\n2,5\n5,1\n", "line 1"),
        ('// mine\n{"rules": {"gravity": "up"}, "grid": [[1, 1]]}', "line 2: .* 'rules'"),
        ('{"grid":' * 50000, "nested too deeply|not valid JSON"),
        ('{"grid": [[1, 1]\n', "it is not valid JSON"),
        ('{"grid":\n[[1, 1]}', "line 2 is not valid JSON"),
        ("2 × 3\n1 2 3\n3 2 1\n", "line 1 may give the board's size"),
        ("ABCD\nA  B\nDCBA\n", "line 2: its spaces may be empty cells"),
        ('{"rows": 2}', "rows are needed"),
        ("1 1 2\n2 3 3\nnext\n1 1 2\n2 4 4\n", "line 3 has 1 cell"),
        ("INFO grid: 1 2 1\n2 3 3\n4 4 0\n", "line 1 has 5 cells"),
        ("[1, 1]\n[2, 2]\n\n[3, 3]\n[4, 4]\n", "line 3 splits"),
        ('["cat", "dog", "dog", "cat"]', "JSON.*rows"),
        ('{"width": 2, "data": [1, 1, 2, 2]}', "JSON.*rows"),
        ("12:00 grid: [1, 2, 2, 1]\n", "prefix"),
        ('[{"x": 0, "tile": 1}, {"x": 1, "tile": 1}]', "JSON.*rows"),
        ('{"empty": 9, "tiles": [[9, 1, 1]]}', "'empty'"),
        ('<map w="2">\n1 2\n2 1\n</map>\n', "XML"),
        ("1 2 1 2\n3 3 4 4\n# 5 5\n", "line 3 has 3 cells"),
        ("2 4\n1 2 1 2\n3 3 4 4\n2 4\n5 5 5 5\n6 6 6 6\n", "line 4 begins a board"),
        ("3 4\n1 2 3 4\n4 3 2 1\n5 5 6 6\n7 7 8 8\n", "line 1 has 2 cells"),
        ("A B\nB A\nmoves = [[0, 0], [1, 1]]\n", "line 3 begins a board"),
        ("['a', 'b']\n['b', 'a']\n['c', 'c'\n", "line 3 looks like a row"),
        ("A|-|A\n-|-|-\nB|-|B\n", "line 2, .* may be a rule or a row"),
        ('{"a": [[1, 1]], "b": [[2, 2]]}', "both hold rows"),
        (b"\xef\xbb\xbfcaf\xe9 caf\xe9\n", "marked as utf-8"),
        ("1 1\n".encode("utf-16")[:-1], "marked as utf-16"),
        ("1 1\n".encode("utf-16-le"), "encoding"),
        ("", "no board"),
        (b"\xef\xbb\xbf", "no board"),
        (bytes(100), "not text"),
        (b"\x89PNG\r\n\x1a\n", "llk.read_screenshot"),
        (b"PK\x03\x04", "workbook"),
        ("1" * 20000, "limit"),
        ("1\n" * 20000, "too large|limit"),
        (" ".join(map(str, range(1, 300))), "254 kinds"),
        (npy(np.array([[None]]), allow_pickle=True), "safe to load"),
        (npy(np.ones(4)), "2 dimensions"),
        (npy(np.ones((2, 2)))[:-1], "safe to load"),
        (npy(np.ones((2, 2))).replace(b"(2, 2), }      ", b"(99999, 99999)}"), "safe to load"),
        (npy(np.ones((2, 2))).replace(b"(2, 2), }    ", b"(8000, 8000)}"), "safe to load"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_doubtful_files_are_refused(load, content, why):
    with pytest.raises(llk.BoardError, match=rf"board\.txt: .*({why})"):
        load(content)


@pytest.mark.parametrize(
    ("name", "write", "what"),
    [
        (
            "x.json",
            lambda board, path: llk.Game(seed=1).save(path),
            "a saved game",
        ),
        ("x.json", lambda board, path: llk.save_levels([board], path), "a level pack"),
        ("x.json", lambda board, path: path.write_text(json.dumps(llk.prove(board))), "a proof"),
        ("x.svg", llk.draw, "an SVG image"),
    ],
)
def test_other_files_of_llk_are_refused_by_name(tmp_path, name, write, what):
    write(llk.Board([[1, 2], [2, 1]]), tmp_path / name)
    with pytest.raises(llk.BoardError, match=f"this is {what}"):
        llk.load(tmp_path / name)


PREFIXES = [
    "DEBUG:root:", "INFO ", "2031-01-02 08:00:0@,12@ - bot - INFO - ", "[12:00:0@] ", "row @: ",
    "^:", "[bot] ", "I/Board( 1234): ", "08:00:00.123 | DEBUG    | bot:show:12 - ", " * ", "// ",
]  # fmt: skip


@pytest.mark.parametrize("prefix", PREFIXES)
@pytest.mark.parametrize("separator", [" ", ", "])
@pytest.mark.parametrize("grid", [[[7, 5], [5, 7]], [["cat", "dog"], ["dog", "cat"]]], ids=str)
def test_a_prefix_on_each_row_never_becomes_a_label(load, grid, separator, prefix):
    with pytest.raises(llk.BoardError, match="line 1"):
        load(lines(separator, grid=grid, start=prefix))


ANIMALS = [
    ["cat", "dog", "fox"],
    ["dog", "cat", "fox"],
    ["owl", "bee", "owl"],
    ["bee", "ant", "ant"],
]
REMARKS = [
    ["Remarks", "", "check this", ""],
    ["Remarks", "checked", "checked", "checked"],
    ["notes", "ok", "", "ok"],
    ["notes", "cat", "", "cat"],
    ["", "ok", "ok", "ok"],
    ["备注", "", "难", ""],
]


@pytest.mark.parametrize("remarks", REMARKS, ids=str)
@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_column_of_remarks_never_becomes_tiles(load, remarks, place, separator):
    grid = [[*row[:place], x, *row[place:]] for row, x in zip(ANIMALS, remarks, strict=True)]
    first = next(filter(None, remarks))
    with pytest.raises(llk.BoardError, match=f"column of remarks, at '{first}'"):
        load(lines(separator, grid=grid), "board.csv")


@pytest.mark.parametrize("content", ["cat cat fox\ndog dog owl\n", "cat,cat,fox\ndog,dog,#\n"])
def test_odd_tiles_in_a_column_that_is_the_boards_own_are_no_remarks(load, content):
    assert load(content)[0] == ["cat", "cat", "fox"]


@pytest.mark.parametrize(("header", "padding"), [("", [""]), ("# llk-board 2 gravity=down\n", [])])
def test_a_misread_tile_is_no_remark_and_hides_none(load, header, padding):
    misread = [["cow", "dog", "fox"], *ANIMALS[1:]]
    assert load(header + lines(",", grid=misread)) == misread
    grid = [[*row, remark, *padding] for row, remark in zip(misread, REMARKS[0], strict=True)]
    with pytest.raises(llk.BoardError, match="column of remarks, at 'Remarks'"):
        load(header + lines(",", grid=grid))
