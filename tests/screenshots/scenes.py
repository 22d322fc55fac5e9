"""Seeded screenshots with their right answers: ordinary games, and each known trap.

The tests read a few of each scene, and `benchmarks/screenshot_accuracy.py` reads many.
"""

import io
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import llk

from synthetic import FRAMES, Look, colour, cropped, deal, pattern, photo

RIGHT, NEEDLESS_DOUBT, DOUBTFUL, REFUSED, SILENTLY_WRONG = VERDICTS = (
    "right",
    "right, in doubt",
    "wrong, in doubt",
    "refused",
    "silently wrong",
)


@dataclass(frozen=True)
class Scene:
    image: Image.Image
    grid: np.ndarray | None  # None if the image has no board
    box: tuple | None  # None if the scene is only about finding the board
    walls: tuple = ()
    groups: tuple = ()
    earlier: tuple = ()  # screenshots of the same game, which are read first for `like`
    needs_box: bool = False

    def ways(self):
        """Whether it can be read with its box, unaided, or both."""
        if self.box is None:
            return ["unaided"]
        return ["boxed"] if self.earlier or self.needs_box else ["boxed", "unaided"]

    def readings(self, way):
        first, *later = *self.earlier, self.image
        given = {"box": self.box, "shape": self.grid.shape} if way == "boxed" else {}
        # Unaided, cells count from the first row and column that hold anything.
        corner = 0 if given or self.grid is None else np.argwhere(self.grid).min(0)
        given["walls"] = [np.subtract(cell, corner) for cell in self.walls]
        given["groups"] = [[np.subtract(cell, corner) for cell in group] for group in self.groups]
        readings = [llk.read_screenshot(first, **given)]
        for image in later:
            readings.append(llk.read_screenshot(image, like=readings[-1]))
        return readings

    def verdict(self, way):
        try:
            readings = self.readings(way)
        except llk.BoardError:
            return RIGHT if self.grid is None else REFUSED
        first, seen = readings[0].board.to_array(), readings[-1]
        labels = seen.board.to_array()
        # No scene moves a tile or changes a face, so a tile must keep its label.
        if self.grid is not None and (labels == first)[(labels > 0) & (first > 0)].all():
            truth = self.grid if way == "boxed" else cropped(self.grid)
            if pattern(labels) == pattern(truth):
                return NEEDLESS_DOUBT if seen.doubtful else RIGHT
        return DOUBTFUL if seen.doubtful else SILENTLY_WRONG


def cells(marked):
    return [tuple(cell) for cell in np.argwhere(marked).tolist()]


