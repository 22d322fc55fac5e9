"""Pictures that invite a confident mistake."""

import itertools
import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from screenshots import scenes
from screenshots.scenes import (
    DOUBTFUL,
    NEEDLESS_DOUBT,
    RIGHT,
    SCENES,
    SILENTLY_WRONG,
    cells,
    without_pairs,
)

import llk

from synthetic import Look, cropped, deal, pattern

LOOK = Look(faces="strokes", pitch=(36, 42))
FULL = deal(random.Random(1), 5, 8, 10)
HELP = {"box": LOOK.box(FULL.shape), "shape": FULL.shape}
WALLS = {  # their shade, and their places
    "mirrored": (1, np.s_[1::2, 2:6:3]),
    "in a row": (1, np.s_[2, [0, 1, 3, 4, 5, 7]]),
    "in a block": (1, np.s_[:2, 1:4]),
    "darker": (0.6, np.s_[[0, 1, 3, 4], [2, 6, 0, 3]]),
    "too many": (1, np.s_[[0, 0, 1, 2, 2, 3, 4, 4], [2, 5, 7, 0, 4, 6, 1, 3]]),
}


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


@pytest.mark.parametrize(
    ("name", "seed", "way", "misread"),
    [
        pytest.param("plain", 7001, "unaided", (8, 15), id="B and 8"),
        pytest.param("wallpaper", 7003, "boxed", (3,), id="a kind that noise splits"),
        pytest.param("starred pair", 7021, "boxed", (1,), id="a star on a busy face"),
        pytest.param("lone pair", 7030, "unaided", (99,), id="a pair that only its frame shows"),
    ],
)
def test_the_doubt_falls_on_the_kind_that_is_hard_to_read(name, seed, way, misread):
    scene = SCENES[name](random.Random(f"{name} {seed}"))
    [seen] = scene.readings(way)
    assert set(seen.doubtful) & set(cells(np.isin(scene.grid, misread)))


@pytest.mark.parametrize(("name", "seed"), [("plain", 7016), ("wallpaper", 7002)])
def test_buttons_and_wallpaper_beside_framed_tiles_are_not_surely_tiles(name, seed):
    scene = SCENES[name](random.Random(f"{name} {seed}"))
    seen, (left, top, right, bottom) = llk.read_screenshot(scene.image), scene.box
    for cell in set(cells(seen.board.to_array())) - set(seen.doubtful):
        x, y = seen.clicks([(cell, cell)])[0, 0]
        assert left < x < right and top < y < bottom


def test_a_wallpaper_does_not_hide_the_icons_that_a_wrong_grid_leaves_over():
    assert scenes.wallpaper(random.Random("wallpaper 7015")).verdict("unaided") != SILENTLY_WRONG


def test_the_search_goes_on_past_a_grid_that_is_mostly_wallpaper():
    assert scenes.wallpaper(random.Random("wallpaper 7011")).verdict("unaided") == RIGHT


@pytest.mark.parametrize("seed", [4, 103, 109])
def test_text_beside_a_game_neither_joins_its_grid_nor_shifts_it(seed):
    scene = scenes.beside_an_editor(random.Random(f"beside an editor {seed}"))
    assert scene.verdict("unaided") == RIGHT


def test_text_cannot_stretch_a_grid_inside_out():
    assert scenes.no_board(random.Random("no board 306")).verdict("unaided") == RIGHT


