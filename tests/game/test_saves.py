"""Saved games and pickles."""

import base64
import io
import json
import pickle
import warnings
import zlib
from pathlib import Path

import numpy as np
import pytest
from playing import history, play

import llk
from llk._game.inside import move_all, state_of

from boards import any_rules, grid_of, scattered

SAMPLES = Path(__file__).parents[1] / "samples"
V1, V2 = SAMPLES / "game-v1.json", SAMPLES / "game-v2.json"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def reloaded(game, path):
    game.save(path)
    return llk.Game.load(path)


def any_board(rng):
    """With words or numbers, groups, and two labels for walls."""
    name = rng.choice([int, "牌 {}".format, lambda kind: kind * 10**20])
    grid = scattered(rng, rng.randint(2, 4), rng.randint(3, 5), fill=0.9, walls=0.1)
    spellings = {0: [None], -1: ["#", "rock"], 1: [name(1), name(100)]}
    grid = [[rng.choice(spellings.get(kind, [name(kind)])) for kind in row] for row in grid]
    groups = rng.choice([[spellings[1]], [[*spellings[1], name(2), "absent"]]])
    return llk.Board(grid, any_rules(rng), empty=None, wall=spellings[-1], groups=groups)


def was_shuffled(game):
    try:
        return game.shuffle() == [("shuffled", ())]
    except llk.BoardError:
        return False


def test_any_game_follows_a_list_of_positions_across_saves(rng, path):
    for _ in range(30):
        with warnings.catch_warnings(action="ignore"):
            game = llk.Game(board=any_board(rng), reshuffle=rng.random() < 0.8)
        positions, present = [game.board.copy()], 0
        for action in rng.choices(["move", "shuffle", "undo", "redo"], [5, 1, 3, 1], k=14):
            if action == "undo":
                present -= game.undo()
            elif action == "redo":
                present += game.redo()
            elif (move := game.board.find_move()) if action == "move" else False:
                play(game, move)
                positions[present + 1 :], present = [game.board.copy()], present + 1
            elif was_shuffled(game):
                positions[present + 1 :], present = [game.board.copy()], present + 1
            if rng.random() < 0.2:
                game = reloaded(game, path)
            assert game.board == positions[present]
            assert grid_of(game.board) == grid_of(positions[present])  # each wall's label too
        assert history(reloaded(game, path)) == (positions, present)


def test_a_loaded_game_goes_on_as_the_saved_one_would(path):
    game = llk.Game(3, seed=1, rules=llk.Rules(gravity="in", middle="first"))
    game.click((0, 0))
    loaded = reloaded(game, path)
    assert loaded.selected == (0, 0)
    assert game.shuffle() == loaded.shuffle() and game.board == loaded.board


def test_large_games_stay_small(path):
    game = llk.Game(seed=1, board=llk.deal(400, 400, 64, seed=1))
    game.save(path)
    start = path.stat().st_size
    for _ in range(10):
        game.shuffle()
    loaded = reloaded(game, path)
    assert start < 1.1 * 400 * 400 and path.stat().st_size < 1.1 * start
    moves = llk.playout(game.board)
    move_all(game, moves)
    loaded = reloaded(game, path)
    assert len(moves) > 70_000 and path.stat().st_size < start + 8 * len(moves)
    assert loaded.board == game.board and loaded.undo()


def test_a_shuffle_does_not_depend_on_the_release_that_made_it(path, monkeypatch):
    game = llk.Game(seed=1)
    with monkeypatch.context() as another_release:
        another_release.setattr(llk.Board, "shuffled", lambda *_: llk.deal(6, 8, 12, seed=99))
        game.shuffle()
        game.save(path)
    assert llk.Game.load(path).board == llk.deal(6, 8, 12, seed=99)


def test_version_1_saves_open_and_can_be_replaced(path):
    path.write_bytes(V1.read_bytes())
    for game in (llk.Game.load(path), reloaded(llk.Game.load(path), path)):
        assert (game.level, game.selected, state_of(game).clock.seconds) == (3, (1, 0), 12.5)
        assert grid_of(game.board) == [[0, 0, 7, 0, 1, 6], [2, 5, 9, 0, 7, 1], [0, 2, 9, 0, 5, 6]]
        assert game.redo() and game.board.remaining == 10
        assert sum(iter(game.undo, False)) == 5 and game.board.remaining == 18


def test_version_1_keeps_its_middle_and_its_autoplay(path):
    fields = json.loads(V1.read_text())
    fields["rules"]["middle"], fields["autoplayed"] = "first", True
    path.write_text(json.dumps(fields))
    game = llk.Game.load(path)
    assert game.board.rules.middle == "first" and state_of(game).clock.helped


