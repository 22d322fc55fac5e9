"""Whatever a file holds, it loads as something that works or is refused.

Each test also counts its outcomes, so that it fails if the damage never gets past the first check.
"""

import io
import json
import re
from collections import Counter
from functools import partial
from pathlib import Path

import pytest
from spelling import GRID, LETTERS, indexed, lines

import llk

from hostile import assert_works

SAMPLES = Path(__file__).parent / "samples"
BOARD_FILES = [
    *(path.read_bytes() for path in sorted(SAMPLES.glob("board-*"))),
    *(
        text.encode()
        for text in (
            "Level 3,,,\n,,,\n" + lines(",", ",\r\n"),
            "2031-01-02\n" + indexed("  0 1 2 3", " "),
            "3 4\n" + lines(" ") + "1\n1 1 3 4\n0 0\n",
            "| | | | |\n|-|-|-|-|\n" + lines(" | ", " |\n", start="| "),
            "int b[3][4] = {\n" + lines(", ", "}, // row\n", start="/* @ */ {") + "};",
            "b = [\n" + lines(", ", ",\n") + "]",
            "\n".join(map(str, LETTERS)),
            json.dumps({"name": "x", "rows": ["Ab.a", "a#bA"]}),
            json.dumps({"board": GRID, "moves": [[0, 1], [2, 3]]}),
            "see:\n-------\nAb.a\na#bA\n-------\n",
        )
    ),
]
PIECES = [*"0129-.e,; \t\n\"'[](){}#/*|:=A，\\", "", "\n\n", "--", "null", "\x1b[1m", "\0"]
VALUES = [
    -2, -1, 0, 1, 2, 3, 7, 2**31, 2**63, -(2**63) - 1, 10**400, 0.5, 1e300, float("nan"),
    None, True, False, "", ".", "#", "a", "down", "DU", [], [1], [[1, 1]], [0, 1], {}, {"a": 1},
]  # fmt: skip


def damaged(rng, data):
    for _ in range(rng.choice([1, 1, 2, 4])):
        place = rng.randrange(len(data) + 1)
        piece = rng.choice(PIECES).encode() if rng.random() < 0.9 else rng.randbytes(1)
        data = data[:place] + piece + data[place + rng.choice([0, 1, 1, 5]) :]
    return data


class Outcomes(Counter):
    """How often a file loaded, and how often each cause refused one."""

    def load(self, load, data):
        """Return None if the data is refused. The result is checked outside this excuse."""
        try:
            found = load(io.BytesIO(data))
        except llk.BoardError as error:
            self[re.sub(r"'.*'|\".*\"|\d+", "", str(error))[:50]] += 1
            return None
        self["loaded"] += 1
        return found

    def assert_varied(self, least_loaded, least_causes):
        assert self["loaded"] >= least_loaded * self.total() and len(self) > least_causes, self


def test_board_files(rng):
    outcomes = Outcomes()
    for data in BOARD_FILES:
        load = partial(llk.load, wall=-1 if b"-1" in data else None)
        assert load(io.BytesIO(data)).remaining
        for _ in range(60):
            if board := outcomes.load(load, damaged(rng, data)):
                assert_works(board)
    outcomes.assert_varied(least_loaded=0.15, least_causes=25)


def assert_game_works(game):
    while game.undo():
        pass
    while game.redo():
        assert_works(game.board)
    game.save(file := io.BytesIO())
    assert llk.Game.load(io.BytesIO(file.getvalue())).board == game.board


def assert_levels_work(levels):
    for board in levels:
        assert_works(board)
    llk.save_levels(levels, file := io.BytesIO())
    assert llk.load_levels(io.BytesIO(file.getvalue())) == levels


documents = pytest.mark.parametrize(
    ("name", "load", "assert_it_works"),
    [
        *((f"game-v{n}.json", llk.Game.load, assert_game_works) for n in (1, 2, 3)),
        *((f"levels-v{n}.json", llk.load_levels, assert_levels_work) for n in (1, 2)),
        ("board-v2.json", llk.load, assert_works),
    ],
)


@documents
def test_documents_with_a_wrong_digit(rng, name, load, assert_it_works):
    """Other damage would seldom get past the parser of JSON."""
    outcomes, data = Outcomes(), (SAMPLES / name).read_bytes()
    places = [digit.start() for digit in re.finditer(rb"\d", data)]
    for _ in range(60):
        place, digits = rng.choice(places), str(rng.randrange(12)).encode()
        if found := outcomes.load(load, data[:place] + digits + data[place + 1 :]):
            assert_it_works(found)
    outcomes.assert_varied(least_loaded=0.02, least_causes=0)


def with_a_wrong_field(rng, name):
    fields = inner = json.loads((SAMPLES / name).read_bytes())
    for _ in range(rng.randint(1, 5)):
        if isinstance(inner, dict | list) and inner:
            outer, key = (
                inner,
                rng.choice([*inner] if isinstance(inner, dict) else range(len(inner))),
            )
            inner = outer[key]
    outer[key] = rng.choice(VALUES)
    return json.dumps(fields).encode()


@documents
def test_documents_with_a_wrong_field(rng, name, load, assert_it_works):
    outcomes = Outcomes()
    for _ in range(250):
        if found := outcomes.load(load, with_a_wrong_field(rng, name)):
            assert_it_works(found)
    outcomes.assert_varied(least_loaded=0.01, least_causes=5)
