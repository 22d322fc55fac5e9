"""`llk stress`."""

import json


def test_stress_reshuffles_until_every_game_is_cleared(run):
    status, out, err = run("stress 8x18 --seed 1 --games 20 --no-outside --gravity left --json")
    report = json.loads(out)
    assert (status, err, report["cleared"], report["moves"]) == (0, "", 20, 20 * 72)
    assert report["reshuffles"] > 0 and report["moves_per_second"] > 0
    assert "1 of 1" in run("stress 64x64")[1]
