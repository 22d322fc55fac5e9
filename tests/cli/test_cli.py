"""The `llk` command."""

import json
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import llk
from llk._cli import main
from llk._cli.survey import wilson_interval

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and signals")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command, board=None):
        if board is not None:
            (tmp_path / "board.txt").write_text(board, "utf-8")
        try:
            status = main(command.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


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
        ("--wall x --wall y", "#x#y\n", 0, 0),
        ("--time-limit 0 --gravity in", str(llk.deal(300, 300, 64, seed=1)), 3, None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_solve_flags_and_exit_statuses(run, flags, board, status, remaining):
    code, out, _ = run(f"solve board.txt --json {flags}", board)
    answer = json.loads(out)
    assert list(answer) == ["status", "moves", "remaining", "reason"]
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


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("solve missing.txt", "missing.txt: No such file"),
        ("solve board.txt", "line 2"),
        ("solve board.txt --svg board.txt", "overwrite"),
        ("solve board.txt --time-limit nan", "seconds"),
        ("solve board.txt --gravity sideways", "invalid choice"),
        ("solve board.txt --empty x --wall x", "both"),
        ("deal 3x3", "pairs"),
        ("deal 8", "ROWSxCOLS"),
        ("stress 99999x99999", "too large"),
        ("survey 4x4 --kinds 0", "kinds"),
        ("play --kinds 4", "--size"),
        ("play --level 14", "invalid choice"),
        ("", "COMMAND"),
    ],
)
def test_bad_input(run, command, why):
    status, out, err = run(command, "1 1\n2\n3 3\n")
    assert (status, out) == (2, "") and why in err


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


def test_stress_reshuffles_until_every_game_is_cleared(run):
    status, out, err = run("stress 8x18 --seed 1 --games 20 --no-outside --gravity left --json")
    report = json.loads(out)
    assert (status, err, report["cleared"], report["moves"]) == (0, "", 20, 20 * 72)
    assert report["reshuffles"] > 0 and report["moves_per_second"] > 0
    assert "1 of 1" in run("stress 64x64")[1]


def test_survey(run):
    report = json.loads(run("survey 4x6 --kinds 12 --deals 300 --seed 2 --json")[1])
    counts = llk.survey(4, 6, 12, 300, seed=2)
    assert (report["solved"], report["unsolvable"], report["unknown"]) == counts
    low, high = report["intervals"]["solved"]
    assert low < report["shares"]["solved"] == counts.solved / 300 < high
    assert f"{counts.solved / 300:.2%}" in run("survey 4x6 --kinds 12 --deals 300 --seed 2")[1]


def test_wilson_intervals():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_only_numpy_is_imported(python):
    program = (
        "import sys, numpy; before = set(sys.modules); import llk;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before})"
    )
    imported = set(python("-c", program).stdout.split())
    foreign = imported - set(sys.stdlib_module_names) - {"numpy"}
    assert {name for name in foreign if "cython" not in name} == {"llk"}
    assert "tkinter" not in imported


def test_without_tk_only_play_fails_and_says_how_to_mend_it(python):
    program = "import sys; sys.modules['_tkinter'] = None; from llk._cli import main; exit(main())"
    assert python("-c", program, "deal", "2x2").returncode == 0
    play = python("-c", program, "play")
    assert play.returncode == 2 and "python3-tk" in play.stderr and "Traceback" not in play.stderr


@linux_only
def test_without_a_display(python, monkeypatch):
    pytest.importorskip("tkinter")
    monkeypatch.delenv("DISPLAY", raising=False)
    play = python("-m", "llk", "play")
    assert play.returncode == 2 and "DISPLAY" in play.stderr and "Traceback" not in play.stderr


@linux_only
@pytest.mark.parametrize(("interrupt", "status"), [(False, 141), (True, 130)])
def test_a_closed_pipe_and_ctrl_c_end_quietly(interrupt, status):
    with subprocess.Popen(
        [sys.executable, "-m", "llk", "deal", "1000x1000"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.read(10)
        if interrupt:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", status)


@linux_only
def test_progress_shows_on_a_terminal():
    import fcntl
    import struct
    import termios

    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    for command in ("stress 8x18", "survey 8x18 --deals 10"):
        subprocess.run([sys.executable, "-m", "llk", *command.split()], stderr=terminal, check=True)
        assert b"0%|" in os.read(screen, 1 << 16)
    os.close(screen), os.close(terminal)


@linux_only
@pytest.mark.parametrize(
    "content",
    [
        lambda: b"1 " * 30_000_000,
        lambda: b"1\n" * 30_000_000,
        lambda: (b"1" * 9000 + b"\n") * 9000,
        lambda: b"[" * 60_000_000,
        lambda: b"[" + b"[]," * 20_000_000,
        lambda: b"[[" + b"1,\n" * 20_000_000 + b"1]]",
        lambda: b'{"grid": [[' + b'"ab",\n' * 20_000_000 + b"1]]}",
        None,
    ],
)
def test_oversized_input_is_refused_within_a_memory_cap(tmp_path, python, monkeypatch, content):
    import resource

    path = tmp_path / "big.txt"
    path.write_bytes(content() if content else b"")
    if content is None:
        os.truncate(path, 1 << 31)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    cap = 600 << 20
    result = python(
        "-m",
        "llk",
        "solve",
        path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)),
    )
    path.unlink()
    assert result.returncode == 2 and "big.txt: " in result.stderr
