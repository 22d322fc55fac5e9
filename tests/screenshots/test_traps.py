"""Pictures that invite a confident mistake."""

import itertools
import random

import numpy as np
import pytest
from PIL import Image, ImageDraw
from screenshots import scenes
from screenshots.scenes import DOUBTFUL, NEEDLESS_DOUBT, RIGHT, SCENES, cells, without_pairs

import llk
from llk._screenshots.players import _chance_of_even_counts

from synthetic import Look, cropped, deal, pattern

LOOK = Look(faces="strokes", pitch=(36, 42))
FULL = deal(random.Random(1), 5, 8, 10)
HELP = {"box": LOOK.box(FULL.shape), "shape": FULL.shape}


@pytest.mark.parametrize(
    ("name", "way", "verdict"),
    [
        ("rescaled", "unaided", RIGHT),
        ("icons", "boxed", RIGHT),
        ("flowers", "unaided", NEEDLESS_DOUBT),
        ("flowers in groups", "boxed", RIGHT),
        ("unnamed walls", "unaided", DOUBTFUL),
        ("two boards", "unaided", RIGHT),
        ("later", "boxed", RIGHT),
        ("hidden", "boxed", DOUBTFUL),
    ],
)
def test_a_scene_of_the_benchmark(name, way, verdict):
    assert SCENES[name](random.Random(f"{name} 4")).verdict(way) == verdict


def test_a_game_beside_an_editor():
    assert scenes.beside_an_editor(random.Random("beside an editor 4")).verdict("unaided") == RIGHT


def test_groups_take_in_every_copy_join_each_other_and_carry_over():
    grid = FULL.copy()
    grid[grid == 1] = range(40, 44)
    flowers, image = cells(grid >= 40), LOOK.screen(grid)
    seen = llk.read_screenshot(image, **HELP)
    assert (pattern(seen.board.to_array()), seen.doubtful) == (pattern(grid), flowers)
    labels = seen.board.to_array()

    seen = llk.read_screenshot(image, like=seen, groups=[flowers[:2]])
    assert seen.doubtful == flowers[2:]
    seen = llk.read_screenshot(image, like=seen, groups=[flowers[1:], [cells(grid == 2)[0]]])
    assert seen.board.groups == (tuple(labels[grid >= 40]),)

    grid[flowers[0]] = grid[flowers[3]] = 0
    later = llk.read_screenshot(LOOK.screen(grid[::-1]), like=seen)
    assert np.array_equal(later.board.to_array(), (labels * (grid > 0))[::-1])
    assert (later.board.groups, later.doubtful) == (seen.board.groups, [])


@pytest.mark.parametrize("walls", [np.s_[1::2, 2:6:3], np.s_[2, 1:7]], ids=["mirrored", "a row"])
def test_walls_stay_in_doubt_until_they_are_named(walls):
    look, grid = Look(framed_walls=True), np.ones((5, 8), int)
    grid[walls] = -1
    grid[grid > 0] = deal(random.Random(1), 1, (grid > 0).sum(), 9)[0]
    seen = llk.read_screenshot(look.screen(grid), box=look.box(grid.shape), shape=grid.shape)
    assert seen.doubtful == cells(grid < 0)
    grid[grid > 2] = 0
    seen = llk.read_screenshot(look.screen(grid), like=seen)
    assert seen.doubtful == cells(grid < 0)
    seen = llk.read_screenshot(look.screen(grid), like=seen, walls=seen.doubtful[:1])
    assert (pattern(seen.board.to_array()), seen.doubtful) == (pattern(grid), [])


def test_one_board_with_a_wide_gap_is_not_two():
    grid = np.insert(deal(random.Random(1), 5, 8, 10), [4] * 4, 0, axis=1)
    assert pattern(llk.read_screenshot(LOOK.screen(grid)).board.to_array()) == pattern(grid)


def test_the_chance_of_even_counts():
    tiles = [0, 0, 1, 1, 1, 1, 2, 2, 2, 2]
    hands = list(itertools.combinations(tiles, 4))
    even = sum(all(hand.count(tile) % 2 == 0 for tile in hand) for hand in hands)
    assert _chance_of_even_counts(np.bincount(tiles), 4) == pytest.approx(even / len(hands))


@pytest.mark.parametrize("background", ["plain", "photo"])
def test_a_hidden_board_is_in_doubt_and_a_won_one_is_not(background):
    look = Look(background=background)
    first = llk.read_screenshot(look.screen(FULL), **HELP | {"box": look.box(FULL.shape)})
    late = without_pairs(random.Random(1), FULL, 6)
    last = llk.read_screenshot(look.screen(late), like=first)
    won = llk.read_screenshot(look.screen(0 * FULL), like=last)
    assert (last.doubtful, won.board.remaining, won.doubtful) == ([], 0, [])

    floor = look.screen(0 * FULL).getpixel(first.box[:2])
    for grid, earlier in ((FULL, first), (late, last)):
        panel = look.screen(grid)
        ImageDraw.Draw(panel).rectangle(first.box, "white")
        for cover in (panel, Image.new("RGB", panel.size, floor)):
            hidden = llk.read_screenshot(cover, like=earlier)
            assert set(hidden.doubtful) >= set(cells(grid))
            # A cover is not learnt as floor, however long it stays.
            assert set(llk.read_screenshot(cover, like=hidden).doubtful) >= set(cells(grid))


def test_the_cells_under_a_dialog_are_in_doubt():
    first, image = llk.read_screenshot(LOOK.screen(FULL), **HELP), LOOK.screen(FULL)
    ImageDraw.Draw(image).rectangle([LOOK.at(1, 2), LOOK.at(4, 6)], "navy")
    under = set(itertools.product(range(1, 4), range(2, 6)))
    for _ in range(2):
        first = llk.read_screenshot(image, like=first)
        assert set(first.doubtful) >= under


def test_a_group_makes_tiles_of_lone_icons_that_have_no_frame():
    look, grid = Look(frame="none"), FULL.copy()
    grid[grid == 1] = range(40, 44)
    image, flowers = look.screen(grid), cells(grid >= 40)
    given = {"box": look.box(grid.shape), "shape": grid.shape}
    assert llk.read_screenshot(image, **given).doubtful == flowers
    seen = llk.read_screenshot(image, groups=[flowers], **given)
    assert (pattern(seen.board.to_array()), seen.doubtful) == (pattern(grid), [])


def test_two_boards_that_are_half_played():
    left, right = (without_pairs(random.Random(seed), FULL, 18) for seed in (1, 2))
    seen = llk.read_screenshot(LOOK.screen(np.hstack([left, np.zeros((5, 4), int), right])))
    assert pattern(seen.board.to_array()) == pattern(cropped(left))


def test_a_pair_alone_in_the_top_row_is_no_ornament():
    grid = np.pad(FULL, ((1, 0), (0, 0)))
    grid[0, [2, 5]] = 20
    assert pattern(llk.read_screenshot(Look().screen(grid)).board.to_array()) == pattern(grid)
