"""Files that hold no board, or more than one reading of it."""

import json

import numpy as np
import pytest
from spelling import npy

import llk


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("1 2 3 4\n4 3 2 1\n1 2 1\n5 5 6 6\n", "line 3 has 3 cells; the others have 4"),
        ("1 2 3\n4 3 2 1\n5 5 6 6\n", "line 1 has 3 cells"),
        ("ABC\nABCD\nDDEE\n", "line 1 has 3 cells"),
        ("1,1\n2,2\n3\n", "line 3 has 1 cell;"),
        ("[[1, 1],\n [2, 2],\n [3]]", "line 3 has 1 cell"),
        ("1 1\n\n2 2\n", "line 2 splits"),
        ("1 1\n2.5 2.5\n", "line 2: '2.5' is not a whole number"),
        ("1 1\nnan nan\n", "line 2: 'nan' is a missing value"),
        ("1,1,2 2\n3,3,4 4\n", "line 1: '2 2' .* separator"),
        (str(np.ones((100, 100), int)), "left"),
        ("[[1, 1], [2, 2]", "closing bracket"),
        ("[[1, 1]]\n[[2, 2]]", "line 1 begins a list of rows, as line 2"),
        ("[[1,, 1]]", "neither"),
        ("[1, 1]", "rows are needed"),
        ("[" * 50000, "limit"),
        ('{"grid":' * 50000, "nested too deeply|not valid JSON"),
        ('{"rows": 2}', "rows are needed"),
        ("1 1 2\n2 3 3\nnext\n1 1 2\n2 4 4\n", "line 3 splits"),
        ("INFO grid: 1 2 1\n2 3 3\n4 4 0\n", "line 1 has 5 cells"),
        ("[1, 1]\n[2, 2]\n\n[3, 3]\n[4, 4]\n", "keep one"),
        ('["cat", "dog", "dog", "cat"]', "JSON.*rows"),
        ('{"width": 2, "data": [1, 1, 2, 2]}', "JSON.*rows"),
        ("12:00 grid: [1, 2, 2, 1]\n", "rows"),
        ('[{"x": 0, "tile": 1}, {"x": 1, "tile": 1}]', "JSON.*rows"),
        ('{"empty": 9, "tiles": [[9, 1, 1]]}', '"grid"'),
        ("<map>\n1 2\n2 1\n</map>\n", "XML.*rows"),
        ("", "no board"),
        (bytes(100), "not text"),
        (b"\x89PNG\r\n\x1a\n", "image to llk.read_screenshot"),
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
