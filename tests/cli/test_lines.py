"""`llk deal --count` and `llk solve --lines`."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import llk

SOLVED = {"status": "solved", "moves": [[[0, 0], [0, 1]]], "remaining": 0, "reason": ""}


def answers(run, lines, flags=""):
    Path("in.jsonl").write_bytes(lines)
    status, out, err = run(f"solve in.jsonl --lines {flags}")
    assert err == ""
    return status, [json.loads(line) for line in out.splitlines()]


def test_each_dealt_line_gets_the_answer_of_its_own_file(run):
    _, dealt, _ = run("deal 4x6 --kinds 12 --gravity left --uniform --seed 5 --count 20 --json")
    status, together = answers(run, dealt.encode())
    assert status == 0 and {answer["status"] for answer in together} == {"solved", "unsolvable"}
    rules = llk.Rules(gravity="left")
    for seed, line, answer in zip(range(5, 25), dealt.splitlines(), together, strict=True):
        assert json.loads(run("solve board.txt --json", line)[1]) == answer
        assert llk.load("board.txt") == llk.deal(4, 6, 12, seed=seed, rules=rules, solvable=False)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (b"", "it is not valid JSON"),
        (b"[[1, 1]", "it is not valid JSON"),
        (b"[[\xff]]", "UTF-8"),
        (b"7", "no grid"),
        (b"[[1, 2], [3]]", "row 1 has 1"),
        (b'{"id": 1, "grid": [[1, 1]]}', "'id'"),
        (b'{"grid": [[1, 1]], "rules": {"gravity": 3}}', "gravity"),
        (b"[" * 5000, "nested"),
        (b"[[" + b"1," * 50_000 + b"1]]", "too large"),
        (b"1" * 300_000, "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_gets_its_error_and_the_run_goes_on(run, monkeypatch, line, why):
    monkeypatch.setattr("llk._cli.lines.LONGEST_LINE", 200_000)
    lines = b"\xef\xbb\xbf[[1, 1]]\r\n%b\n[[1, 1]]" % line
    status, (before, error, after) = answers(run, lines)
    assert (status, before, after) == (2, SOLVED, SOLVED)
    assert error.keys() == {"error"} and why in error["error"]


def test_flags_hold_for_every_line(run):
    line = b'{"grid": [[1, 2, 1, 2]], "rules": {"max_turns": 3, "gravity": "LLR"}}\n'
    _, found = answers(run, line * 2, "--no-outside --gravity none")
    rules = {"max_turns": 3, "outside": False, "gravity": "none", "middle": "second"}
    assert [(answer["status"], answer["rules"]) for answer in found] == [("unsolvable", rules)] * 2
    hard = json.dumps(llk.deal(10, 20, 50, seed=0, solvable=False).to_array().tolist()).encode()
    status, found = answers(run, hard + b"\n[[1, 1]]", "--work-limit 500")
    assert (status, [answer["status"] for answer in found]) == (0, ["unknown", "solved"])


@pytest.mark.parametrize(
    "command",
    ["solve - --lines --svg a.svg", "solve - --lines --empty 9", "deal 2x2 --count 2"],
)
def test_flags_that_cannot_apply_are_refused(run, command):
    status, out, err = run(command)
    assert (status, out) == (2, "") and command.split()[-2] in err


@pytest.mark.skipif(os.name == "nt" or not shutil.which("node"), reason="needs sh and Node.js")
def test_the_manuals_javascript(tmp_path):
    """It waits for each answer, so it would hang if they were not flushed."""
    page = (Path(__file__).parents[2] / "docs/command-line.md").read_text("utf-8")
    (tmp_path / "ask.mjs").write_text(re.search(r"```js\n(.*?)```", page, re.S)[1])
    (tmp_path / "llk").write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m llk "$@"')
    (tmp_path / "llk").chmod(0o755)
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    out = subprocess.check_output(
        ["node", tmp_path / "ask.mjs"], env=os.environ | path, timeout=300
    )
    assert b"".join(out.split()) == b"[[[0,1],[0,2]],[[0,0],[0,3]]]unsolvable"
