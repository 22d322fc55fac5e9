"""All that a picture is made of. Lengths are in pixels, and colours are written #rrggbb."""

from typing import NamedTuple

Point = tuple[int, int]


class Rectangle(NamedTuple):
    centre: Point
    width: int
    height: int
    radius: int
    fill: str
    edge: str | None = None
    thickness: int = 1  # of the edge
    role: str | None = None  # for a style sheet


class Text(NamedTuple):
    at: Point  # on the baseline
    text: str
    size: int
    colour: str = "#000000"
    centred: bool = True


class Polyline(NamedTuple):
    points: list[Point]
    colour: str
    thickness: int
    opacity: float


class Titled(NamedTuple):
    """Shapes with a text that a pointer resting on them shows."""

    title: str
    shapes: "list[Shape]"


Shape = Rectangle | Text | Polyline | Titled


class Picture(NamedTuple):
    width: int
    height: int
    paper: str
    shapes: list[Shape]  # from back to front
