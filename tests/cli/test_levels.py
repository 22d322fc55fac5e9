"""`llk deal`, `llk rate`, `llk pack` and `llk draw`."""

import json
from pathlib import Path

import numpy as np
import pytest

import llk
from llk._dealing.touching import touching_by_chance, touching_pairs

TRAP = [[2, 3, 2], [3, 2, 2]]  # without the ring, one of its two openings loses


@pytest.mark.parametrize("mask", [".xx#\nxxxx\n", "0 1 1 -1\n1 1 1 1\n", ". a b #\nc c b a\n"])
@pytest.mark.parametrize("size", ["", "2x4"])
def test_a_deal_takes_the_shape_of_a_mask(run, mask, size):
    status, out, _ = run(f"deal {size} --mask board.txt --kinds 3 --seed 1", mask)
    expected = llk.deal(2, 4, 3, seed=1, mask=[[0, 1, 1, -1], [1, 1, 1, 1]])
    assert (status, out) == (0, f"{expected}\n")


def test_rate_reads_a_board_file_with_the_flags(run, tmp_path):
    (tmp_path / "ru.txt").write_bytes("да нет\n".encode("koi8-r"))
    given = "ru.txt --encoding koi8-r --group да,нет"
    assert json.loads(run(f"rate {given} --json")[1])["win_rate"] == 1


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
        ("solve pack.json", "1 level: pick one with --level"),
        ("solve pack.json --level 2", "no level 2"),
        ("draw pack.json out.svg --level 0", "from 1"),
        ("rate board.txt --level 1", "goes with a level pack"),
        ("draw board.txt out.jpg", ".svg or .png"),
        ("pack board.txt --output board.txt", "will not be overwritten"),
        ("pack board.txt missing.txt --output new.json", "missing.txt"),
        ("rate pack.json --group 2,3", "its own rules"),
        ("rate pack.json --encoding gbk", "its own rules"),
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
    expected |= {"touching_pairs": touching_pairs(board)}
    expected |= {"touching_by_chance": touching_by_chance(board)}
    assert llk.Rules(**figures.pop("rules")) == board.rules
    assert figures == expected | {"games": 505, "seed": 3}


def test_rating_a_pack(run):
    levels = [llk.Board([[1, 2]], groups=[(1, 2)]), llk.Board([[1, 2], [2, 1]])]
    llk.save_levels(levels, "pack.json")
    assert run("rate pack.json")[:2] == (
        0,
        "level  verdict     win rate     95% interval  opening moves"
        "  touching pairs  by chance  rules\n"
        "    1  solved        100.0%  99.6% to 100.0%              1"
        "               1        1.0  group (1, 2)\n"
        "    2  unsolvable      0.0%     0.0% to 0.0%              0"
        "               0        1.3\n",
    )
    listed = json.loads(run("rate pack.json --json")[1])["levels"]
    assert [(level["level"], level["win_rate"]) for level in listed] == [(1, 1), (2, 0)]


def test_a_won_game_settles_what_the_search_left_unknown(run):
    board = llk.deal(8, 18, 36, seed=1, win_rate=(0.1, 0.9))
    assert llk.solve(board, work_limit=0).status == "unknown"
    np.savetxt("grid.txt", board, "%d")
    assert json.loads(run("rate grid.txt --work-limit 0 --json")[1])["status"] == "solved"


def test_a_pack_is_built_in_order_and_its_bad_levels_are_named(run):
    texts = {"good.txt": "A A\n", "odd.txt": "A A B\n", "crossed.txt": "A B\nB A\n"}
    for name, text in texts.items():
        Path(name).write_text(text)
    status, out, error = run("pack good.txt odd.txt crossed.txt --output pack.json")
    assert (status, out) == (0, "") and llk.load_levels("pack.json") == list(map(llk.load, texts))
    assert error.splitlines()[1:] == [
        "llk: level 2 (odd.txt) is unsolvable. These kinds have an odd number of tiles: 'B'.",
        "llk: level 3 (crossed.txt) is unsolvable. No pair can be removed.",
    ]
    error = run("pack pack.json good.txt --output pack.json --max-turns 4")[2]
    assert [level.rules.max_turns for level in llk.load_levels("pack.json")] == [4] * 4
    assert "level 2" in error and "level 3" not in error


def test_each_command_takes_a_level_and_a_flag_replaces_only_its_own_rule(run):
    crossed = llk.Board([[1, 2], [2, 1]], llk.Rules(max_turns=1, outside=False))
    llk.save_levels([llk.Board([[1, 1]]), crossed], "pack.json")
    assert run("solve pack.json --level 1")[0] == 0
    for command in (
        "solve pack.json --proof proof.json",
        "verify pack.json proof.json",
        "rate pack.json",
    ):
        out = run(f"{command} --level 2 --max-turns 9")[1]
        assert "unsolvable" in out and "Rules: max turns 9, no outside\n" in out
    assert run("solve pack.json --level 2 --max-turns 9 --outside")[0] == 0


def test_draw_gives_what_the_function_gives(run):
    levels = [llk.Board([[1, 1]]), llk.Board(TRAP)]
    llk.save_levels(levels, "pack.json")
    cases = {"pack.json": levels, "pack.json --level 2": levels[1], "board.txt": levels[0]}
    for arguments, drawn in cases.items():
        assert run(f"draw {arguments} out.svg", "1 1\n") == (0, "", "")
        llk.draw(drawn, "expected.svg")
        assert Path("out.svg").read_text() == Path("expected.svg").read_text()