def test_version_2_saves_open():
    game = llk.Game.load(V2)
    clock, levels = state_of(game).clock, llk.load_levels(SAMPLES / "levels-v1.json")
    assert (game.level, game.selected, clock.seconds, clock.helped) == (2, (1, 3), 12.5, True)
    assert grid_of(game.board) == [
        ["plum", "牛", "#", "owl"],
        ["cat", "owl", "rock", "cat"],
        [".", "牛", "iris", "."],
    ]
    positions, present = history(game)
    assert ([board.remaining for board in positions], present) == ([10, 8, 8, 6, 6], 2)
    assert positions[0] == levels[1] and not state_of(game).reshuffle
    while game.level == 2:
        play(game)
    assert game.board == levels[2]


def test_version_3_saves_open():
    game = llk.Game.load(SAMPLES / "game-v3.json")
    assert (game.level, game.board.rules.gravity) == (1, "DU")
    assert grid_of(game.board) == [[0, 2, 1, 2], [1, 0, 4, 4]]
    positions, present = history(game)
    assert ([board.remaining for board in positions], present) == ([8, 6, 6], 1)


@pytest.mark.parametrize("gravity", ["in", "up+left", "DU./LRR"])
def test_every_game_is_saved_in_the_newest_version(path, gravity):
    board = llk.deal(4, 6, 5, seed=1, rules=llk.Rules(gravity=gravity))
    for game in (llk.Game(board=board), llk.Game(levels=[llk.deal(4, 4, 2), board])):
        play(game), game.shuffle(), play(game), game.undo()
        assert history(reloaded(game, path)) == history(game)
        assert json.loads(path.read_bytes())["version"] == 3


def test_a_saved_campaign_must_fit_its_later_levels(path):
    llk.Game(12, rules=llk.Rules(gravity="DU")).save(path)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"level": 10}))
    with pytest.raises(llk.BoardError, match="level 11 of the campaign"):
        llk.Game.load(path)


@pytest.mark.parametrize("new_file", [io.BytesIO, io.StringIO])
def test_open_files(new_file):
    game = llk.Game.load(V2)
    game.save(file := new_file())
    assert not file.closed and history(llk.Game.load(new_file(file.getvalue()))) == history(game)


def test_our_own_last_save_is_checked_again_once_it_has_changed(path):
    game = llk.Game(levels=[llk.Board([[1, 1]])] * 2)
    game.save(path)
    game.save(path)
    path.write_bytes(damaged := path.read_bytes().replace(b'"level":1', b'"level":9'))
    with pytest.raises(llk.BoardError, match="not be overwritten"):
        game.save(path)
    assert path.read_bytes() == damaged


def test_a_damaged_save_is_kept_if_its_path_is_bytes(path):
    path.write_bytes(damaged := V2.read_bytes()[:99])
    with pytest.raises(llk.BoardError, match="not be overwritten"):
        llk.Game().save(bytes(path))
    assert path.read_bytes() == damaged


def test_a_save_replaces_no_other_kind_of_file(path):
    llk.save_levels([llk.Board([[1, 1]])], path)
    for other, why in ((path, "a level pack"), (path.with_suffix(".png"), "extension .png")):
        with pytest.raises(llk.BoardError, match=why):
            llk.Game().save(other)
    assert len(llk.load_levels(path)) == 1 and not path.with_suffix(".png").exists()


def packed(*numbers, dtype="u1"):
    return base64.b64encode(zlib.compress(np.array(numbers, dtype).tobytes())).decode()


def moves(*numbers):
    return [{"moves": packed(*numbers, dtype="<u2")}]


START = json.loads(V2.read_text("utf-8"))["start"]
SHUFFLE = {"shuffle": 1, "forced": False}


