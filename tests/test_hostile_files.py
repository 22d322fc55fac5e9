"""Whatever a file holds, it loads as something that works or is refused."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import llk

from hostile import assert_works, json_values, loaded

SAMPLES = Path(__file__).parent / "samples"


def mutated(data, edits):
    for position, length, insert in edits:
        position %= len(data) + 1
        data = data[:position] + insert + data[position + length :]
    return data


pieces = st.binary(max_size=2) | st.text("0129-.e,; \t\n\"'[]{}#A，\\", max_size=4).map(str.encode)
edits = st.lists(
    st.tuples(st.integers(0, 10**4), st.integers(0, 6), pieces), min_size=1, max_size=5
)


@settings(max_examples=1200)
@given(st.sampled_from(sorted(SAMPLES.glob("board-*"))), edits)
def test_board_files(tmp_path, sample, edits):
    path = tmp_path / sample.name
    path.write_bytes(mutated(sample.read_bytes(), edits))
    if board := loaded(llk.load, path):
        assert_works(board)


def assert_game_works(path):
    if game := loaded(llk.Game.load, path):
        while game.undo():
            pass
        while game.redo():
            assert_works(game.board)
        path.unlink()
        game.save(path)
        assert llk.Game.load(path).board == game.board


def assert_levels_work(path):
    if levels := loaded(llk.load_levels, path):
        for board in levels:
            assert_works(board)
        llk.save_levels(levels, path)
        assert llk.load_levels(path) == levels


documents = pytest.mark.parametrize(
    ("name", "assert_it_works"),
    [
        ("game-v1.json", assert_game_works),
        ("game-v2.json", assert_game_works),
        ("levels-v1.json", assert_levels_work),
    ],
)


@documents
@settings(max_examples=150)
@given(edits)
def test_damaged_documents(tmp_path, name, assert_it_works, edits):
    (tmp_path / name).write_bytes(mutated((SAMPLES / name).read_bytes(), edits))
    assert_it_works(tmp_path / name)


def with_a_wrong_field(name, steps, value):
    fields = inner = json.loads((SAMPLES / name).read_bytes())
    for step in steps:
        if isinstance(inner, dict | list) and inner:
            keys = list(inner) if isinstance(inner, dict) else range(len(inner))
            outer, key = inner, keys[step % len(inner)]
            inner = outer[key]
    outer[key] = value
    return fields


ways_in = st.lists(st.integers(0, 99), min_size=1, max_size=5)


@documents
@settings(max_examples=200)
@given(ways_in, json_values)
def test_documents_with_a_wrong_field(tmp_path, name, assert_it_works, steps, value):
    (tmp_path / name).write_text(json.dumps(with_a_wrong_field(name, steps, value)))
    assert_it_works(tmp_path / name)
