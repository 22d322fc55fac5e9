"""`llk solve` and `llk verify`."""

import json
import os
from xml.etree import ElementTree

import pytest

import llk


def test_solve_prints_the_board_the_verdict_and_the_moves(run):
    status, out, _ = run("solve board.txt", "A.A\n")
    board, _, verdict, _, move = out.splitlines()
    assert (status, board, move) == (0, "A . A", "(0, 0) (0, 2)")
    assert verdict.startswith("solved in ")


@pytest.mark.parametrize(
    ("flags", "board", "status", "remaining"),
    [
        ("", "AB\nBA\n", 1, 4),
        ("--max-turns none", "AB\nBA\n", 0, 0),
        ("--no-outside", "A#A\n", 1, 2),
        ("--max-turns 0 --gravity down", "A.\nBB\n.A\n", 0, 0),
        ("--no-outside --empty 9", "0 9 0\n", 0, 0),
        ("--no-outside --empty=-1", "1 -1 1\n", 0, 0),
        ("--group 1,2 --group 3,4", "1 2 3 4\n", 0, 0),
        ("--group 春，夏", "春 夏\n", 0, 0),
        ("--wall x --wall y", "#x#y\n", 0, 0),
        ("--time-limit 0 --gravity in", str(llk.deal(300, 300, 64, seed=1)), 3, None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_solve_flags_and_exit_statuses(run, flags, board, status, remaining):
    code, out, _ = run(f"solve board.txt --json {flags}", board)
    answer = json.loads(out)
    assert list(answer)[:4] == ["status", "moves", "remaining", "reason"]
    assert (code, answer["status"]) == (
        status,
        {0: "solved", 1: "unsolvable", 3: "unknown"}[status],
    )
    assert answer["remaining"] == remaining or (remaining is None and answer["remaining"] > 0)


@pytest.mark.parametrize("size", ["8x18", "1x2", "30x1", "400x400"])
def test_a_deal_pipes_into_solve(python, size):
    dealt = python("-m", "llk", "deal", size, "--kinds", 12, "--seed", 1).stdout
    solved = python("-m", "llk", "solve", "-", "--json", input=dealt)
    board = llk.deal(*map(int, size.split("x")), 12, seed=1)
    assert llk.replay(board, json.loads(solved.stdout)["moves"]).remaining == 0


def test_a_named_encoding_is_used(run, tmp_path):
    (tmp_path / "board.txt").write_bytes("ж ж\n".encode("koi8-r"))
    assert run("solve board.txt --encoding koi8-r")[1].startswith("ж ж\n")


def svg_parts(tag):
    return ElementTree.parse("out.svg").findall(f".//{{*}}{tag}")


def test_svg_shows_the_first_moves(run):
    run("solve board.txt --svg out.svg", "<a> b <a> b\n")
    assert [title.text for title in svg_parts("title")] == ["<a>", "b", "<a>", "b"]
    assert len(svg_parts("polyline")) == 2
    run("solve board.txt --svg out.svg --gravity left", "a a b b\n")
    assert len(svg_parts("polyline")) == 1  # the second move is on cells that have shifted


def test_svg_of_an_unsolvable_board_marks_the_unpaired(run):
    run("solve board.txt --svg out.svg", "AB#XC\nBA##C\n")
    assert [title.text for title in svg_parts("title")] == ["A", "B", "X", "B", "A"]
    assert len(svg_parts("rect[@class='unpaired']")) == 1


@pytest.mark.parametrize(
    ("flags", "limits"),
    [
        ("", {"time_limit": 10, "work_limit": None}),
        ("--work-limit 1e7", {"time_limit": None, "work_limit": 10**7}),
        ("--work-limit 5_000 --time-limit 10", {"time_limit": 10, "work_limit": 5000}),
        ("--work-limit none --time-limit inf", {"time_limit": None, "work_limit": None}),
    ],
)
def test_a_work_limit_takes_the_place_of_the_usual_time_limit(run, flags, limits):
    report = json.loads(run(f"survey 2x2 --deals 1 --json {flags}")[1])
    assert {name: report[name] for name in limits} == limits


def test_a_work_limit_gives_the_same_line_as_in_python(run):
    board = llk.deal(30, 30, 120, seed=1, rules=llk.Rules(gravity="in"), solvable=False)
    status, out, _ = run("solve board.txt --gravity in --work-limit 1000 --json", str(board))
    solution = llk.solve(board, time_limit=None, work_limit=1000)
    assert (status, json.loads(out)["moves"]) == (3, solution.moves.tolist())


def test_a_proof_is_written_and_verified_under_the_same_rules(run):
    assert run("solve board.txt --proof proof.json", "AB\nBA\n")[0] == 1
    assert run("verify board.txt proof.json")[:2] == (
        0,
        "The proof holds: the board is unsolvable.\n",
    )
    status, out, _ = run("verify board.txt proof.json --max-turns none")
    assert status == 1 and "lemma 0 does not hold" in out


def test_a_solved_board_gets_no_proof(run):
    status, _, err = run("solve board.txt --proof proof.json", "AA\n")
    assert status == 0 and "proof.json was not written" in err and not os.path.exists("proof.json")


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "an empty file"),
        (b"\xff\x00\xfe", "not valid JSON"),
        (b"[]", "llk-proof"),
        (b'{"format": "llk-levels"}', "this is a level pack, and not a proof"),
        (None, "128 MiB"),
    ],
)
def test_a_damaged_proof_is_bad_input(run, tmp_path, content, why):
    (tmp_path / "proof.json").write_bytes(b"{" * 5000 if content is None else content)
    if content is None:
        os.truncate("proof.json", 1 << 28)
    status, out, err = run("verify board.txt proof.json", "AB\nBA\n")
    assert (status, out) == (2, "") and err.startswith("llk: proof.json: ") and why in err


