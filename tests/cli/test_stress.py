"""`llk stress`."""

import json

import pytest


def test_stress_reshuffles_until_every_game_is_cleared(run):
    status, out, err = run("stress 8x18 --seed 1 --games 20 --no-outside --gravity left --json")
    report = json.loads(out)
    assert (status, err, report["cleared"], report["moves"]) == (0, "", 20, 20 * 72)
    assert report["reshuffles"] > 0 and report["moves_per_second"] > 0
    assert "1 of 1" in run("stress 64x64")[1]


@pytest.mark.parametrize("share", ["0.1", "10%"])
def test_stress_among_walls(run, share):
    status, out, _ = run(f"stress 101x101 --walls {share} --seed 1 --games 2 --json")
    report = json.loads(out)
    assert 0.88 < (2 * report["moves"] + report["tiles_left"]) / (2 * 101 * 101) < 0.92
    assert (status == 0) == (report["cleared"] == 2) == (report["tiles_left"] == 0)


def test_stress_on_a_mask(run):
    _, out, _ = run("stress --mask board.txt --kinds 3 --games 5 --json", ".xx.\nx##x\nxxxx\n")
    report = json.loads(out)
    assert (report["rows"], report["cols"]) == (3, 4)
    assert 2 * report["moves"] + report["tiles_left"] == 5 * 8


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("--mask board.txt", "(1, 1) is walled in"),
        ("--mask board.txt --walls 0.1", "not both"),
        ("--walls 0.1", "give a size"),
        ("8x8 --walls 5", "below 1"),
        ("8x8 --walls nan", "below 1"),
        ("99999x99999 --walls 0.1", "too large"),
    ],
)
def test_bad_shapes(run, arguments, why):
    status, out, error = run(f"stress {arguments}", "x#xx\n#x#x\nx#xx\n")
    assert (status, out) == (2, "") and why in error
