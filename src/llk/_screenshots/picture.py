"""A reading drawn over its screenshot."""

from collections.abc import Iterable, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .._board.board import Cell
from .._pictures.diagram import ROUTE_COLOURS
from .grid import Indices, PixelGrid

LINES, DOUBT = (0, 200, 255, 170), (255, 0, 60)


def annotated(
    image: Image.Image,
    grid: PixelGrid,
    labels: Indices,
    doubtful: Iterable[Cell],
    routes: Iterable[Sequence[Cell]],
) -> Image.Image:
    picture = image.copy()
    pen = ImageDraw.Draw(picture, "RGBA")
    side = min(grid.width, grid.height)
    thin = max(1, round(side / 40))
    for row in range(grid.rows + 1):
        pen.line([grid.point(row, 0), grid.point(row, grid.cols)], LINES, thin)
    for col in range(grid.cols + 1):
        pen.line([grid.point(0, col), grid.point(grid.rows, col)], LINES, thin)
    for row, col in doubtful:
        corners = [grid.point(row, col), grid.point(row + 1, col + 1)]
        pen.rectangle(corners, (*DOUBT, 60), DOUBT, 3 * thin)
    text_size = max(9, round(side * 0.28))
    font = ImageFont.load_default(text_size)
    for row, col in np.argwhere(labels).tolist():
        text = "#" if labels[row, col] < 0 else str(labels[row, col])
        corner = grid.point(row + 0.08, col + 0.08)
        left, top, right, bottom = pen.textbbox(corner, text, font, "lt")
        pen.rectangle((left - thin, top - thin, right + thin, bottom + thin), (0, 0, 0, 190))
        pen.text(corner, text, "white", font, "lt")
    for number, (route, colour) in enumerate(zip(routes, ROUTE_COLOURS, strict=False), 1):
        inset = 0.52 + 0.07 * (number % 4)  # so that routes along one line all show
        bends = np.array([grid.point(row + inset, col + inset) for row, col in route])
        # The ring around the board may be off the picture.
        points = [(x, y) for x, y in bends.clip(3, np.subtract(image.size, 4)).tolist()]
        pen.line(points, "white", 5 * thin, "curve")
        pen.line(points, colour, 3 * thin, "curve")
        for x, y in (points[0], points[-1]):
            radius = 0.8 * text_size
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour, "white", thin)
            pen.text((x, y), str(number), "white", font, "mm")
    return picture
