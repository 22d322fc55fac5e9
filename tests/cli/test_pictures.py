"""A screenshot as a command's file."""

import io
import json
import sys
from pathlib import Path

import pytest

import llk

PICTURE = Path(__file__).parents[2] / "examples/game.png"


@pytest.fixture
def run_on_picture(run, monkeypatch):
    def run_on_picture(command):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PICTURE.read_bytes())))
        return run(command)

    return run_on_picture


def test_the_rules_that_are_assumed_are_named(run_on_picture):
    _, assumed, said = run_on_picture("solve - --json")
    flags = said.partition("the standard ones are assumed: ")[2]
    assert "--gravity" in flags and "rules" not in json.loads(assumed)
    assert run_on_picture(f"solve - --json {flags}")[1:] == (assumed, "")
    assert 2 * len(json.loads(assumed)["moves"]) == llk.read_screenshot(PICTURE).board.remaining


def test_a_picture_has_no_levels(run_on_picture):
    status, _, said = run_on_picture("solve - --level 2")
    assert status == 2 and "--level goes with a level pack" in said
