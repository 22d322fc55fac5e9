"""The scorer finds every kind of wrong answer, and outlasts an engine that misbehaves."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import llk

import score
from scoring import engine, referee
from scoring.instances import Instance, read_set
from scoring.results import Outcome

SCORE = Path(score.__file__)
RULES = vars(llk.Rules(outside=False))
WIN = [[[0, 1], [0, 2]], [[0, 0], [0, 3]]]
# It runs the statement for each line but the greeting.
SCRIPTED_ENGINE = """
import os, subprocess, sys, time
for number, line in enumerate(sys.stdin):
    if number:
        {}
    print('{{"status": "unknown"}}', flush=True)
"""


def instance(status="solved", grid=((1, 2, 2, 1),), **fields):
    line = json.dumps({"rules": RULES, "grid": grid} | fields)
    return Instance("set.jsonl:1", line, {"status": status})


def scripted(statement):
    return [sys.executable, "-c", SCRIPTED_ENGINE.format(statement)]


def outcomes(command, seconds=60):
    results = score.score(command, {"set": [instance()] * 5}, seconds)
    return [result.outcome for result in results]


def run(*arguments):
    return subprocess.run([sys.executable, SCORE, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"status": "solved"}, "leave 4 tiles"),
        ({"status": "solved", "moves": WIN[:1]}, "leave 2 tiles"),
        ({"status": "solved", "moves": WIN[::-1]}, "move 0.* has no route"),
        ({"status": "solved", "moves": WIN + WIN}, "move 2.* not two equal tiles"),
        ({"status": "solved", "moves": WIN, "remaining": 2}, "`remaining` contradicts"),
        ({"status": "solved", "moves": "all"}, "not a list"),
        ({"status": "unsolvable"}, "can be cleared"),
        ({"status": "unknown", "moves": [[[0, 0], [0, 1]]]}, "not two equal tiles"),
        ({"status": "unknown", "moves": [[[0, 1], [0, 1]]]}, "not two equal tiles"),
        ({"status": "unknown", "moves": [[[0, 1], [0, -2]]]}, "not two cells"),
        ({"status": "unknown", "moves": [[[0, True], [0, 2]]]}, "not two cells"),
        ({"status": "unknown", "moves": [[[0, 1], [0, 4]]]}, "not two cells"),
        ({"status": "unknown", "moves": [[0, 1, 0, 2]]}, "not two cells"),
    ],
)
def test_a_wrong_answer_is_named(answer, cause):
    with pytest.raises(referee.WrongAnswerError, match=cause):
        referee.is_decided(instance(), answer)


def test_only_a_confirmed_verdict_counts():
    won, lost = {"status": "solved", "moves": WIN}, {"status": "unsolvable"}
    assert referee.is_decided(instance(), won)
    assert referee.is_decided(instance("unknown"), won)
    assert referee.is_decided(instance(grid=[[1, 2, 3, 1]], groups=[[2, 3]]), won)
    assert referee.is_decided(instance("unsolvable", [[1, 2, 1, 2]]), lost)
    assert not referee.is_decided(instance("unknown"), lost)
    assert not referee.is_decided(instance(), {"status": "unknown", "moves": WIN[:1]})
    assert not referee.is_decided(instance(), {"error": "no such rule"})


@pytest.mark.parametrize(
    "statement",
    [
        "sys.exit(1)",
        "os.close(1); time.sleep(600)",
        "print('hello')",
        "print('[' * 100_000)",
        """print('{"status": "won"}')""",
        "os.write(1, b'\\xff\\x00\\x1b[2J\\n')",
        "while True: sys.stdout.write('x' * 4096)",
    ],
)
def test_an_engine_that_dies_or_prints_rubbish_is_started_again(statement, capsys):
    command = scripted(f"if number == 2: exec({statement!r})")
    undecided, failed = Outcome.UNDECIDED, Outcome.FAILED
    assert outcomes(command) == [undecided, failed, undecided, failed, undecided]
    remarks = capsys.readouterr().err
    assert remarks.count("failed") == 2 and "\x1b" not in remarks


def test_an_engine_that_hangs_is_late():
    assert outcomes(scripted("time.sleep(600)"), seconds=0.05) == [Outcome.LATE] * 5


@pytest.mark.skipif(sys.platform == "win32", reason="only the first process is ended there")
def test_an_engine_s_children_end_with_it():
    sleeper = scripted("subprocess.run([sys.executable, '-c', 'import time; time.sleep(600)'])")
    # The child shares our pipe for standard error, so this returns only once it has gone.
    assert run("--quick", "--set=small", *sleeper).returncode == 0


@pytest.mark.parametrize("program", ["import time; time.sleep(600)", "pass", "print('v1.0')"])
def test_an_engine_that_never_starts_is_given_up(program, monkeypatch, capsys):
    monkeypatch.setattr(engine, "SECONDS_TO_START", 0.1)
    assert outcomes([sys.executable, "-c", program]) == [Outcome.FAILED] * 5
    assert capsys.readouterr().err.count("at its start") == engine.STARTS_IN_A_ROW


def test_an_engine_sees_the_boards_alone(tmp_path):
    log = tmp_path / "seen.txt"
    run("--quick", "--set=8x18", *scripted(f"open({str(log)!r}, 'a').write(line)"))
    seen = [json.loads(line) for line in log.read_text().splitlines()]
    assert [board["grid"] for board in seen] == [board.grid for board in read_set("8x18")[:3]]
    assert {key for board in seen for key in board} == {"format", "version", "rules", "grid"}


def test_llk_decides_the_small_set():
    scored = run("--set=small", "--", sys.executable, "-m", "llk", "solve", "-", "--lines")
    count = str(len(read_set("small")))
    name, boards, decided, _, *faults, _, _ = scored.stdout.splitlines()[2].split()
    assert (name, boards, decided, faults) == ("small", count, count, ["0", "0", "0"])
    assert (scored.returncode, scored.stderr) == (0, "")


def test_a_wrong_answer_of_any_engine_ends_with_1():
    liar = scripted("""print('{"status": "unsolvable"}', flush=True); continue""")
    scored = run("--quick", "--set=small", *scripted("pass"), "--versus", *liar)
    assert scored.returncode == 1
    assert "small.jsonl:1: wrong: it says unsolvable" in scored.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name an engine"),
        (["no-such-engine"], "there is no program"),
        (["--set=8x19", "llk"], "invalid choice"),
        (["--time-limit=nan", "llk"], "must be over 0"),
        (["--plot=notes.txt", "llk"], "must end in"),
        (["--plot=no/such/folder.png", "llk"], "cannot be written"),
    ],
)
def test_bad_arguments_are_refused_before_the_run(arguments, cause):
    scored = run(*arguments)
    assert (scored.returncode, scored.stdout) == (2, "") and cause in scored.stderr
