"""Checks on the arguments of `read_screenshot`."""

import numbers
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .._board.board import Cell
from .._support.arguments import integer
from .._support.errors import BoardError

MOST_CELLS = 2500
LEAST_CELL = 10  # pixels
OVERHANG = 0.1  # a grid that was found may pass the image's edge by this share of the image

LabelGroups = tuple[tuple[int, ...], ...]


class Named(NamedTuple):
    """What the caller said of some faces. A cell is its number in reading order."""

    walls: Sequence[int] = []
    groups: Sequence[Sequence[int]] = []
    earlier_groups: LabelGroups = ()  # of labels
    cols: int = 1


def _items(name: str, form: str, value: Any, count: int | None = None) -> list[Any]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        items = list(value)
        if count in (None, len(items)):
            return items
    raise TypeError(f"{name} must be {form}, not {value!r:.60}")


def checked_shape(shape: object) -> tuple[int, int]:
    rows, cols = (integer("shape", side) for side in _items("shape", "(rows, cols)", shape, 2))
    if min(rows, cols) < 1 or rows * cols > MOST_CELLS:
        raise BoardError(f"a screenshot's board has 1 to {MOST_CELLS:,} cells, not {rows}x{cols}")
    return rows, cols


def checked_walls(walls: object) -> list[Cell]:
    return [_cell("each wall", cell) for cell in _items("walls", "a list of cells", walls)]


def checked_groups(groups: object) -> list[list[Cell]]:
    return [
        [_cell("each member of a group", cell) for cell in _items("each group", "a list", group)]
        for group in _items("groups", "a list of lists of cells", groups)
    ]


def _cell(name: str, cell: object) -> Cell:
    row, col = _items(name, "a (row, col) cell", cell, 2)
    return integer(f"the row of {name}", row), integer(f"the column of {name}", col)


def named_on(
    shape: tuple[int, int], walls: list[Cell], groups: list[list[Cell]], earlier_groups: LabelGroups
) -> Named:
    rows, cols = shape

    def numbered(name: str, cells: list[Cell]) -> list[int]:
        for row, col in cells:
            if not (0 <= row < rows and 0 <= col < cols):
                raise BoardError(f"{name} {(row, col)} is off the {rows}x{cols} board")
        return [row * cols + col for row, col in cells]

    members = [numbered("a group's cell", group) for group in groups]
    return Named(numbered("wall", walls), members, earlier_groups, cols)


def checked_box(box: object, size: tuple[int, int]) -> tuple[float, float, float, float]:
    edges = _items("box", "(left, top, right, bottom)", box, 4)
    if not all(isinstance(edge, numbers.Real) for edge in edges):
        raise TypeError(f"box must be four numbers, not {box!r:.60}")
    left, top, right, bottom = edges
    width, height = size
    x, y = OVERHANG * width, OVERHANG * height
    if not (-x <= left < right <= width + x and -y <= top < bottom <= height + y):
        raise BoardError(
            f"box must be (left, top, right, bottom) within the {width}x{height} image, "
            f"not ({left}, {top}, {right}, {bottom})"
        )
    return float(left), float(top), float(right), float(bottom)
