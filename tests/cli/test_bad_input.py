"""Every command refuses bad input in one line."""

import os
import sys

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and signals")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("solve missing.txt", "llk: missing.txt: "),
        ("solve board.txt", "line 2"),
        ("solve board.txt --svg board.txt", "overwrite"),
        ("solve board.txt --proof board.txt", "--proof would overwrite the board"),
        ("solve board.txt --svg out --proof ./out", "--proof would overwrite --svg"),
        ("solve board.txt --svg out.png", "the extension .png is for a PNG image"),
        ("solve board.txt --work-limit 1.5", "steps"),
        ("solve board.txt --group 1", "commas"),
        ("solve board.txt --encoding morse", "morse"),
        ("solve board.txt --middle third", "invalid choice"),
        ("survey 3x3 --log out", "pairs"),
        ("survey 4x4 --log .", "ordinary file"),
        ("solve board.txt --time-limit nan", "seconds"),
        ("solve board.txt --gravity sideways", "sideways"),
        ("survey 4x4 --gravity DUD --log out", "4x4"),
        ("survey 4x4 --log out.xlsx", "workbook"),
        ("survey 4x4 --workers 2 --scheduler x", "not allowed"),
        ("solve board.txt --workers 0", "from 1"),
        ("solve board.txt \x1b[2J", r"\x1b[2J"),
        ("solve board.txt --empty x --wall x", "both"),
        ("deal 3x3", "pairs"),
        ("deal 8", "ROWSxCOLS"),
        ("stress 99999x99999", "too large"),
        ("survey 4x4 --kinds 0", "kinds"),
        ("play --kinds 4", "--size"),
        ("play --level 14", "the campaign has 1 to 13"),
        ("", "COMMAND"),
    ],
)
def test_bad_input(run, command, why):
    status, out, err = run(command, "1 1\n2\n3 3\n")
    assert (status, out) == (2, "") and why in err
    assert os.listdir() == ["board.txt"]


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
