"""What the cells of a file mean."""

import json

import numpy as np
import pytest
from spelling import LETTERS, WORDS, lines, npy
from wcwidth import wcswidth

import llk


@pytest.mark.parametrize(
    ("content", "grid"),
    [
        ("Ab.a\na#bA\n", LETTERS),
        ("Ab0a\na#bA\n", LETTERS),
        ("Level 3\nAb.a\na#bA\n", LETTERS),
        (str(np.array(LETTERS)), LETTERS),
        (json.dumps(LETTERS), LETTERS),
        ("[cat] [ ] [#]\n[.] [.] [cat]\n", [["cat", ".", "#"], [".", ".", "cat"]]),
        ("-1 0 -1 1\n1 -1 0 -1\n", [[-1, 0, -1, 1], [1, -1, 0, -1]]),
        ("owl,cat,cat\na;b,owl,owl\n", [["owl", "cat", "cat"], ["a;b", "owl", "owl"]]),
        ("1, 2, 12\n2, 1, 12\n", [[1, 2, 12], [2, 1, 12]]),
        ("[1 2]\n[2 1]\n", [[1, 2], [2, 1]]),
        ("＃ 1 1 ．\n", [[-1, 1, 1, 0]]),
        ("red fox,owl\nowl,red fox\n", [["red fox", "owl"], ["owl", "red fox"]]),
        ("2 x 2\n\nA | B\nB | A\n", [["A", "B"], ["B", "A"]]),
        ("Animals\ncat dog\ndog cat\n", WORDS),
        ("猫狗\n狗猫\n".encode("gbk"), [["猫", "狗"], ["狗", "猫"]]),
        ("❤️☀️\n☀️❤️\n", [["❤️", "☀️"], ["☀️", "❤️"]]),
        ("①1\n1①\n", [["①", "1"], ["1", "①"]]),
        ("🇨🇳🇯🇵\n🇯🇵🇨🇳\n", [["🇨🇳", "🇯🇵"], ["🇯🇵", "🇨🇳"]]),
        ("m\xe8o a\nme\u0300o a\n", [["m\xe8o", "a"], ["m\xe8o", "a"]]),
        ('[["\u2764\ufe0f", "\u2764"]]', [["\u2764\ufe0f", "\u2764\ufe0f"]]),
        ("cat|dog\na|a\ndog|dog\n", [["cat", "dog"], ["a", "a"], ["dog", "dog"]]),
        ("# saved by me\n# 2 by 3\nA B A\nB C C\n", [["A", "B", "A"], ["B", "C", "C"]]),
        ("Title\nC\tG\nD\tD\n", [["C", "G"], ["D", "D"]]),
        ("BMAA\nMBCC\n", [list("BMAA"), list("MBCC")]),
        ("12\n21\n", [[1, 2], [2, 1]]),
        (",,\n1,,1\n,,\n", [[0, 0, 0], [1, 0, 1], [0, 0, 0]]),
        (",0,1\n0,0,0\n1,0,0\n".replace("0,0\n", "5,5\n", 1), [[5, 5], [0, 0]]),
        ("A A\n1 1\n", [["A", "A"], ["1", "1"]]),
        ("1 2 l3 4\n4 13 2 1\n", [["1", "2", "l3", "4"], ["4", "13", "2", "1"]]),
        ("K,-\n-,K\n.,.", [["K", "-"], ["-", "K"], [".", "."]]),
        ("@*?\n?*@\n", [["@", "*", "?"], ["?", "*", "@"]]),
        ("[[true, false], [true, false]]", [[1, 0], [1, 0]]),
        (str(np.array([[True, False], [True, False]])), [[1, 0], [1, 0]]),
        ('{"grid": [[true, false], [true, false]]}', [[1, 0], [1, 0]]),
        (f"{2**64 - 1} {2**64 - 2}\n", [[2**64 - 1, 2**64 - 2]]),
        ('"a,b","c，d"\n', [["a,b", "c，d"]]),
    ],
    ids=repr,
)
def test_labels(load, content, grid):
    assert load(content) == grid


ACCENTS = [["\xe9", "e\u0301"], ["e\u0301", "\xe9"]]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        *((lines(separator, grid=ACCENTS), {}) for separator in ("", " ", ",")),
        (lines(" ", grid=ACCENTS), {"separator": " "}),
        ("# llk-board 2\n" + lines(" ", grid=ACCENTS), {}),
        (f"board = {ACCENTS}", {}),
        (json.dumps(ACCENTS), {}),
        (json.dumps({"empty": ".", "grid": ACCENTS}), {}),
        (npy(np.array(ACCENTS)), {}),
    ],
    ids=repr,
)
def test_two_spellings_of_a_label_are_one_with_a_note(load, notes, content, options):
    assert load(content, **options) == [["\xe9"] * 2] * 2
    assert "two spellings" in notes()


def test_the_extension_in_any_case_decides_a_lone_column(load):
    assert load("12\n12\n", "board.CSV") == [[12], [12]]


@pytest.mark.parametrize(
    ("content", "options", "cells"),
    [
        ("K-\n-K\n", {"empty": "-"}, [[1, 0], [0, 1]]),
        ("0Q.\nQ0.\n", {"empty": "."}, [[1, 2, 0], [2, 1, 0]]),
        ("9 0 0 8 7\n", {"empty": 9, "wall": [8, 7]}, [[0, 1, 1, 255, 255]]),
        ("9.0 0.0 0.0 8.0\n", {"empty": "9", "wall": 8}, [[0, 1, 1, 255]]),
        ("0,,0\n", {"empty": ""}, [[1, 0, 1]]),
        ("# x #\n", {"wall": "x"}, [[1, 255, 1]]),
        ("-1 0 0 #\n", {"empty": -1}, [[0, 1, 1, 255]]),
        ("0 1 1 .\n", {"wall": 0}, [[255, 1, 1, 0]]),
        ('{"grid": [["a", "9", "a"]]}', {"empty": 9}, [[1, 0, 1]]),
        ("# #\n", {"wall": ()}, [[1, 1]]),
        (npy(np.array([[9, 0, 0, 8]])), {"empty": "9", "wall": 8}, [[0, 1, 1, 255]]),
        (npy(np.array([["9", "a", "a"]])), {"empty": 9}, [[0, 1, 1]]),
        ('{"empty": 8, "grid": [[9, 0, 0]]}', {"empty": 9}, [[0, 1, 1]]),
        ("1 2 3 3\n", {"groups": [("1", "2")]}, [[1, 1, 3, 3]]),
        ("1 2 y y\n", {"groups": [(1, 2)]}, [[1, 1, 3, 3]]),
        ("e\u0301 a\n", {"groups": [("\xe9", "a", "absent")]}, [[1, 1]]),
    ],
    ids=repr,
)
def test_named_labels(load, tmp_path, content, options, cells):
    load(content, **options)
    assert llk.load(tmp_path / "board.txt", **options).cells[1:-1, 1:-1].tolist() == cells


@pytest.mark.parametrize("options", [{"groups": ["12"]}, {"empty": 1, "wall": 1}], ids=str)
def test_bad_named_labels(load, options):
    with pytest.raises(llk.BoardError, match=r"list of labels|both empty and wall"):
        load("1 2\n", **options)


def test_labels_print_in_line(load):
    labels = ["a", "e\u0301", "猫", "❤️", "🇯🇵", "👨\u200d👩\u200d👧", "abc"]
    grid = [[label, "x"] for label in labels * 2]
    printed = str(llk.Board(grid))
    assert {wcswidth(line) for line in printed.split("\n")} == {7} and load(printed) == grid
