"""`llk solve` with a screenshot."""

import json
import random

import numpy as np
import pytest
from PIL import Image

import llk
from llk._cli import main

from synthetic import Look, deal

LOOK = Look(pitch=(40, 50), corner=(100, 100))
GRID = np.array([[1, 1, 2, 3], [4, -1, 2, 3], [4, 5, 5, -1]])
FLAGS = ["--box", "100,100,260,250", "--shape", "3x4", "--wall-cell", "1,1", "--outside"]


@pytest.fixture(autouse=True)
def shot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    LOOK.screen(GRID).save("shot.png")


def test_json_has_the_clicks_that_win(capsys):
    assert main(["solve", "shot.png", "--json", *FLAGS]) == 0
    printed = capsys.readouterr()
    result = json.loads(printed.out)
    cells = (np.array(result["clicks"])[..., ::-1] - 100) // (50, 40)
    assert llk.replay(llk.Board(GRID), cells).remaining == 0
    assert (result["box"], result["doubtful"], printed.err) == ([100, 100, 260, 250], [], "")


def test_doubts_are_a_warning(capsys):
    grid = deal(random.Random(1), 4, 6, 12)
    grid[1, 2] = 0
    LOOK.screen(grid).save("odd.png")
    assert main(["solve", "odd.png", "--outside"]) == 1
    (lonely,) = np.argwhere(np.bincount(grid.ravel())[grid] * (grid > 0) == 1).tolist()
    assert capsys.readouterr().err.endswith(f"may be misread: {tuple(lonely)}\n")


def test_group_cells_make_unlike_faces_link(capsys):
    grid = GRID.copy()
    grid[0, 0] = 6
    LOOK.screen(grid).save("flowers.png")
    assert main(["solve", "flowers.png", *FLAGS]) == 1
    assert "(0, 0) (0, 1)" in capsys.readouterr().err
    assert main(["solve", "flowers.png", *FLAGS, "--group-cells", "0,0/0,1"]) == 0
    assert capsys.readouterr().err == ""


def test_the_picture_has_moves_on_it():
    assert main(["solve", "shot.png", "--picture", "seen.png", *FLAGS]) == 0
    plain = llk.read_screenshot("shot.png", box=(100, 100, 260, 250), shape=(3, 4), walls=[(1, 1)])
    with Image.open("seen.png") as picture:
        assert 0.005 < (np.array(picture) != np.array(plain.picture())).mean() < 0.1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("board.txt --shape 1x2", "--shape goes with a screenshot"),
        ("missing.png --shape 1x2", "llk: missing.png: "),
        ("shot.png --wall X", "--wall does not go with a screenshot"),
        ("board.txt --group-cells 0,0/0,1", "--group-cells goes with a screenshot"),
        ("shot.png --picture shot.png", "would overwrite"),
        (f"shot.png --picture seen.svg {' '.join(FLAGS)}", "the extension .svg is for"),
        ("shot.png --box 0,0,5000,5000", "shot.png: box must be"),
    ],
)
def test_mistakes(capsys, tmp_path, arguments, message):
    (tmp_path / "board.txt").write_text("1 1\n")
    assert main(["solve", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
