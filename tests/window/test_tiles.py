"""How tiles look."""

from itertools import combinations

import numpy as np
from PIL import Image

import llk
from llk._window import pictures, tiles
from llk._window.captions import captions
from llk._window.pen import Pen


def test_all_kinds_look_different_even_in_grey():
    assert len({tiles.tile_image(kind, 40).convert("L").tobytes() for kind in range(1, 256)}) == 255


def test_the_first_36_differ_in_outline():
    def silhouette(draw):
        image = Image.new("RGB", (100, 100))
        draw(Pen(image, (0, 0, 100), tiles.WHITE, tiles.BLACK, plain=True))
        return np.asarray(image)[..., 0] > 0

    shapes = [silhouette(draw) for draw, _ in pictures.PICTURES]
    assert len(shapes) == 36
    assert max((a & b).sum() / (a | b).sum() for a, b in combinations(shapes, 2)) < 0.8


def test_words_are_written_on_their_tiles_and_groups_are_marked(window):
    grid = [["cat", "plum", "iris", "cat"], ["May", "June", "#", "."]]
    player = window(llk.Game(board=llk.Board(grid, groups=[("plum", "iris"), ("May", "June")])))
    assert player.writing() == "cat plum iris cat May June"
    canvas = player.stage.surface.canvas
    for item, cell in zip(canvas.find_withtag("words"), np.ndindex(2, 4), strict=False):
        left, top, right, bottom = canvas.bbox(item)
        assert player.view.cell_at(left, top) == player.view.cell_at(right, bottom) == cell
    edges = [player.colour(cell, 0.44) for cell in ((0, 1), (0, 2), (1, 0), (1, 1), (0, 0))]
    assert edges[0] == edges[1] != edges[2] == edges[3] and edges[4] not in edges[:4]
    player.press(*["minus"] * 8)
    assert player.writing() == ""


def test_numbers_keep_their_pictures_in_a_group(window):
    player = window(llk.Game(board=llk.Board([[1, 2, 3, 3]], groups=[(1, 2)])))
    assert player.writing() == "" and player.colour((0, 0)) != player.colour((0, 1))
    assert player.colour((0, 0), 0.44) == player.colour((0, 1), 0.44) != player.colour((0, 2), 0.44)


def test_captions_are_short_and_all_different():
    labels = ["dragon_red", "红中发财白板", "x" * 99, "x" * 98, 1, "1", " ", "a\nb", "🍎"]
    assert [
        *captions(dict(enumerate(labels, 1)), lambda character: character != "🍎").values()
    ] == [
        *("dragon_\nred", "红中发财\n白板", "xxxxxxxx\n…3", "xxxxxxxx\n…4"),
        *("1\n…5", "1\n…6", "␣", "a\\nb"),
    ]
