"""Screenshots of made-up games, with the right answers."""

import colorsys
import io
import random
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

ART = 96  # pixels across a tile before it is scaled to its cell
FRAMES = ("flat", "bevel", "raised", "round", "none")
BACKGROUNDS = ("plain", "gradient", "photo", "slots")
FACES = ("shapes", "colours", "strokes", "letters", "portraits")


def pattern(grid):
    """The grid with its tiles numbered by first appearance."""
    numbers = {0: 0, -1: -1}
    return [
        [numbers.setdefault(n, len(numbers) - 1) for n in row] for row in np.array(grid).tolist()
    ]


def cropped(grid):
    rows, cols = np.nonzero(grid)
    return grid[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]


def colour(rng, saturation=(0.4, 1), value=(0.3, 0.95), hue=None):
    hue = rng.random() if hue is None else hue
    channels = colorsys.hsv_to_rgb(hue, rng.uniform(*saturation), rng.uniform(*value))
    return tuple(round(255 * channel) for channel in channels)


def photo(rng, size, grain):
    """Detail at every scale down to `grain` pixels, with some hard edges."""
    noise, total = np.random.default_rng(rng.getrandbits(32)), np.array(colour(rng), np.float32)
    for scale in (27 * grain, 9 * grain, 3 * grain, grain):
        cells = noise.integers(256, size=(size[1] // scale + 2, size[0] // scale + 2, 3))
        layer = Image.fromarray(cells.astype(np.uint8)).resize(size, Image.Resampling.BICUBIC)
        total = total + (np.asarray(layer, np.float32) - 128) * 0.2 * (scale / grain) ** 0.25
    image = Image.fromarray(total.clip(0, 255).astype(np.uint8))
    pen = ImageDraw.Draw(image, "RGBA")
    for _ in range(8):
        corners = [(rng.uniform(0, size[0]), rng.uniform(0, size[1])) for _ in range(3)]
        pen.polygon(corners, (*colour(rng), 70))
    return image


@dataclass(frozen=True)
class Look:
    """A game. The same one always draws a label the same way."""

    seed: int = 0
    frame: str = "bevel"
    background: str = "plain"
    faces: str = "shapes"
    pitch: tuple[float, float] = (40.4, 46.7)
    gap: float = 0.05
    corner: tuple[int, int] = (90, 110)
    blank: int = 0  # the label of a tile with nothing on it
    dark: int = 0  # the label of a tile with its own colours and no frame
    intricate: int = 0  # the label of a face of thin lines that fills its tile
    barred: int = 0  # the label of a face whose strokes all run one way
    wall_shade: float = 0  # unless 0, a wall is drawn as a tile with this share of the brightness
    motifs: int = 0  # so many take turns in an ornament along the board
    jpeg: int = 0  # its quality
    size: tuple[int, int] | None = None

    @classmethod
    def random(cls, rng, **fixed):
        width = rng.uniform(28, 60)
        look = cls(
            seed=rng.getrandbits(32),
            frame=rng.choice(FRAMES),
            background=rng.choice(BACKGROUNDS),
            faces=rng.choice(FACES),
            pitch=(width, width * rng.choice([1, 1, rng.uniform(1, 1.35)])),
            gap=rng.choice([0, 0.03, 0.08, 0.15]),
            corner=(rng.randrange(20, 200), rng.randrange(70, 200)),
            jpeg=rng.choice([0, 0, 90, 80]),
        )
        return replace(look, **fixed)

    def _rng(self, topic):
        return random.Random(f"{self.seed} {topic}")

    def at(self, row, col):
        return self.corner[0] + col * self.pitch[0], self.corner[1] + row * self.pitch[1]

    def box(self, shape):
        return tuple(round(edge) for edge in (*self.at(0, 0), *self.at(*shape)))

    def screen(self, grid, selected=(), pointer=None, lit=(), starred=(), nudged=()):
        """`pointer` is the cell under the mouse, and the others are lists of cells.

        A `selected` tile is tinted, a `lit` one has a bright colour behind its face, a `starred`
        one has a small mark, and a `nudged` one is drawn a pixel out of place.
        """
        grid = np.array(grid)
        image = self._window(grid.shape)
        size = [round(side * (1 - self.gap)) for side in self.pitch]
        tiles = {label: self._tile(label) for label in set(grid.ravel().tolist())}
        for (row, col), label in np.ndenumerate(grid):
            x, y = map(round, self.at(row + self.gap / 2, col + self.gap / 2))
            pen = ImageDraw.Draw(image, "RGBA")
            if self.background == "slots":
                shade = 25 + 20 * ((row + col) % 2)
                pen.rectangle((x, y, x + size[0] - 1, y + size[1] - 1), (0, 0, 0, shade), "grey")
            if not label:
                continue
            if self.frame == "raised":  # its side spills into the cells right of it and below
                for d in range(1, size[0] // 6):
                    pen.rectangle((x + d, y + d, x + size[0] + d, y + size[1] + d), (170, 120, 60))
            tile = self._tile(label, lit=True) if (row, col) in lit else tiles[label]
            tile, nudge = tile.resize(size, Image.Resampling.LANCZOS), (row, col) in nudged
            image.paste(tile, (x + nudge, y + nudge), tile)
            if (row, col) in selected:
                pen.rectangle((x, y, x + size[0], y + size[1]), (255, 200, 0, 80), "red", 2)
            if (row, col) in starred:
                star = (self.at(row + 0.3, col + 0.7), size[0] / 9)
                pen.regular_polygon(star, 4, 45, "gold", "black")
        if self.motifs:
            self._ornament(image, grid.shape)
        if pointer:
            x, y = self.at(pointer[0] + 0.5, pointer[1] + 0.5)
            arrow = [(x, y), (x, y + 16), (x + 4, y + 12), (x + 11, y + 11)]
            ImageDraw.Draw(image).polygon(arrow, "white", "black")
        if self.jpeg:
            image.save(data := io.BytesIO(), "JPEG", quality=self.jpeg)
            image = Image.open(data).convert("RGB")
        return image

    def _ornament(self, image, shape):
        pen, rng = ImageDraw.Draw(image), self._rng("ornament")
        ground, ink = colour(rng), colour(rng)
        top, left = [(-1, col) for col in range(shape[1])], [(row, -1) for row in range(shape[0])]
        for row, col in rng.choice([top, left, top + left]):
            pen.rectangle([self.at(row, col), self.at(row + 1, col + 1)], ground)
            centre = self.at(row + 0.5, col + 0.5)
            sides = 4 - (row + col) % self.motifs
            pen.regular_polygon((centre, self.pitch[0] / 4), sides, 45, ink, "black")

    def _window(self, shape):
        rng = self._rng("window")
        right, bottom = self.box(shape)[2:]
        size = self.size or (right + rng.randrange(150, 260), bottom + rng.randrange(40, 120))
        # Without tiles under them, dark faces need a light ground.
        tone = {"saturation": (0, 0.3), "value": (0.8, 1)} if self.frame == "none" else {}
        image = Image.new("RGB", size, colour(rng, **tone))
        if self.background == "gradient":
            ramp = Image.linear_gradient("L").resize(size)
            image.paste(colour(rng, **tone), mask=ramp)
        elif self.background == "photo":
            scene = photo(rng, size, rng.choice([3, 8, 20]))
            image = Image.blend(image, scene, 0.35) if tone else scene
        elif self.background == "wallpaper":
            motif = np.tile(photo(rng, (29, 23), 2), (size[1] // 23 + 1, size[0] // 29 + 1, 1))
            image = Image.blend(image, Image.fromarray(motif[: size[1], : size[0]]), 0.25)
        elif self.background == "swirl":
            y, x = np.indices(size[::-1]) - np.reshape([bottom, right], (2, 1, 1)) * rng.random()
            turns = np.hypot(x, y) / rng.uniform(90, 200) + np.arctan2(y, x) / (2 * np.pi)
            image.paste(colour(rng), mask=Image.fromarray((turns % 1 * 200).astype(np.uint8)))
        pen, font = ImageDraw.Draw(image), ImageFont.load_default(15)
        pen.rectangle((0, 0, size[0], 28), "gainsboro")
        pen.text((8, 5), "Game   Move   Settings   Help", "black", font)
        pen.rectangle((20, 40, size[0] * 0.6, 52), "green", "black")
        for number, text in enumerate(("Hint", "Shuffle", "Pause", "Quit")):
            x, y = size[0] - 100, 70 + 48 * number
            pen.rounded_rectangle((x, y, x + 80, y + 32), 8, "steelblue", "white", 2)
            pen.text((x + 40, y + 16), text, "white", font, "mm")
        return image

    def _tile(self, label, lit=False):
        tile = Image.new("RGBA", (ART, ART))
        pen, whole = ImageDraw.Draw(tile), (0, 0, ART - 1, ART - 1)
        body = colour(self._rng("body"), (0, 0.25), (0.88, 1))
        if lit:
            body = colour(self._rng("hint"), (0.6, 1), (0.7, 1))
        if label < 0 and self.wall_shade:
            body = tuple(round(self.wall_shade * channel) for channel in body)
        elif label < 0:
            pen.rectangle(whole, "peru", "saddlebrown", 9)
            pen.line([whole[:2], whole[2:], (0, ART), (ART, 0)], "saddlebrown", 9)
            return tile
        if label == self.dark > 0:
            pen.rectangle(whole, "navy")
            pen.ellipse((30, 30, 66, 66), "white")
            return tile
        if self.frame == "round":
            pen.rounded_rectangle(whole, 20, body, colour(self._rng("rim")), 5)
        elif self.frame != "none" or lit:
            pen.rectangle(whole, body, "dimgrey", 2)
        if self.frame == "bevel":
            pen.line([(3, ART), (3, 3), (ART, 3)], "white", 6)
            pen.line([(0, ART - 4), (ART - 4, ART - 4), (ART - 4, 0)], "grey", 6)
        if label == self.intricate > 0:
            self._intricate(pen)
        elif label == self.barred > 0:
            pen.rectangle((10, 28, 86, 38), "navy")
            pen.rectangle((10, 58, 86, 68), "navy")
        elif label != self.blank:
            getattr(self, f"_{self.faces}")(tile, pen, label)
        return tile

    def _intricate(self, pen):
        rng = self._rng("intricate")
        ink = colour(rng)
        pen.rounded_rectangle((7, 7, ART - 8, ART - 8), 12, None, ink, 7)
        for place in range(22, ART - 16, 13):
            start, end = rng.randrange(12, 40), rng.randrange(56, 84)
            pen.line([(start, place), (end, place)], ink, 5)
            pen.line([(place, ART - end), (place, ART - start)], ink, 5)

    def _shapes(self, tile, pen, label, fill=None):
        rng = self._rng(label)
        for _ in range(4):
            x, y, radius = rng.uniform(32, 64), rng.uniform(32, 64), rng.uniform(10, 24)
            sides, turn = rng.choice([3, 4, 5, 20]), rng.uniform(0, 90)
            pen.regular_polygon((x, y, radius), sides, turn, fill or colour(rng), "black")

    def _colours(self, tile, pen, label):
        """Five labels share each outline."""
        fill = colour(self._rng(label), (0.8, 1), (0.7, 0.9), hue=label % 5 / 5)
        self._shapes(tile, pen, label // 5, fill)

    def _strokes(self, tile, pen, label):
        """Four labels share all but their last strokes."""
        self._shapes(tile, pen, label // 4, "firebrick")
        for stroke in range(label % 4):
            pen.line([(30, 22 + 9 * stroke), (66, 22 + 9 * stroke)], "navy", 4)

    def _letters(self, tile, pen, label):
        letter = "OQCGEFPRBDHMNS385692AKXYVWZTU47&%@?$"[label % 36]
        pen.text((ART / 2, ART / 2), letter, "black", ImageFont.load_default(64), "mm")

    def _numerals(self, tile, pen, label):
        """As on mahjong tiles, the lower halves are all the same."""
        font = ImageFont.load_default(44)
        pen.text((ART / 2, 26), str(label), "black", font, "mm")
        pen.text((ART / 2, 68), "&%", "firebrick", font, "mm", stroke_width=1)

    def _portraits(self, tile, pen, label):
        tile.paste(photo(self._rng(label), (80, 80), 5).filter(ImageFilter.SHARPEN), (8, 8))


def deal(rng, rows, cols, kinds, fill=1.0):
    """Pairs of tiles in a share of the cells."""
    pairs = int(rows * cols * fill) // 2
    cells = [pair % kinds + 1 for pair in range(pairs)] * 2
    cells += [0] * (rows * cols - len(cells))
    rng.shuffle(cells)
    return np.reshape(cells, (rows, cols))