def test_a_shaded_floor_does_not_shrink_the_grid_of_icons_that_differ_only_in_colour():
    look = Look(frame="none", pitch=(36, 36))
    light, *colours = look.screen(FULL).convert("YCbCr").split()
    shade = Image.linear_gradient("L").resize(light.size).point(lambda level: 60 + level // 2)
    colours = [colour.point(lambda level: 77 + level * 0.4) for colour in colours]
    image = Image.merge("YCbCr", [shade, *colours]).convert("RGB")
    assert scenes.Scene(image, FULL, look.box(FULL.shape)).verdict("boxed") == RIGHT


def test_b_and_8_on_a_photo_are_told_apart_or_stay_in_doubt():
    scene = scenes.lit_pair(random.Random("lit pair 203"))
    assert scene.verdict("boxed") == RIGHT
    seen = None
    for _ in range(2):
        seen = llk.read_screenshot(scene.image, like=seen)
        # They are so alike that the rounding of matrix products, which threads change, decides.
        are_apart = pattern(seen.board.to_array()) == pattern(scene.grid)
        assert are_apart or seen.doubtful == cells(np.isin(scene.grid, (8, 15)))


def test_faint_walls_with_no_frame_are_in_doubt():
    walls, bare = FULL == 1, Look(frame="none", pitch=(36, 36))
    picture = np.subtract(bare.screen(30 * walls), bare.screen(0 * FULL), dtype=float)
    image = np.add(Look(pitch=bare.pitch).screen(FULL * ~walls), 0.18 * picture).clip(0, 255)
    seen = llk.read_screenshot(image.astype(np.uint8), box=bare.box(FULL.shape), shape=FULL.shape)
    assert seen.doubtful == cells(walls)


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


@pytest.mark.parametrize("name", WALLS)
def test_walls_stay_in_doubt_until_they_are_named(name):
    (shade, walls), grid = WALLS[name], np.ones((5, 8), int)
    look = Look(wall_shade=shade)
    grid[walls] = -1
    grid[grid > 0] = deal(random.Random(1), 1, (grid > 0).sum(), (grid > 0).sum() // 4)[0]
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


def test_words_between_the_rows_of_a_bare_floor_are_no_win():
    seen = llk.read_screenshot(LOOK.screen(FULL * (FULL < 3)), **HELP)
    pause = LOOK.screen(0 * FULL)
    ImageDraw.Draw(pause).text(
        LOOK.at(2, 4), "Paused. Press any key to go on.", "white", anchor="mm"
    )
    for _ in range(2):
        seen = llk.read_screenshot(pause, like=seen)
        assert seen.doubtful
    won = llk.read_screenshot(LOOK.screen(0 * FULL), like=seen)
    assert (won.board.remaining, won.doubtful) == (0, [])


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


@pytest.mark.parametrize(("veil", "opacity"), [("black", 0.6), ("white", 0.5), ("navy", 0.3)])
def test_a_veiled_page_keeps_its_labels_even_after_a_shuffle(veil, opacity):
    look = Look(faces="colours", background="photo", pitch=LOOK.pitch, blank=1)
    seen = llk.read_screenshot(look.screen(FULL), **HELP)
    labels, grid = seen.board.to_array()[::-1], (FULL * (FULL != 2))[::-1]
    image = look.screen(grid)
    for shown in (Image.blend(image, Image.new("RGB", image.size, veil), opacity), image):
        seen = llk.read_screenshot(shown, like=seen)
        assert np.array_equal(seen.board.to_array(), labels * (grid > 0)) and not seen.doubtful


def test_new_labels_under_a_blur_stay_in_doubt_and_those_of_a_new_deal_do_not():
    look = Look(pitch=LOOK.pitch)
    first = seen = llk.read_screenshot(look.screen(FULL), **HELP)
    for _ in range(2):
        seen = llk.read_screenshot(look.screen(FULL).filter(ImageFilter.BoxBlur(3)), like=seen)
        changed = cells(seen.board.to_array() != first.board.to_array())
        assert changed and set(changed) <= set(seen.doubtful)
    grid = deal(random.Random(2), 5, 8, 10) + 10
    seen = llk.read_screenshot(look.screen(grid), like=first)
    assert (pattern(seen.board.to_array()), seen.doubtful) == (pattern(grid), [])


@pytest.mark.parametrize("frame", ["flat", "bevel", "none"])
def test_a_pair_on_a_bright_ground_joins_its_kind_in_doubt(frame):
    look, pair = Look(1, frame, pitch=LOOK.pitch), cells(FULL == 3)[:2]
    for like in (None, llk.read_screenshot(look.screen(FULL), **HELP)):
        seen = llk.read_screenshot(look.screen(FULL, lit=pair), like=like, **HELP)
        assert (pattern(seen.board.to_array()), seen.doubtful) == (pattern(FULL), pair)


def test_a_starred_pair_is_in_doubt():
    image = Look(pitch=LOOK.pitch).screen(FULL, starred=(pair := cells(FULL == 3)[:2]))
    assert llk.read_screenshot(image, **HELP).doubtful == pair


@pytest.mark.parametrize("face", ["intricate", "barred"])
@pytest.mark.parametrize("frame", ["flat", "none"])
@pytest.mark.parametrize("fill", [1, 0.6])
def test_the_only_pair_of_a_kind_is_never_surely_empty(face, frame, fill):
    look, grid = (
        Look(frame=frame, pitch=(26, 26), **{face: 1}),
        deal(random.Random(1), 5, 8, 20, fill),
    )
    pair = cells(grid == 1)
    image, seen = look.screen(grid, nudged=pair[:1]), None
    for _ in range(2):
        seen = llk.read_screenshot(image, box=look.box(grid.shape), shape=grid.shape, like=seen)
        assert pattern(seen.board.to_array()) == pattern(grid) or set(pair) <= set(seen.doubtful)


def test_two_bold_spots_that_a_move_uncovers_raise_no_doubt():
    look = Look(pitch=LOOK.pitch)
    seen, grid = llk.read_screenshot(look.screen(FULL), **HELP), FULL * (FULL > 2)
    pen = ImageDraw.Draw(image := look.screen(grid))
    for sides, (row, col) in zip((3, 4), cells(FULL == 1), strict=False):
        pen.regular_polygon((look.at(row + 0.5, col + 0.5), 3 * sides - 2), sides, 30, "white")
    seen = llk.read_screenshot(image, like=seen)
    assert (pattern(seen.board.to_array()), seen.doubtful) == (pattern(grid), [])


@pytest.mark.parametrize("motifs", [1, 2])
def test_an_ornament_that_turns_the_corner_is_left_out(motifs):
    look = Look(1, motifs=motifs, corner=(130, 150))
    assert pattern(llk.read_screenshot(look.screen(FULL)).board.to_array()) == pattern(FULL)


def test_an_ornament_that_is_drawn_like_tiles_is_in_doubt():
    grid = np.vstack([[20, 21] * 4, FULL])
    assert llk.read_screenshot(Look().screen(grid)).doubtful == cells(grid >= 20)
