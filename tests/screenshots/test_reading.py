"""Made-up games, read with and without help."""

import pickle
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import llk
from llk._screenshots import thresholds
from llk._screenshots.pitch import likely_pitches

from synthetic import BACKGROUNDS, FACES, FRAMES, Look, cropped, deal, pattern, photo

LOOK = Look(background="photo", frame="raised")
GRID = deal(random.Random(1), 5, 8, 10, fill=0.8)
GRID[[0, -1], [0, -1]] = 11  # so that the tiles reach every side
GRID[np.isin(GRID, [k for k in range(1, 11) if (k == GRID).sum() % 2])] = 0
SPARSE = deal(random.Random(2), 6, 8, 8, fill=0.4)
HELP = {"box": LOOK.box(GRID.shape), "shape": GRID.shape}


def assert_reads(seen, grid, doubtful=()):
    assert pattern(seen.board.to_array()) == pattern(grid)
    assert set(seen.doubtful) <= set(doubtful)


@pytest.mark.parametrize("given", [(), ("box",), ("shape",), ("box", "shape")])
def test_whatever_is_missing_is_found(given):
    seen = llk.read_screenshot(LOOK.screen(GRID), **{name: HELP[name] for name in given})
    assert_reads(seen, GRID)
    assert np.allclose(seen.box, HELP["box"], atol=0 if "box" in given else 7)
    assert list(dict.fromkeys(n for n in seen.board.to_array().flat if n))[:3] == [1, 2, 3]


@pytest.mark.parametrize("style", range(5))
def test_each_frame_background_and_face(style):
    look = Look(style, FRAMES[style], BACKGROUNDS[(style + 1) % 4], FACES[style - 1], jpeg=90)
    assert_reads(llk.read_screenshot(look.screen(GRID)), GRID)


