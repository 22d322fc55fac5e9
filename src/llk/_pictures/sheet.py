"""A contact sheet: many diagrams, small and in rows, each under a heading and its caption."""

import math
import textwrap
from collections.abc import Iterator, Sequence

from .._support.text import printable
from .diagram import PAPER, STONE, WHITE, DrawnGrid, Placement, cell_shapes
from .shapes import Picture, Rectangle, Shape, Text

CARD_EDGE = "#dcd9cf"
MOST_CAPTION_LINES = 4

# These are pixels.
USUAL_CELL = 28
LARGEST_GRID = 560  # a side; a larger grid gets smaller cells
NARROWEST_CARD = 200
GAP, PADDING = 14, 12  # between cards, and inside one
HEADING_SIZE, HEADING_HEIGHT = 16, 20
CAPTION_SIZE, CAPTION_COLUMN, LINE_HEIGHT = 12, 7, 16


def lay_out_sheet(entries: Sequence[tuple[str, DrawnGrid]]) -> Picture:
    """Each entry is a heading and a diagram. The cards are equally wide, and fill rows."""
    grid_sizes = [_grid_size(diagram) for _, diagram in entries]
    width = max(NARROWEST_CARD, *(across for across, _ in grid_sizes)) + 2 * PADDING
    heights = [_card_height(diagram, width) for _, diagram in entries]
    # This many columns make the sheet about square.
    columns = min(math.ceil(math.sqrt(sum(heights) / width)), len(entries))
    shapes: list[Shape] = []
    top = GAP
    for first in range(0, len(entries), columns):
        height = max(heights[first : first + columns])
        for column, (heading, diagram) in enumerate(entries[first : first + columns]):
            left = GAP + column * (width + GAP)
            shapes += _card(heading, diagram, left, top, width, height)
        top += height + GAP
    return Picture(GAP + columns * (width + GAP), top, PAPER, shapes)


def _cell_size(diagram: DrawnGrid) -> int:
    return min(USUAL_CELL, LARGEST_GRID // max(diagram.shape))


def _grid_size(diagram: DrawnGrid) -> tuple[int, int]:
    rows, cols = diagram.shape
    return cols * _cell_size(diagram), rows * _cell_size(diagram)


def _caption_lines(diagram: DrawnGrid, card_width: int) -> list[str]:
    columns = (card_width - 2 * PADDING) // CAPTION_COLUMN
    caption = printable(diagram.caption)
    return textwrap.wrap(
        caption, columns, break_on_hyphens=False, max_lines=MOST_CAPTION_LINES, placeholder=" ..."
    )


def _card_height(diagram: DrawnGrid, card_width: int) -> int:
    words = HEADING_HEIGHT + LINE_HEIGHT * len(_caption_lines(diagram, card_width))
    return words + _grid_size(diagram)[1] + 3 * PADDING


def _card(
    heading: str, diagram: DrawnGrid, left: int, top: int, width: int, height: int
) -> Iterator[Shape]:
    yield Rectangle((left + width // 2, top + height // 2), width, height, 6, WHITE, CARD_EDGE)
    x, y = left + PADDING, top + PADDING + HEADING_SIZE
    yield Text((x, y), printable(heading), HEADING_SIZE, centred=False)
    for line in _caption_lines(diagram, width):
        y += LINE_HEIGHT
        yield Text((x, y), line, CAPTION_SIZE, STONE, centred=False)
    grid_left = left + (width - _grid_size(diagram)[0]) // 2
    yield from cell_shapes(diagram, Placement(grid_left, y + PADDING, _cell_size(diagram)))