def random_game(rng, fill=None, **fixed):
    """Returns a look and a grid. One game in three has four tiles of each kind."""
    look = Look.random(rng, **fixed)
    rows, cols = rng.randint(4, 10), rng.randint(3, 8) * 2
    most = min(36, rows * cols // 2)
    kinds = min(36, rows * cols // 4) if rng.random() < 1 / 3 else rng.randint(5, most)
    grid = deal(rng, rows, cols, kinds, fill or rng.choice([1, 1, 0.9, 0.6, 0.35]))
    if look.frame != "none" and look.faces == "strokes" and rng.random() < 0.5:
        look = replace(look, blank=1)
    return look, grid


def shown(look, grid, **marks):
    return Scene(look.screen(grid, **marks), grid, look.box(grid.shape), cells(grid < 0)[:1])


def plain(rng):
    look, grid = random_game(rng)
    if rng.random() < 0.2:
        grid[np.isin(grid, (2, 3))] = -1
    return shown(look, grid)


def rescaled(rng):
    """The game is scaled, put on a larger desktop, and saved as a JPEG."""
    scene, scale = plain(rng), rng.uniform(0.8, 1.6)
    size = [round(side * scale) for side in scene.image.size]
    corner = rng.randrange(200), rng.randrange(200)
    desktop = Image.new("RGB", (size[0] + 300, size[1] + 300), colour(rng))
    desktop.paste(scene.image.resize(size, Image.Resampling.LANCZOS), corner)
    desktop.save(data := io.BytesIO(), "JPEG", quality=rng.choice([75, 90]))
    box = np.array(scene.box) * scale + corner * 2 + [rng.uniform(-2, 2) for _ in range(4)]
    return replace(scene, image=Image.open(data).convert("RGB"), box=tuple(box.tolist()))


def rough_box(rng):
    """The box is out by up to a seventh of a cell."""
    scene = plain(rng)
    most = (scene.box[2] - scene.box[0]) / scene.grid.shape[1] / 7
    shift = rng.uniform(-most, most), rng.uniform(-most, most)
    box = np.add(scene.box, shift * 2) + [rng.uniform(-2, 2) for _ in range(4)]
    return replace(scene, box=tuple(box.tolist()), needs_box=True)


def sparse(rng):
    """A late game has scattered tiles, and may have walls."""
    look, grid = random_game(rng, fill=1)
    walls = (grid == 2) & (rng.random() < 0.4)
    grid = without_pairs(rng, grid * ~walls, max(12, grid.size // 6))
    return shown(look, grid - walls)


def few_tiles(rng):
    look, grid = random_game(rng)
    return replace(shown(look, without_pairs(rng, grid, rng.choice([2, 4, 6]))), needs_box=True)


def odd_faces(rng):
    """One kind is blank and one has no frame, and the others may share half their faces."""
    faces, frame = rng.choice(["numerals", "shapes"]), rng.choice(FRAMES[:-1])
    look, grid = random_game(rng, faces=faces, frame=frame, blank=1, dark=2)
    return shown(look, grid, selected=rng.sample(cells(grid > 0), rng.choice([0, 0, 1])))


def hints(rng):
    """A tile is selected or a pair is hinted, and the pointer may be on the board."""
    look, grid = random_game(rng)
    kind = grid[rng.choice(cells(grid > 0))]
    selected = rng.sample(cells(grid == kind), rng.choice([1, 1, 2]))
    pointer = rng.choice(cells(grid >= 0)) if rng.random() < 0.5 else None
    return shown(look, grid, selected=selected, pointer=pointer)


def lit_pair(rng):
    """A hint has changed the colour behind two faces."""
    look, grid = random_game(rng, faces=rng.choice(["shapes", "colours", "strokes", "letters"]))
    kind = grid[rng.choice(cells(grid > 0))]
    return shown(look, grid, lit=rng.sample(cells(grid == kind), 2))


def starred_pair(rng):
    """A hint has put a small mark on two faces."""
    look, grid = random_game(rng, faces=rng.choice(["shapes", "portraits"]), fill=1)
    return shown(look, grid, starred=rng.sample(cells(grid == 1), 2))


def lone_pair(rng):
    """The only two tiles of a kind are hard to match, or have little detail."""
    side, face = rng.uniform(22, 36), rng.choice(["intricate", "intricate", "barred"])
    look, grid = random_game(rng, pitch=(side, side), faces="shapes", **{face: 99})
    pair = rng.sample(cells(grid == grid[rng.choice(cells(grid))]), 2)
    grid[tuple(np.transpose(pair))] = 99
    return shown(look, grid, nudged=pair[:1])


def wallpaper(rng):
    return shown(*random_game(rng, background="wallpaper"))


def icons(rng):
    """A few kinds of icon stand on a swirl, with no tiles under them."""
    look, grid = random_game(rng, frame="none", background="swirl", faces="shapes")
    return shown(look, np.where(grid > 0, grid % rng.randint(2, 12) + 1, 0))


def ornament(rng):
    """A border of repeated motifs runs along the board, in step with its cells."""
    look, grid = random_game(rng, corner=(130, 150))
    return shown(replace(look, motifs=rng.choice([1, 2])), grid)


def framed_ornament(rng):
    """The motifs are drawn just as the tiles are. A doubt is the best answer."""
    look, grid = random_game(rng, faces="shapes")
    motifs = 40 + np.arange(grid.shape[1]) % rng.choice([1, 2])
    return Scene(look.screen(np.vstack([motifs, grid])), grid, None)


def flowers(rng):
    """Four or eight faces occur once each, and some of them are much alike."""
    faces = rng.choice(["shapes", "strokes", "numerals"])
    look = Look.random(rng, faces=faces)
    rows, cols = rng.randint(5, 8), rng.choice([8, 12, 16])
    grid = deal(rng, rows, cols, rows * cols // 4)
    grid[grid <= 2] = rng.sample(range(40, 48), 8)
    grid[grid >= rng.choice([44, 48, 48])] = 0
    return shown(look, grid)


def flowers_in_groups(rng):
    scene = flowers(rng)
    return replace(scene, groups=[cells(scene.grid // 4 == suit) for suit in (10, 11)])


def unnamed_walls(rng):
    """Walls that have the tiles' frame are laid out in a pattern. A doubt is the best answer."""
    look, grid = random_game(rng, wall_shade=0.8, fill=1)
    walls = np.zeros(grid.shape, bool)
    left_half = [(row, col) for row, col in cells(grid) if 2 * col < grid.shape[1]]
    for cell in rng.sample(left_half, rng.randint(2, 4)):
        walls[cell] = True
    walls |= walls[:, ::-1]
    if rng.random() < 0.4:  # or they stand in a row, or in a block
        walls[:] = False
        walls[rng.choice([np.s_[1, :4], np.s_[:2, 1:4]])] = True
    if rng.random() < 0.5 and walls.mean() < 0.15:
        walls |= walls[::-1]
    grid[walls], grid[~walls] = -1, deal(rng, 1, (~walls).sum(), grid.max())[0]
    return replace(shown(look, grid), walls=())


def scattered_walls(rng):
    """Walls with the tiles' frame stand anywhere. Only their shade or their count is unusual."""
    rows, cols = rng.randint(5, 9), rng.choice([8, 12])
    shade, walls = rng.choice([(0.6, 4), (0.8, 4), (0.8, 8), (1, 8), (1, 12)])
    look = Look.random(rng, frame=rng.choice(FRAMES[:-1]), wall_shade=shade)
    grid = deal(rng, rows, cols, rows * cols // 4)
    grid[(grid > 0) & (grid <= walls // 4)] = -1
    return replace(shown(look, grid), walls=())


def two_boards(rng):
    """Two players' windows stand side by side, with the same deal or with two."""
    look = Look.random(rng, background=rng.choice(["plain", "gradient"]))
    rows, cols, kinds = rng.randint(4, 7), rng.choice([6, 8]), rng.randint(8, 12)
    first = deal(rng, rows, cols, kinds)
    second = rng.choice([first, deal(rng, rows, cols, kinds, 0.8)])
    left, right = look.screen(first), look.screen(second)
    start = left.width
    if rng.random() < 0.5:  # in step with the first
        start = round(np.ceil(start / look.pitch[0]) * look.pitch[0])
    desktop = Image.new("RGB", (start + right.width, left.height))
    desktop.paste(left)
    desktop.paste(right, (start, 0))
    return Scene(desktop, first, None)


def editor(rng, size):
    """Lines of code repeat at one height and one width, as cells do."""
    image = Image.new("RGB", size, rng.choice(["#101030", "#202020"]))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(rng.randint(12, 16))
    words = ["for", "in", "if", "print(", "board", "= 0", "[ 1  0  4 ]", "self.", "return", "# the"]
    for number, y in enumerate(range(10, size[1], font.size + 5)):
        line = f"{number:3} " + "    " * rng.randrange(3) + " ".join(rng.choices(words, k=12))
        for column, letter in enumerate(line[: rng.randrange(4, 90)]):
            pen.text((column * (font.size // 2 + 1), y), letter, "gainsboro", font)
    return image


def beside_an_editor(rng):
    """A small, dim game stands beside a large window of text."""
    look = Look.random(rng, corner=(30, 200))
    grid = deal(rng, rng.randint(6, 8), 6, rng.randint(8, 16))
    game = Image.blend(look.screen(grid), Image.new("RGB", look.screen(grid).size, "grey"), 0.4)
    desktop = editor(rng, (800 + game.width, max(950, game.height)))
    desktop.paste(game, (800, 0))
    return Scene(desktop, grid, None)


def menu(rng, shape):
    """Icons that repeat by design: down columns, in two equal panes, or as one icon for most."""
    rows, cols = np.indices(shape)
    folders = np.where(deal(rng, *shape, rows.size // 2) > 2, 3, 1)
    panes = rows * shape[1] // 2 + cols % (shape[1] // 2) + 1
    return rng.choice([cols + 1, panes * (panes <= 36), folders])


def no_board(rng):
    """Text, a photo, a wallpaper, a game's empty window or a menu must be refused."""
    look, grid = random_game(rng)
    image = rng.choice(
        [
            lambda: editor(rng, (900, 700)),
            lambda: photo(rng, (800, 600), 3),
            lambda: Image.fromarray(np.tile(photo(rng, (40, 40), 3), (12, 16, 1))),
            lambda: look.screen(0 * grid),
            lambda: look.screen(menu(rng, grid.shape)),
            lambda: look.screen(menu(rng, grid.shape)),
        ]
    )()
    return Scene(image, None, None)


def without_pairs(rng, grid, left):
    """Returns the grid with pairs taken off at random, until so many tiles are left."""
    grid = grid.copy()
    while np.count_nonzero(grid) > left:
        for cell in rng.sample(cells(grid == grid[rng.choice(cells(grid))]), 2):
            grid[cell] = 0
    return grid


def later(rng):
    """The game is read with `like`, after some moves or after the last."""
    look, grid = random_game(rng)
    middle = without_pairs(rng, grid, np.count_nonzero(grid) // 3)
    last = without_pairs(rng, middle, rng.choice([0, 2, 6]))
    selected = rng.sample(cells(last), int(last.any() and rng.random() < 0.3))
    scene = shown(look, last, selected=selected, pointer=rng.choice([None, (0, 0)]))
    return replace(scene, earlier=(look.screen(grid), look.screen(middle)))


def hidden(rng):
    """With `like`, a dialog, a pause or a blank frame hides tiles. A doubt is the best answer."""
    look, full = random_game(rng)
    grid = without_pairs(rng, full, rng.choice([full.size, full.size // 3, 4]))
    scene = replace(shown(look, grid), earlier=(look.screen(full), look.screen(grid)))
    cover, image = rng.choice(["dialog", "panel", "pause", "blank"]), scene.image.copy()
    left, top, right, bottom = scene.box
    x, y = (left + right) / 2, (top + bottom) / 2
    paint = rng.choice(["white", "black", "gainsboro", colour(rng)])
    if cover == "pause":
        image = look.screen(0 * grid)
    pen = ImageDraw.Draw(image)
    if cover == "dialog":
        pen.rectangle((x - 130, y - 70, x + 130, y + 70), paint, "grey", 2)
    elif cover != "pause":
        pen.rectangle(scene.box if cover == "panel" else (0, 0, *image.size), paint)
    if cover in ("dialog", "pause"):
        font = ImageFont.load_default(24)
        pen.text((x, y), "Game paused", "white", font, "mm", stroke_width=2, stroke_fill="black")
    return replace(scene, image=image)


def dimmed(rng):
    """With `like`, a page is veiled after a move, and may be blurred too. It stays so."""
    look, full = random_game(rng)
    grid = without_pairs(rng, full, np.count_nonzero(full) - 2)
    scene = shown(look, grid)
    veil = Image.new("RGB", scene.image.size, rng.choice(["black", "black", "white", "navy"]))
    image = Image.blend(scene.image, veil, rng.uniform(0.2, 0.7))
    image = image.filter(ImageFilter.GaussianBlur(rng.choice([0, 0, 2])))
    return replace(scene, image=image, earlier=(look.screen(full), image))


SCENES = {
    scene.__name__.replace("_", " "): scene
    for scene in (
        plain,
        rescaled,
        rough_box,
        sparse,
        few_tiles,
        odd_faces,
        hints,
        lit_pair,
        starred_pair,
        lone_pair,
        wallpaper,
        icons,
        ornament,
        framed_ornament,
        flowers,
        flowers_in_groups,
        unnamed_walls,
        scattered_walls,
        two_boards,
        beside_an_editor,
        no_board,
        later,
        hidden,
        dimmed,
    )
}
