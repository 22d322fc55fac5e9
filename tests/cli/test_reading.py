"""How the commands read a board file, and what `llk deal` writes."""

import io
import json
from pathlib import Path

import pytest

import llk

FRAMED = "9:9:9:9\n9:9:9:9\n9:1:1:9\n9:9:9:9\n"
FLAGS = "--separator : --skiprows 1 --border 1"


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("solve board.txt", 0),
        ("rate board.txt", 0),
        ("draw board.txt out.svg", 0),
        ("pack board.txt --output pack.json", 0),
        ("deal --mask board.txt", 0),
    ],
)
def test_every_command_takes_the_flags_that_say_how_to_read(run, command, status):
    assert run(f"{command} {FLAGS}", FRAMED)[0] == status
    assert "leaves nothing of a 3x4" in run(f"{command} {FLAGS} --border 2")[2]


@pytest.mark.parametrize("command", ["play board.txt", "verify board.txt proof.json"])
def test_so_do_play_and_verify(run, command):
    assert "leaves nothing of a 3x4" in run(f"{command} {FLAGS} --border 2", FRAMED)[2]


@pytest.mark.parametrize(
    ("flag", "text"), [("=tab", "a b\ta b"), (r"=\t", "a b\ta b"), ("=", "aa")]
)
def test_separators_that_are_hard_to_type(run, flag, text):
    assert len(json.loads(run(f"solve board.txt --json --separator{flag}", text)[1])["moves"]) == 1


@pytest.mark.parametrize("command", ["deal 2x2", "play --size 2x2", "solve pack.json --level 1"])
def test_the_flags_are_refused_where_there_is_no_board_file(run, command):
    llk.save_levels([llk.Board([[1, 1]])], "pack.json")
    status, _, said = run(f"{command} --border 1")
    assert status == 2 and "--border goes with a board file" in said


def test_a_flag_replaces_only_its_own_field(run):
    board = llk.Board([[1, 2]], llk.Rules(1, False, "left"), groups=[(1, 2)])
    llk.save(board, "level.txt")
    found = json.loads(run("solve level.txt --json --max-turns 2")[1])
    assert llk.Rules(**found["rules"]) == llk.Rules(2, False, "left")
    assert found["groups"] == [[1, 2]]


@pytest.mark.parametrize(("flags", "gravity"), [("", "none"), ("--gravity DU", "DU")])
def test_deal_writes_as_save_does(run, flags, gravity):
    llk.save(llk.deal(4, 6, 5, seed=1, rules=llk.Rules(gravity=gravity)), "level.txt")
    assert run(f"deal 4x6 --kinds 5 --seed 1 {flags}")[1] == Path("level.txt").read_text()


@pytest.mark.parametrize(
    "mask",
    [
        ".xx\nxx#\n",
        "FALSE,TRUE,TRUE\nTRUE,TRUE,#\n",
        "FALSE;TRUE;TRUE\r\nTRUE;TRUE;-1\r\n",
        "[[false, true, true], [true, true, -1]]",
    ],
)
def test_a_mask_keeps_its_holes(run, mask):
    assert run("deal --mask board.txt --kinds 1", mask)[1] == ". 1 1\n1 1 #\n"


def test_a_level_that_serves_as_a_mask_brings_its_rules(run):
    llk.save(llk.Board([[1, 1]], llk.Rules(1, gravity="up")), "level.txt")
    dealt = llk.load(io.StringIO(run("deal --mask level.txt --gravity left")[1]))
    assert dealt.rules == llk.Rules(1, gravity="left")


def test_a_note_is_printed_once(run):
    said = run("solve board.txt", "My level\n\n1 1 2 2\n")[2]
    assert said == "llk: board.txt: skipped line 1: 'My level'\n"
