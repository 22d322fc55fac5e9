"""Checks on the arguments of `read_screenshot`."""

import numbers
from typing import Any

from .._support.arguments import integer
from .._support.errors import BoardError

MOST_CELLS = 2500
LEAST_CELL = 10  # pixels


def _items(name: str, form: str, value: Any, count: int) -> list[Any]:
    if isinstance(value, str) or not hasattr(value, "__iter__") or len(items := [*value]) != count:
        raise TypeError(f"{name} must be {form}, not {value!r:.60}")
    return items


def checked_shape(shape: Any) -> tuple[int, int]:
    rows, cols = (integer("shape", side) for side in _items("shape", "(rows, cols)", shape, 2))
    if min(rows, cols) < 1 or rows * cols > MOST_CELLS:
        raise BoardError(f"a screenshot's board has 1 to {MOST_CELLS:,} cells, not {rows}x{cols}")
    return rows, cols


def checked_cells(cells: Any) -> list[tuple[int, int]]:
    pairs = (_items("each wall", "a (row, col) cell", cell, 2) for cell in cells)
    return [(integer("a wall's row", row), integer("a wall's column", col)) for row, col in pairs]


def checked_box(box: Any, size: tuple[int, int]) -> tuple[float, float, float, float]:
    edges = _items("box", "(left, top, right, bottom)", box, 4)
    if not all(isinstance(edge, numbers.Real) for edge in edges):
        raise TypeError(f"box must be four numbers, not {box!r:.60}")
    left, top, right, bottom = edges
    width, height = size
    # A grid that was found may pass the image's edge a little, and must be accepted back.
    x, y = width / 10, height / 10
    if not (-x <= left < right <= width + x and -y <= top < bottom <= height + y):
        raise BoardError(
            f"box must be (left, top, right, bottom) within the {width}x{height} image, "
            f"not ({left}, {top}, {right}, {bottom})"
        )
    return float(left), float(top), float(right), float(bottom)