def test_a_fine_pattern_beside_the_board_does_not_hide_its_pitch():
    pixels = np.array(Look().screen(GRID))
    rows, cols = np.indices(pixels[:60].shape[:2])
    pixels[:60] = 80 + 60 * ((rows // 4 + cols // 4) % 2)[..., None]
    assert np.allclose(likely_pitches(Image.fromarray(pixels))[0][1:], LOOK.pitch, atol=0.3)


def test_a_wallpaper_neither_hides_the_board_nor_fills_it():
    assert_reads(llk.read_screenshot(Look(3, background="wallpaper").screen(SPARSE)), SPARSE)


def test_faces_that_share_a_half_are_not_cut_in_two():
    look = Look(frame="none", faces="numerals", gap=0, pitch=(40, 48))
    seen = llk.read_screenshot(look.screen(SPARSE))
    assert_reads(seen, SPARSE)
    assert np.allclose(seen.box, look.box(SPARSE.shape), atol=6)


def test_buttons_in_step_with_a_sparse_board_are_no_tiles():
    look = Look(frame="none", faces="letters", corner=(60, 62), pitch=(48, 48))
    assert_reads(llk.read_screenshot(look.screen(SPARSE)), SPARSE)


def test_a_selected_tile_of_a_kind_without_the_frame():
    grid = deal(random.Random(1), 5, 8, 20)
    pair = [tuple(cell) for cell in np.argwhere(grid == 1).tolist()]
    assert_reads(llk.read_screenshot(Look(dark=1).screen(grid, pair[:1]), **HELP), grid, pair)


def test_icons_on_a_ground_that_differs():
    look = replace(LOOK, frame="none", seed=3)
    assert_reads(llk.read_screenshot(look.screen(GRID), **HELP), GRID, [(0, 7), (3, 6)])


def test_kinds_that_differ_only_in_their_ground_stay_apart():
    image, grid = LOOK.screen(GRID), GRID.copy()
    pen, kind = ImageDraw.Draw(image, "RGBA"), np.bincount(GRID.ravel())[1:].argmax() + 1
    for row, col in np.argwhere(kind == GRID)[:2]:
        pen.rectangle(
            [LOOK.at(row + 0.2, col + 0.2), LOOK.at(row + 0.8, col + 0.8)], (0, 0, 255, 70)
        )
        grid[row, col] = 99
    assert_reads(llk.read_screenshot(image, **HELP), grid, map(tuple, np.argwhere(grid == 99)))


@pytest.mark.parametrize("fill", [1, 0.8])
def test_a_blank_tile_is_a_tile(fill):
    grid = deal(random.Random(2), 5, 8, 10, fill)
    look = Look(faces="strokes", blank=1)
    assert_reads(llk.read_screenshot(look.screen(grid), **HELP), grid)


@pytest.mark.parametrize("grid", [[[1, 1]], [[1, 2], [2, 1]], [[0, 0, 1], [0, 0, 0], [1, 0, 0]]])
@pytest.mark.parametrize("background", ["plain", "photo"])
def test_a_few_tiles_in_a_given_box(grid, background):
    look, shape = Look(background=background), np.shape(grid)
    assert_reads(llk.read_screenshot(look.screen(grid), box=look.box(shape), shape=shape), grid)


@pytest.mark.parametrize("error", [(-4, 3, 3, -4), (6, 8, 6, 8)])
def test_a_box_may_be_a_few_pixels_out(error):
    grid = deal(random.Random(1), 5, 8, 10, fill=0.8)
    image = Look(frame="round", faces="strokes", background="photo").screen(grid)
    box = np.add(HELP["box"], error)
    assert_reads(llk.read_screenshot(image, box=box, shape=grid.shape), grid)


def test_a_selected_tile_and_the_pointer():
    empty = tuple(np.argwhere(GRID == 0)[0])
    assert_reads(llk.read_screenshot(LOOK.screen(GRID, [(0, 0)], empty), **HELP), GRID)
    assert_reads(llk.read_screenshot(LOOK.screen(GRID, (), (0, 0)), **HELP), GRID, [(0, 0), (4, 7)])


def test_a_selected_tile_and_its_only_twin_are_no_hinted_pair():
    grid, look = deal(random.Random(1), 5, 8, 20), Look(faces="strokes")
    pair = [tuple(cell) for cell in np.argwhere(grid == 6).tolist()]
    assert_reads(llk.read_screenshot(look.screen(grid, pair[:1]), **HELP), grid, pair)


def test_a_hinted_pair_joins_its_kind_in_doubt():
    kind = np.bincount(GRID.ravel())[1:].argmax() + 1
    pair = [tuple(cell) for cell in np.argwhere(kind == GRID)[:2].tolist()]
    seen = llk.read_screenshot(LOOK.screen(GRID, pair), **HELP)
    assert_reads(seen, GRID, pair)
    assert seen.doubtful == pair


def test_two_rare_kinds_are_not_joined_to_make_the_counts_equal():
    grid, look = deal(random.Random(4), 5, 8, 11), Look(faces="letters")
    assert sorted(np.bincount(grid.ravel()))[:4] == [0, 2, 2, 4]
    assert_reads(llk.read_screenshot(look.screen(grid), **HELP), grid)


def test_odd_counts_are_doubted_and_not_forced():
    grid = GRID.copy()
    grid[0, 0] = 30
    seen = llk.read_screenshot(LOOK.screen(grid), **HELP)
    assert pattern(seen.board.to_array()) == pattern(grid)
    assert seen.doubtful == [(0, 0), (4, 7)]


def test_walls():
    grid = np.pad(GRID, ((0, 0), (1, 0)))
    grid[2, 0] = grid[tuple(np.argwhere(GRID == 0)[0] + (0, 1))] = -1
    image = LOOK.screen(grid)
    assert_reads(llk.read_screenshot(image, walls=[(2, 0)]), grid)
    assert (2, 0) in llk.read_screenshot(image, box=LOOK.box(grid.shape), shape=grid.shape).doubtful


def test_unaided_the_grid_is_the_smallest_and_a_shape_grows_it():
    grid = np.pad(GRID, 1)
    image = LOOK.screen(grid)
    assert_reads(llk.read_screenshot(image), GRID)
    grown = llk.read_screenshot(image, shape=grid.shape).board.to_array()
    assert grown.shape == grid.shape and pattern(cropped(grown)) == pattern(GRID)
    with pytest.raises(llk.BoardError, match="5x8 board, which does not fit in 8x5"):
        llk.read_screenshot(image, shape=(8, 5))


def test_like_keeps_labels_walls_and_grid_to_the_last_move():
    grid = deal(random.Random(3), 5, 8, 10)
    grid[grid == 10] = -1
    rules = llk.Rules(max_turns=None)
    look = replace(LOOK, faces="strokes", blank=1, jpeg=90)
    seen = llk.read_screenshot(
        look.screen(grid), walls=np.argwhere(grid < 0)[:1], rules=rules, **HELP
    )
    labels = seen.board.to_array()
    for gone in (3, 6, 8, 9):
        left = (grid < 0) | (grid <= 9 - gone)
        shuffled = np.where(left, grid, 0)[::-1]
        selected = [tuple(cell) for cell in np.argwhere(shuffled > 1)[:1].tolist()]
        seen = llk.read_screenshot(look.screen(shuffled, selected), like=seen)
        assert np.array_equal(seen.board.to_array(), np.where(left, labels, 0)[::-1])
        assert (seen.box, seen.board.rules) == (HELP["box"], rules)
    assert not seen.board.remaining and not seen.doubtful


def test_like_gives_a_new_face_a_new_label_and_follows_a_new_box():
    first = llk.read_screenshot(LOOK.screen(GRID), **HELP)
    grid, moved = np.where(GRID == 11, 12, GRID), replace(LOOK, corner=(120, 130))
    labels = first.board.to_array()
    with pytest.raises(llk.BoardError, match="as before: give the box"):
        llk.read_screenshot(moved.screen(grid), like=first)
    seen = llk.read_screenshot(moved.screen(grid), like=first, box=moved.box(GRID.shape))
    assert np.array_equal(seen.board.to_array(), np.where(GRID == 11, labels.max() + 1, labels))
    assert {(0, 0), (4, 7)} <= set(seen.doubtful)  # no move changes a face


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_pickled_reading_is_whole(version):
    """The samples are readings of this game, one in each version of the format."""
    look = Look(pitch=(24, 24), corner=(8, 60), size=(112, 140))
    grid = np.array([[1, 1, 2, 3], [4, -1, 2, 3], [4, 0, 0, -1]])
    sample = Path(__file__).parents[1] / f"samples/reading-v{version}.pickle"
    released = pickle.loads(sample.read_bytes())
    for seen in (released, pickle.loads(pickle.dumps(released))):
        assert np.array_equal(seen.board.to_array(), grid)
        assert seen.clicks([[(0, 0), (0, 1)]]).tolist() == [[[20, 72], [44, 72]]]
        assert seen.picture().size == look.size
        later = llk.read_screenshot(look.screen(grid * (grid != 1)), like=seen)
        assert np.array_equal(later.board.to_array(), grid * (grid != 1)) and not later.doubtful


def test_each_threshold_lies_in_its_working_range():
    assert thresholds.__annotations__.keys() == {name for name in dir(thresholds) if name.isupper()}
    for name, annotation in thresholds.__annotations__.items():
        ((low, high),) = annotation.__metadata__
        assert low <= getattr(thresholds, name) <= high, name


def test_the_shipped_screenshot():
    seen = llk.read_screenshot(Path(__file__).parents[2] / "examples/game.png")
    assert (seen.board.remaining, seen.doubtful, llk.solve(seen.board).status) == (40, [], "solved")


def test_clicks_and_picture():
    image = LOOK.screen(GRID)
    seen = llk.read_screenshot(image, box=(90, 110, 413, 343), shape=(5, 8))
    assert seen.clicks([[(0, 0), (4, 7)]]).tolist() == [[[110, 133], [392, 319]]]
    assert seen.clicks([]).shape == (0, 2, 2)
    for cell in ((5, 0), (0, -1)):
        with pytest.raises(IndexError, match="off the board"):
            seen.clicks([[(0, 0), cell]])
    changed = np.argwhere((np.array(seen.picture()) != np.array(image)).any(2))
    assert np.allclose([*changed.min(0), *changed.max(0)], (110, 90, 343, 413), atol=1)


def no_boards():
    rng = random.Random(1)
    yield Image.new("RGB", (400, 300), "white")
    yield Image.new("RGB", (1, 1))
    yield Image.new("RGB", (20000, 30))
    yield photo(rng, (500, 400), 3)
    yield Image.fromarray(np.tile(photo(rng, (40, 40), 3), (8, 10, 1)))  # a wallpaper
    yield LOOK.screen(0 * GRID)
    yield replace(LOOK, background="slots").screen(0 * GRID)


@pytest.mark.parametrize("image", list(no_boards()))
def test_an_image_without_a_board(image):
    with pytest.raises(llk.BoardError, match="no board"):
        llk.read_screenshot(image)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"box": (1, 2, 3)}, TypeError, "box must be"),
        ({"box": "1234"}, TypeError, "box must be"),
        ({"box": (300, 10, 20, 200)}, llk.BoardError, "within the"),
        ({"box": (0, 0, 9000, float("nan"))}, llk.BoardError, "within the"),
        ({"box": (0, 0, 40, 40), "shape": (9, 9)}, llk.BoardError, "the least is 10"),
        ({"box": (0, 0, 0.2, 0.2)}, llk.BoardError, "no board"),
        ({"box": (0, 60, 80, 140), "shape": (2, 2)}, llk.BoardError, "no board"),
        ({"shape": (0, 4)}, llk.BoardError, "1 to 2,500 cells"),
        ({"shape": (10**9, 4)}, llk.BoardError, "1 to 2,500 cells"),
        ({"shape": (2.5, 4)}, TypeError, "integer"),
        ({"walls": (1, 2)}, TypeError, "each wall"),
        ({"walls": [(5, 0)], **HELP}, llk.BoardError, "off the 5x8 board"),
        ({"groups": [(0, 0), (0, 1)]}, TypeError, "each member of a group must be a .row, col."),
        ({"groups": 5}, TypeError, "groups must be a list"),
        ({"groups": [[(0, 0), (0, 8)]], **HELP}, llk.BoardError, "off the 5x8 board"),
        ({"groups": [np.argwhere(GRID == 0)], **HELP}, llk.BoardError, "shows no tile"),
        ({"groups": [[(0, 0)]], "walls": [(0, 0)], **HELP}, llk.BoardError, "shows no tile"),
        ({"like": GRID}, TypeError, "like must be"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        llk.read_screenshot(Look().screen(GRID), **arguments)