def test_a_proof_under_gravity_holds_under_that_gravity_alone(run):
    assert run("solve board.txt --proof out --gravity DU", "AB\nBA\n")[0] == 1
    assert run("verify board.txt out --gravity DU")[0] == 0
    status, out, _ = run("verify board.txt out")
    assert status == 1 and "it is for a board with gravity" in out


@pytest.mark.parametrize("command", ["solve board.txt --proof out", "verify board.txt out"])
def test_proofs_are_refused_under_two_passes(run, tmp_path, command):
    (tmp_path / "out").write_text('{"format": "llk-proof", "version": 2, "lemmas": []}')
    status, out, err = run(f"{command} --gravity in", "AB\nBA\n")
    assert (status, out) == (2, "") and "one pass along one axis" in err


@pytest.mark.parametrize("flag", ["--svg", "--proof"])
def test_an_output_replaces_only_its_own_kind_and_is_refused_before_the_search(run, flag):
    assert [run(f"solve board.txt {flag} out", "AB\nBA\n")[0] for _ in range(2)] == [1, 1]
    llk.save_levels([llk.Board([[1, 1]])], "pack")
    status, out, err = run(f"solve board.txt {flag} pack")
    assert (status, out) == (2, "") and "pack: this is a level pack" in err
    assert len(llk.load_levels("pack")) == 1


def test_only_rules_that_are_not_standard_are_named(run):
    assert "Rules" not in run("solve board.txt", "a b\n")[1]
    assert len(json.loads(run("solve board.txt --json")[1])) == 4
    flags = "--max-turns none --gravity up+LR --middle first --group a,b"
    named = "Rules: max turns unlimited, gravity up+LR, middle first, group (a, b)\n"
    assert named in run(f"solve board.txt {flags}")[1]
    answer = json.loads(run(f"solve board.txt --json {flags}")[1])
    assert llk.Rules(**answer["rules"]) == llk.Rules(None, True, "up+LR", "first")
    assert answer["groups"] == [["a", "b"]]


@pytest.mark.parametrize(
    ("flag", "workers"), [("", 1), ("--workers 3", 3), ("--workers all", None)]
)
def test_workers_reach_the_solver(run, monkeypatch, flag, workers):
    def solve(board, **options):
        asked.append(options["workers"])
        return llk.solve(board, **options)

    asked = []
    monkeypatch.setattr("llk._cli.solve.solve", solve)
    assert run(f"solve board.txt {flag}", "AA\n")[0] == 0 and asked == [workers]


def test_a_fault_of_our_own_does_not_pass_for_unsolvable(run, monkeypatch):
    monkeypatch.setattr("llk._cli.solve.solve", None)
    status, _, err = run("solve board.txt", "AA\n")
    assert status == 70 and "Traceback" in err
