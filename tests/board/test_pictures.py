"""`draw`, read back as a browser or a viewer would."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import llk

import oracle
from boards import any_rules, grid_of, scattered


def svg_of(tmp_path, board, moves=None):
    llk.draw(board, tmp_path / "board.svg", moves)
    return ElementTree.parse(tmp_path / "board.svg").getroot()


def numbers_in(svg):
    """By cell. Labels stand in groups with their tiles, and numbers outside them."""
    texts = [text for text in svg.findall("{*}text") if text.text.isdigit()]
    return {(int(t.get("y")) // 40 - 1, int(t.get("x")) // 40 - 1): int(t.text) for t in texts}


def pixels_of(tmp_path, board, moves=None):
    llk.draw(board, tmp_path / "board.PNG", moves)
    with Image.open(tmp_path / "board.PNG") as image:
        assert image.format == "PNG"
        return np.array(image)


def test_each_move_is_numbered_on_the_tiles_that_it_takes(tmp_path, rng):
    for _ in range(40):
        board = llk.Board(scattered(rng, 5, 6, fill=0.8, walls=0.1), any_rules(rng))
        moves, named, expected = llk.playout(board), grid_of(board), {}
        tiles = oracle.tiles(named)
        for name, (r, c) in enumerate(tiles, 1):
            named[r][c] = name
        for number, move in enumerate(moves.tolist(), 1):
            expected |= {tiles[named[r][c] - 1]: number for r, c in move}
            named = oracle.after(named, *move, board.rules)
        assert numbers_in(svg_of(tmp_path, board, moves)) == expected
        assert board.remaining == len(tiles)


@pytest.mark.parametrize(("gravity", "routes"), [("none", 8), ("left", 1)])
def test_routes_are_drawn_while_they_match_the_picture(tmp_path, gravity, routes):
    board = llk.Board([np.repeat(range(1, 11), 2)], llk.Rules(gravity=gravity))
    moves = [((0, c), (0, c + 1)) for c in (range(0, 20, 2) if gravity == "none" else [0] * 10)]
    assert len(svg_of(tmp_path, board, moves).findall("{*}polyline")) == routes


def test_a_group_shares_a_tint_but_not_a_label(tmp_path):
    svg = svg_of(tmp_path, llk.Board([["plum", "iris", "cat"]], groups=[("plum", "iris")]))
    assert [text.text for text in svg.findall("{*}g/{*}text")] == ["plum", "iris", "cat"]
    plum, iris, cat = svg.findall("{*}g/{*}rect")
    assert plum.get("fill") == iris.get("fill") != cat.get("fill")
    assert [box.get("class") for box in (plum, iris, cat)] == [None, None, "unpaired"]


def test_a_large_board_says_what_is_left_out(tmp_path):
    board = llk.deal(20, 120, 4, seed=1)
    svg = svg_of(tmp_path, board, llk.solve(board).moves)
    caption = svg.findall("{*}text")[-1].text
    assert caption == "Showing the top left 20x100 of 20x120. The first 999 moves are numbered."
    assert len(svg.findall("{*}g")) == 2000 and max(numbers_in(svg).values()) <= 999


def test_the_png_has_the_svgs_size_and_colours(tmp_path):
    board, moves = llk.Board([[1, 2, -1], [1, 0, 2]]), [((0, 0), (1, 0))]
    svg, pixels = svg_of(tmp_path, board, moves), pixels_of(tmp_path, board, moves)
    assert pixels.shape == (int(svg.get("height")), int(svg.get("width")), 3)
    for box in svg.findall(".//{*}rect[@width='36']"):
        corner = pixels[int(box.get("y")) + 31, int(box.get("x")) + 31]
        assert "#" + bytes(corner).hex() == box.get("fill")
    assert not np.array_equal(pixels, pixels_of(tmp_path, board))


@pytest.mark.parametrize("labels", ["ab", "éè", "猫狗", "🐼🦊", "\U00013000\U00013001"])
def test_labels_differ_in_a_png_whatever_fonts_there_are(tmp_path, labels):
    first, second = (pixels_of(tmp_path, llk.Board([[label]])) for label in labels)
    assert not np.array_equal(first, second)


def test_nothing_is_written_after_an_error(tmp_path):
    board = llk.Board([[1, 1]])
    with pytest.raises(llk.BoardError, match=r"\.svg or \.png"):
        llk.draw(board, tmp_path / "board.jpg")
    with pytest.raises(llk.IllegalMoveError, match="move 1"):
        llk.draw(board, tmp_path / "board.png", [((0, 0), (0, 1))] * 2)
    assert not list(tmp_path.glob("board*"))


def test_a_sheet_gives_each_level_its_number_size_and_rules_on_a_card_of_its_own(tmp_path):
    levels = [llk.deal(2 + n % 5, 2 + n % 3 * 10, 5, seed=n) for n in range(28)]
    levels.append(llk.Board([["<b>", "\x1b"]], llk.Rules(3, False, "in"), groups=[("<b>", "\x1b")]))
    levels.append(llk.deal(2, 200, 5, seed=1))
    svg = svg_of(tmp_path, iter(levels))
    words = " ".join(text.text for text in svg.findall("{*}text"))
    assert words.startswith("Level 1: 2x2 standard rules Level 2: 3x12 standard rules Level 3")
    assert r"Level 29: 1x2 max turns 3, no outside, gravity in, group (<b>, \x1b) Level 30" in words
    assert words.endswith("Showing the top left 2x100 of 2x200.")
    tiles = [corners_of(box) for box in svg.findall(".//{*}rect[@stroke='#a9a69c']")]
    cards = [corners_of(box) for box in svg.findall("{*}rect[@fill='#ffffff']")]
    counts = [sum(encloses(card, tile) for tile in tiles) for card in cards]
    assert counts == [min(level.remaining, 200) for level in levels]
    assert all(encloses(corners_of(svg), card) for card in cards)
    size = (int(svg.get("height")), int(svg.get("width")), 3)
    assert pixels_of(tmp_path, levels).shape == size


def corners_of(element):
    x, y, width, height = (float(element.get(name, 0)) for name in ("x", "y", "width", "height"))
    return x, y, x + width, y + height


def encloses(outer, inner):
    return all(outer[axis] <= inner[axis] < inner[axis + 2] <= outer[axis + 2] for axis in (0, 1))


@pytest.mark.parametrize(
    ("boards", "moves", "error", "why"),
    [
        ([], None, llk.BoardError, "no boards"),
        ([llk.Board([[1, 1]])] * 501, None, llk.BoardError, "at most 500"),
        ([llk.Board([[1, 1]])], [], ValueError, "one board"),
        ([[1, 1]], None, TypeError, "Board"),
    ],
)
def test_bad_sheets(tmp_path, boards, moves, error, why):
    with pytest.raises(error, match=why):
        llk.draw(boards, tmp_path / "sheet.svg", moves)
    assert not (tmp_path / "sheet.svg").exists()


def test_a_picture_replaces_only_a_picture_of_its_format(tmp_path):
    (path := tmp_path / "notes.svg").write_text("my notes")
    with pytest.raises(llk.BoardError, match="will not be overwritten"):
        llk.draw(llk.Board([[1, 1]]), path)
    assert path.read_text() == "my notes"
