"""Level packs."""

import io
import json
from pathlib import Path

import pytest

import llk

from boards import grid_of

SAMPLE = Path(__file__).parents[1] / "samples" / "levels-v1.json"
WORDS = [["plum", "cat", "#", "牛"], ["牛", "owl", "rock", "iris"], ["cat", "a b", "a b", "owl"]]
LEVELS = [
    llk.Board([[0, 9, 0], [5, 8, 5]], llk.Rules(None, False), empty=9, wall=8),
    llk.Board(
        WORDS, llk.Rules(3, True, "in", "first"), wall=["#", "rock"], groups=[("plum", "iris")]
    ),
    llk.Board([[1, 2, 2, 1]]),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "pack.json"


def test_version_1_packs_open():
    levels = llk.load_levels(SAMPLE)
    assert levels == LEVELS and [*map(grid_of, levels)] == [*map(grid_of, LEVELS)]


def test_a_pack_keeps_labels_rules_and_groups(path):
    levels = [*LEVELS, llk.Board([["\ud800", "\n", None, 1, "1", 2**70]], empty=None)]
    llk.save_levels(LEVELS[:1], path)
    llk.save_levels(iter(levels), path)
    assert llk.load_levels(path) == levels and "牛" in path.read_text("utf-8")


MAPS = [
    llk.Board([[1, 2, 1, 2], [3, 3, 4, 4]], llk.Rules(gravity=gravity))
    for gravity in ("DU", "up+left", "RR.L/LLLL")
]


def test_version_2_packs_open():
    assert llk.load_levels(SAMPLE.with_name("levels-v2.json")) == MAPS


@pytest.mark.parametrize("levels", [LEVELS, MAPS])
def test_every_pack_is_saved_in_the_newest_version(path, levels):
    llk.save_levels(levels, path)
    assert json.loads(path.read_bytes())["version"] == 2 and llk.load_levels(path) == levels


@pytest.mark.parametrize("new_file", [io.BytesIO, io.StringIO])
def test_open_files(new_file):
    llk.save_levels(LEVELS, file := new_file())
    assert not file.closed and llk.load_levels(new_file(file.getvalue())) == LEVELS


def test_a_pack_is_written_a_row_to_a_line(path):
    llk.save_levels(MAPS[:2], path)
    assert path.read_text().count('"grid":\n[[1, 2, 1, 2],\n [3, 3, 4, 4]]}') == 2


def test_a_stored_none_is_the_empty_label(path):
    level = {"grid": [[0, 0]], "empty": None}
    path.write_text(json.dumps({"format": "llk-levels", "version": 1, "levels": [level]}))
    assert llk.load_levels(path)[0].remaining == 2


def test_a_pack_written_by_hand(path):
    fields = {"levels": [{"grid": [["a", "#", ".", "a"]], "rules": {"gravity": "up"}}]}
    text = json.dumps(fields | {"version": 1, "format": "llk-levels"}, indent=40)
    path.write_text(text, "utf-8-sig", newline="\r\n")
    assert llk.load_levels(path) == [llk.Board([["a", "#", ".", "a"]], llk.Rules(gravity="up"))]


def test_a_board_that_spells_the_formats_name_is_no_pack(path):
    llk.save(llk.Board([["format", "llk-levels"]]), path)
    with pytest.raises(llk.BoardError, match="not a level pack"):
        llk.load_levels(path)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"version": 3}, "newer llk .format version 3"),
        ({"format": "llk-game"}, "a saved game, and not a level pack"),
        ({"levels": []}, "at least one"),
        ({"levels": {}}, "levels is {}"),
        ({"levels": [{"grid": [[1, 1]]}, {}]}, "level 2: it has no grid"),
        ({"levels": [{"grid": [[1, 1], [1]]}]}, "level 1: row 1 has 1 cells"),
        ({"levels": [{"grid": [[1, 1]], "group": []}]}, "level 1: .*'group'"),
        ({"levels": [{"grid": [[1, 1]], "rules": {"turns": 1}}]}, "level 1: .*'turns'"),
        ({"levels": [{"grid": [[1, 1]], "groups": [[1, 2], [1, 3]]}]}, "level 1: .*two groups"),
    ],
)
def test_a_bad_pack_is_refused_and_never_overwritten(path, change, why):
    path.write_text(text := json.dumps(json.loads(SAMPLE.read_text("utf-8")) | change))
    with pytest.raises(llk.BoardError, match=f"pack.json: .*{why}"):
        llk.load_levels(path)
    with pytest.raises(llk.BoardError, match="not be overwritten"):
        llk.save_levels(LEVELS, path)
    assert path.read_text() == text


def test_nothing_is_written_unless_every_level_is_a_board(path):
    with pytest.raises(TypeError):
        llk.save_levels([LEVELS[0], None], path)
    assert not path.exists()
