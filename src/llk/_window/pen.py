"""Drawing in a 100 by 100 square, whatever the size of the image."""

import math
from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw

Spot = tuple[float, float]
Colour = tuple[int, int, int]


def points(numbers: Sequence[float]) -> list[Spot]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def around(x: float, y: float, radius: float, degrees: float) -> Spot:
    """Clockwise from the top."""
    angle = math.radians(degrees)
    return x + radius * math.sin(angle), y - radius * math.cos(angle)


def curve(numbers: Sequence[float]) -> list[Spot]:
    """A start, then a control point and an end for each quadratic Bézier."""
    given, traced = points(numbers), []
    for (x0, y0), (x1, y1), (x2, y2) in zip(given[::2], given[1::2], given[2::2], strict=False):
        for t in (step / 16 for step in range(17)):
            a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
            traced.append((a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2))
    return traced


def blend(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


class Pen:
    """Draws in `ink` unless told another colour. `paper` is what lies behind the picture.

    `box` is the square's left, top and side in the image. A `plain` pen has only ink and paper.
    """

    def __init__(
        self,
        image: Image.Image,
        box: tuple[float, float, float],
        ink: Colour,
        paper: Colour,
        *,
        plain: bool = False,
    ) -> None:
        self._draw = ImageDraw.Draw(image)
        self._left, self._top, self._scale = box[0], box[1], box[2] / 100
        self.ink, self.paper, self._plain = ink, paper, plain

    def _or_ink(self, colour: Colour | None) -> Colour:
        return self.ink if colour is None or (self._plain and colour != self.paper) else colour

    def _placed(self, where: Iterable[Spot]) -> list[Spot]:
        return [(self._left + x * self._scale, self._top + y * self._scale) for x, y in where]

    def fill(self, outline: Iterable[Spot], colour: Colour | None = None) -> None:
        self._draw.polygon(self._placed(outline), self._or_ink(colour))

    def polygon(self, *numbers: float, colour: Colour | None = None) -> None:
        self.fill(points(numbers), colour)

    def blob(self, *numbers: float, colour: Colour | None = None) -> None:
        self.fill(curve(numbers), colour)

    def oval(self, x: float, y: float, rx: float, ry: float, colour: Colour | None = None) -> None:
        self._draw.ellipse(self._placed([(x - rx, y - ry), (x + rx, y + ry)]), self._or_ink(colour))

    def disc(self, x: float, y: float, radius: float, colour: Colour | None = None) -> None:
        self.oval(x, y, radius, radius, colour)

    def box(self, *corners: float, radius: float = 0, colour: Colour | None = None) -> None:
        placed = self._placed(points(corners))
        self._draw.rounded_rectangle(placed, radius * self._scale, self._or_ink(colour))

    def stroke(self, path: Sequence[Spot], width: float, colour: Colour | None = None) -> None:
        self._draw.line(self._placed(path), self._or_ink(colour), round(width * self._scale))
        for x, y in path:
            self.disc(x, y, width / 2, colour)

    def line(self, *numbers: float, width: float = 8, colour: Colour | None = None) -> None:
        self.stroke(points(numbers), width, colour)

    def bend(self, *numbers: float, width: float = 8, colour: Colour | None = None) -> None:
        self.stroke(curve(numbers), width, colour)
