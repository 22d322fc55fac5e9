"""`llk deal` and `llk rate`, and the files of `llk play`."""

import json

import numpy as np
import pytest

import llk
from llk._cli import _parser, play

TRAP = [[2, 3, 2], [3, 2, 2]]  # without the ring, one of its two openings loses


@pytest.mark.parametrize("mask", [".xx#\nxxxx\n", "0 1 1 -1\n1 1 1 1\n", ". a b #\nc c b a\n"])
@pytest.mark.parametrize("size", ["", "2x4"])
def test_a_deal_takes_the_shape_of_a_mask(run, mask, size):
    status, out, _ = run(f"deal {size} --mask board.txt --kinds 3 --seed 1", mask)
    expected = llk.deal(2, 4, 3, seed=1, mask=[[0, 1, 1, -1], [1, 1, 1, 1]])
    assert (status, out) == (0, f"{expected}\n")


@pytest.mark.parametrize(
    ("mask", "advice"),
    [(b"x-x-", "as dots"), (b"x nan x", "as dots"), (b"\xe9 \xe9\n", "UTF-8"), (b"\1\2", "UTF-8")],
)
def test_advice_on_a_mask_names_no_flag_that_deal_lacks(run, tmp_path, mask, advice):
    (tmp_path / "mask.txt").write_bytes(mask)
    error = run("deal --mask mask.txt")[2]
    assert "mask.txt: " in error and advice in error and "--" not in error


def test_rate_and_play_read_a_board_file_with_the_flags(run, tmp_path):
    (tmp_path / "ru.txt").write_bytes("да нет\n".encode("koi8-r"))
    given = "ru.txt --encoding koi8-r --group да,нет"
    assert json.loads(run(f"rate {given} --json")[1])["win_rate"] == 1
    game = play._requested_game(_parser().parse_args(f"play {given}".split()))
    assert game.board == llk.Board([["да", "нет"]], groups=[("да", "нет")])


@pytest.mark.parametrize("rates", ["0.25-0.5", ".25-.5", "25-50%", "25%–50%"])
def test_a_deal_to_a_win_rate(run, rates):
    status, out, _ = run(f"deal 4x4 --kinds 4 --seed 1 --win-rate {rates}")
    assert (status, out) == (0, f"{llk.deal(4, 4, 4, seed=1, win_rate=(0.25, 0.5))}\n")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("deal", "give a size"),
        ("deal 3x4 --mask board.txt", "shape is (1, 3)"),
        ("deal --mask board.txt", "3 cells cannot be filled"),
        ("deal --mask missing.txt", "missing.txt"),
        ("deal 4x4 --win-rate 20-40", "20-40%"),
        ("deal 4x4 --win-rate 0.5-0.4", "rising"),
        ("deal 4x4 --win-rate 0-1 --uniform", "not allowed"),
        ("deal 2x2 --win-rate 0.1-0.2", "the nearest was 1"),
        ("rate board.txt --games 0", "from 1"),
        ("rate pack.json --gravity down", "its own rules"),
        ("rate pack.json --group 2,3", "its own rules"),
        ("rate pack.json --encoding gbk", "its own rules"),
        ("play pack.json --group 2,3", "its own rules"),
        ("play pack.json --encoding gbk", "goes with a board file"),
    ],
)
def test_bad_input(run, command, why):
    llk.save_levels([llk.Board(TRAP)], "pack.json")
    status, out, error = run(command, "x x x\n")
    assert (status, out) == (2, "") and why in error


def test_rating_a_board(run):
    board = llk.Board(TRAP, llk.Rules(outside=False))
    status, out, _ = run("rate board.txt --no-outside --games 505 --seed 3 --json", f"{board}\n")
    figures, rate = json.loads(out), llk.win_rate(board, games=505, seed=3)
    low, high = figures.pop("interval")
    assert status == 0 and 0 < low < rate < high < low + 0.1
    expected = {"status": "solved", "win_rate": rate, "opening_moves": len(board.moves())}
    assert figures == expected | {"games": 505, "seed": 3}


def test_rating_a_pack(run):
    levels = [llk.Board([[1, 2]], groups=[(1, 2)]), llk.Board([[1, 2], [2, 1]])]
    llk.save_levels(levels, "pack.json")
    assert run("rate pack.json")[:2] == (
        0,
        "level  verdict     win rate     95% interval  opening moves\n"
        "    1  solved        100.0%  99.6% to 100.0%              1\n"
        "    2  unsolvable      0.0%     0.0% to 0.0%              0\n",
    )
    listed = json.loads(run("rate pack.json --json")[1])["levels"]
    assert [(level["level"], level["win_rate"]) for level in listed] == [(1, 1), (2, 0)]


def test_a_won_game_settles_what_the_search_left_unknown(run):
    board = llk.deal(8, 18, 36, seed=1, win_rate=(0.1, 0.9))
    assert llk.solve(board, work_limit=0).status == "unknown"
    np.savetxt("grid.txt", board, "%d")
    assert json.loads(run("rate grid.txt --work-limit 0 --json")[1])["status"] == "solved"
