"""Where a grid's tiles, its routes, the numbers of its moves and a caption go in a picture."""

from collections.abc import Iterator, Sequence
from colorsys import hls_to_rgb
from typing import NamedTuple

from .._support.text import printable, text_width
from .shapes import Picture, Point, Polyline, Rectangle, Shape, Text, Titled

RowCol = tuple[int, int]

PAPER, STONE, EDGE, ALARM, WHITE = "#fbfaf6", "#55595e", "#a9a69c", "#d1342f", "#ffffff"
# A route needs a colour of its own, and more routes than these would hide the tiles.
ROUTE_COLOURS = (
    "#dd3333", "#2266cc", "#118844", "#8833bb", "#cc6600", "#008888", "#cc2277", "#664433",
)  # fmt: skip
GOLDEN_TURN = 0.618  # of the colour wheel from kind to kind, which keeps hues far apart

LONGEST_LABEL, LONGEST_CAPTION = 7, 160  # characters

# The rest are pixels. Those of a tile are for a cell of full size, and shrink with it.
FULL_CELL, TILE, CORNER, ALARM_EDGE = 40, 36, 5, 3
LABEL_SIZE, LABEL_ROOM = 17, 52  # the room is for the size times the label's width in columns
SMALLEST_LABELLED_CELL = 12
ROUTE_WIDTH, ROUTE_SHIFTS = 3, (-4, -1, 2, 5)  # shifted, so that routes along one line all show
BADGE_SHIFT, BADGE_HEIGHT, BADGE_TEXT, BADGE_DIGIT, BADGE_PADDING = -13, 14, 10, 6, 5
CAPTION_SIZE, CAPTION_COLUMN, CAPTION_HEIGHT = 13, 7, 24


class DrawnTile(NamedTuple):
    cell: RowCol
    label: str
    kind: int  # tiles of one kind share a tint
    is_unpaired: bool


class DrawnMove(NamedTuple):
    """A move: the cells that get its number, and its route's corners if that is to be drawn."""

    cells: Sequence[RowCol]
    route: Sequence[RowCol]


class DrawnGrid(NamedTuple):
    """All that there is to show of one grid."""

    shape: tuple[int, int]
    tiles: Sequence[DrawnTile]
    walls: Sequence[RowCol]
    steps: Sequence[DrawnMove] = ()
    caption: str = ""


class Placement(NamedTuple):
    """Where the top left corner of a grid is, and how large its cells are."""

    left: int
    top: int
    cell: int

    def centre(self, cell: RowCol, shift: int = 0) -> Point:
        row, col = cell
        inset = self.cell // 2 + shift
        return self.left + col * self.cell + inset, self.top + row * self.cell + inset

    def scaled(self, length: int) -> int:
        return max(length * self.cell // FULL_CELL, 1)


def lay_out(diagram: DrawnGrid) -> Picture:
    """The diagram at full size, with a ring of one cell around it for routes to use."""
    frame = Placement(FULL_CELL, FULL_CELL, FULL_CELL)
    shapes = [*cell_shapes(diagram, frame), *_step_shapes(diagram.steps, frame)]
    height, width = ((side + 2) * FULL_CELL for side in diagram.shape)
    if caption := printable(diagram.caption)[:LONGEST_CAPTION]:
        width = max(width, CAPTION_COLUMN * text_width(caption) + FULL_CELL)
        height += CAPTION_HEIGHT
        start = (FULL_CELL // 2, height - CAPTION_HEIGHT // 2)
        shapes.append(Text(start, caption, CAPTION_SIZE, centred=False))
    return Picture(width, height, PAPER, shapes)


def cell_shapes(diagram: DrawnGrid, frame: Placement) -> Iterator[Shape]:
    for cell in diagram.walls:
        yield _square(cell, STONE, frame)
    for tile in diagram.tiles:
        yield _tile_shape(tile, frame)


def _square(cell: RowCol, fill: str, frame: Placement) -> Rectangle:
    side = frame.scaled(TILE)
    return Rectangle(frame.centre(cell), side, side, frame.scaled(CORNER), fill)


def _tile_shape(tile: DrawnTile, frame: Placement) -> Shape:
    box = _square(tile.cell, _tint(tile.kind), frame)._replace(edge=EDGE)
    if tile.is_unpaired:
        box = box._replace(edge=ALARM, thickness=frame.scaled(ALARM_EDGE), role="unpaired")
    if frame.cell < SMALLEST_LABELLED_CELL:
        return box
    label = printable(tile.label)
    shown = label if len(label) <= LONGEST_LABEL else f"{label[:3]}…{label[-3:]}"
    size = frame.scaled(min(LABEL_SIZE, LABEL_ROOM // max(text_width(shown), 1)))
    x, y = box.centre
    return Titled(label, [box, Text((x, y + size // 3), shown, size)])


def _tint(kind: int) -> str:
    channels = hls_to_rgb(kind * GOLDEN_TURN % 1, l=0.88, s=0.6)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def _step_shapes(steps: Sequence[DrawnMove], frame: Placement) -> list[Shape]:
    routes: list[Shape] = []
    badges: list[Shape] = []
    for index, step in enumerate(steps):
        colour = STONE
        if step.route:
            colour, shift = ROUTE_COLOURS[index], ROUTE_SHIFTS[index % len(ROUTE_SHIFTS)]
            corners = [frame.centre(cell, shift) for cell in step.route]
            routes.append(Polyline(corners, colour, ROUTE_WIDTH, opacity=0.6))
        for cell in step.cells:
            badges += _badge(frame.centre(cell, BADGE_SHIFT), str(index + 1), colour)
    return routes + badges  # numbers go over every route


def _badge(centre: Point, number: str, colour: str) -> list[Shape]:
    x, y = centre
    width = max(BADGE_HEIGHT, BADGE_DIGIT * len(number) + BADGE_PADDING)
    return [
        Rectangle(centre, width, BADGE_HEIGHT, BADGE_HEIGHT // 2, colour),
        Text((x, y + BADGE_TEXT * 2 // 5), number, BADGE_TEXT, WHITE),
    ]
