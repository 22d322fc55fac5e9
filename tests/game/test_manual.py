"""What docs/saves.md and docs/game.md show is so."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import llk
from llk._game.best_times import TIMES

from boards import grid_of

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def examples(tmp_path):
    texts = re.findall(r"^```json\n(.*?)^```", (DOCS / "saves.md").read_text("utf-8"), re.M | re.S)
    paths = [tmp_path / f"{number}.json" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    return paths


def test_the_json_examples(examples):
    pack, save, version_1, times = examples
    assert [board.groups for board in llk.load_levels(pack)] == [(), (("plum", "iris"),)]
    shown = json.loads(save.read_text())
    llk.Game.load(save).save(save)
    assert json.loads(save.read_text()) == shown
    assert grid_of(llk.Game.load(version_1).board) == [[1, 0, 0, 1]]
    assert TIMES.read(times) == {1: 83.5}


def test_the_table_of_levels():
    text = (DOCS / "game.md").read_text("utf-8")
    boards = [llk.Game(level).board for level in range(1, 14)]
    assert f"| Size | {' | '.join('{}x{}'.format(*board.shape) for board in boards)} |" in text
    assert f"| Kinds | {' | '.join(str(len(np.unique(board))) for board in boards)} |" in text
