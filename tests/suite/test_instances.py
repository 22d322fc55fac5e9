"""The suite's boards never change, and llk agrees with their answers."""

import hashlib
import json

import pytest

import llk
from llk._formats.json_boards import board_from_json

import oracle
from scoring.instances import ANSWERS, BOARDS, SET_NAMES, Instance, read_set
from settle import settle_by_oracle

# The first 16 digits of each file's SHA-256. Add a set, but never change one.
DIGESTS = {
    "10x20": "25fe9b8128ec3e03",
    "8x18": "cc6000bd473cee56",
    "8x18-down": "2122136a3e5d6905",
    "9x16": "444aea828f7456e1",
    "9x16-down": "f752ac718111c44a",
    "9x16-in": "bbe5d84edbdf41d4",
    "9x16-in-horizontal": "43885aaa38e073fd",
    "9x16-in-vertical": "a96ba58a6a7e22f9",
    "9x16-left": "b5fcdc94fb22e99e",
    "9x16-out": "5bf14f629a58729c",
    "9x16-out-horizontal": "8ab2d107905f7c47",
    "9x16-out-vertical": "45d6e929dd608df4",
    "9x16-right": "c52984d76448677e",
    "9x16-shear-horizontal": "593492503c86545c",
    "9x16-shear-vertical": "7b069ea20e15d968",
    "9x16-up": "d0841de05b2e4aca",
    "mid-sized": "2615cbcc6af34589",
    "small": "e04557f2a356555e",
}
DEALT_SETS = [name for name in SET_NAMES if name not in ("small", "mid-sized")]
QUICK_STEPS = 100_000


def test_released_boards_never_change():
    files = {name: (BOARDS / f"{name}.jsonl").read_bytes() for name in SET_NAMES}
    assert {name: hashlib.sha256(data).hexdigest()[:16] for name, data in files.items()} == DIGESTS


def test_the_suite_stays_small():
    paths = [*BOARDS.glob("*.jsonl"), *ANSWERS.iterdir()]
    assert sum(path.stat().st_size for path in paths) < 2_000_000


@pytest.mark.parametrize("name", DEALT_SETS)
def test_a_set_of_deals_is_what_its_name_and_seeds_say(name):
    size, _, gravity = name.partition("-")
    rows, cols = map(int, size.split("x"))
    instances = read_set(name)
    assert len(instances) >= 100
    for seed, instance in enumerate(instances, instances[0].answer["seed"]):
        assert (instance.answer["seed"], instance.rules.gravity) == (seed, gravity or "none")
        dealt = llk.deal(rows, cols, rows * cols // 4, seed=seed, solvable=False)
        assert dealt.to_array().tolist() == instance.grid


@pytest.mark.parametrize("name", SET_NAMES)
def test_every_win_replays_and_no_quick_verdict_differs(name):
    for instance in read_set(name):
        board, known = board_from_json(instance.line), instance.answer["status"]
        if known == "solved":
            assert llk.replay(board, instance.stored_win()).remaining == 0
        found = llk.solve(board, time_limit=None, work_limit=QUICK_STEPS).status
        assert found in (known, "unknown"), instance.place


def perft(board, depth):
    if depth == 0:
        return 1
    positions = 0
    for a, b in board.moves().tolist():
        board.push(a, b)
        positions += perft(board, depth - 1)
        board.pop()
    return positions


def test_llk_passes_the_small_set():
    for instance in read_set("small"):
        board, legal = board_from_json(instance.line), instance.answer["legal"]
        assert sorted(map(sorted, board.moves().tolist())) == [entry["move"] for entry in legal]
        for entry in legal:
            routes = board.route(*entry["move"]), [tuple(cell) for cell in entry["route"]]
            ours, stored = (oracle.walk(instance.grid, route, board.rules) for route in routes)
            assert ours == stored
            assert [entry["route"][0], entry["route"][-1]] == entry["move"]
            assert llk.replay(board, [entry["move"]]).to_array().tolist() == entry["after"]
        assert [perft(board, depth) for depth in (1, 2, 3)] == instance.answer["perft"]


def test_the_small_set_covers_every_rule():
    boards = [json.loads(instance.line) for instance in read_set("small")]
    used = {field: {board["rules"][field] for board in boards} for field in vars(llk.Rules())}
    assert used["max_turns"] >= {0, 1, 2, 3, None}
    assert used["outside"] == {True, False} and used["middle"] == {"first", "second"}
    assert used["gravity"] > {*llk.GRAVITIES, "DU", "up+left"}
    assert any("groups" in board for board in boards)
    assert any(-1 in row for board in boards for row in board["grid"])


def test_the_manuals_answer_is_what_settling_gives():
    rules = vars(llk.Rules(outside=False))
    instance = Instance("example", json.dumps({"rules": rules, "grid": [[1, 2, 2, 1]]}), {})
    page = (BOARDS.parents[1] / "docs/suite.md").read_text("utf-8")
    shown = json.loads(page.partition("```json")[2].partition("```")[0])
    assert json.loads(json.dumps(settle_by_oracle(instance, seconds=None))) == shown