@pytest.mark.parametrize(
    ("sample", "change", "why"),
    [
        (V1, {"level": 14}, "level is 14"),
        (V1, {"seconds": float("nan")}, "seconds"),
        (V1, {"position": 0}, "does not lead"),
        (V1, {"selected": [0, 0]}, "no tile"),
        (V1, {"history": [[[0, 0], [0, 1]]], "position": 0}, "unequal"),
        (V1, {"history": [{"shuffle": [[3] * 6] * 3}], "position": 1}, "changes the tiles"),
        (V1, {"rules": {}}, "max_turns"),
        (V2, {"version": 4}, "newer llk"),
        (V2, {"format": "other"}, "not a file that llk saved"),
        (V2, {"level": 4}, "level is 4"),
        (V2, {"level": None}, "level is None"),
        (V2, {"checksum": 0}, "does not lead"),
        (V2, {"done": moves(0, 0, 0, 1)}, "unequal"),
        (V2, {"undone": moves(0, 0, 0, 99)}, "off the"),
        (V2, {"undone": moves()}, "is empty"),
        (V2, {"undone": moves(*[0] * 10**5)}, "wrong length"),
        (V2, {"undone": [{"moves": "bm8="}]}, "cannot be unpacked"),
        (V2, {"undone": [SHUFFLE | {"corrections": packed(*[1] * 8)}]}, "changes the tiles"),
        (V2, {"undone": [SHUFFLE | {"corrections": packed(*[99] * 8)}]}, "changes the tiles"),
        (V2, {"start": START | {"shape": [9999, 9999]}}, "too large"),
        (V2, {"start": START | {"shape": [999, 999]}}, "wrong length"),
        (V2, {"start": START | {"labels": ["cat"]}}, "cells has no label"),
        (V2, {"start": START | {"labels": ["cat"] * 6}}, "not all different"),
        (V2, {"levels": [START | {"wall_choices": packed(*[2] * 12)}]}, "walls has no label"),
        (V2, None, "damaged"),
    ],
)
def test_a_bad_save_is_refused_and_never_overwritten(path, sample, change, why):
    text = json.dumps(json.loads(sample.read_text("utf-8")) | (change or {}))
    path.write_text(text := text if change else text[:99])
    with pytest.raises(llk.BoardError, match=why):
        llk.Game.load(path)
    with pytest.raises(llk.BoardError, match="not be overwritten"):
        llk.Game().save(path)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("shape", "change"),
    [
        ((2048, 2048), lambda start: {"done": [SHUFFLE | {"corrections": packed(0, 0)}] * 100}),
        ((1, 16384), lambda start: {"undone": [SHUFFLE | {"corrections": packed(0, 0)}] * 1000}),
        ((2048, 2048), lambda start: {"level": 1, "levels": [start] * 100}),
        ((8, 8), lambda start: {"done": moves(*[0] * 400_000) * 50}),
    ],
)
def test_a_small_file_that_stands_for_a_vast_game_is_refused_at_once(
    path, monkeypatch, shape, change
):
    cells = base64.b64encode(zlib.compress(b"\1\1".ljust(shape[0] * shape[1], b"\0"))).decode()
    start = START | {"shape": shape, "cells": cells}
    path.write_text(json.dumps(json.loads(V2.read_bytes()) | {"start": start} | change(start)))
    monkeypatch.delattr("llk._game.packing.LabelCodes.unpack_board")  # no board may be made
    with pytest.raises(llk.BoardError, match=r"game.json: its boards.* more than the limit"):
        llk.Game.load(path)


def test_a_game_past_the_limit_is_not_saved_but_can_be_copied(path, monkeypatch):
    monkeypatch.setattr("llk._game.unpacked_size.FREE_CELLS", 0)
    game = llk.Game(seed=1, board=llk.deal(100, 100, 64, seed=1))
    for _ in range(40):  # its random tiles alone make room for these
        game.shuffle()
    saved = reloaded(game, path)
    for _ in range(20):
        game.shuffle()
    with pytest.raises(llk.BoardError, match=r"nothing was saved.*limit"):
        game.save(path)
    assert llk.Game.load(path).board == saved.board
    assert pickle.loads(pickle.dumps(game)).board == game.board


def test_dying_during_a_save_leaves_the_last_one(tmp_path, python):
    path = tmp_path / "game.json"
    llk.Game(4).save(path)
    program = "import llk, os, sys; os.fsync = lambda _: os._exit(9); llk.Game(5).save(sys.argv[1])"
    assert python("-c", program, path).returncode == 9
    assert llk.Game.load(path).level == 4


def test_a_move_that_goes_round_the_game_is_never_saved(path):
    game = llk.Game(board=llk.Board([[1, 1, 2, 2, 3, 3]]))
    game.click((0, 0))
    game.save(path)
    good, board = path.read_bytes(), game.board
    board.push((0, 0), (0, 1))
    for call in (lambda: game.save(path), lambda: pickle.dumps(game), game.undo, game.shuffle):
        with pytest.raises(llk.BoardError, match="its own push or pop"):
            call()
    board.pop()
    game.shuffle(), game.shuffle()
    board.push((0, 0), (0, 1))  # which is no longer the game's present board
    with pytest.raises(llk.BoardError, match="nothing was saved"):
        game.save(path)
    assert path.read_bytes() == good
