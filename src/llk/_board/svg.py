"""Boards as SVG, with moves drawn on them."""

from collections.abc import Sequence
from colorsys import hls_to_rgb
from html import escape

import numpy as np

from .legend import EMPTY, WALL, Labelled
from .text import printable, text_width

Route = Sequence[tuple[int, int]]

CELL = 40  # pixels
MOST_SHOWN = 100  # rows, and columns
ROUTE_COLOURS = ("#d33", "#26c", "#184", "#83b", "#c60", "#088", "#c27", "#643")


def draw(board: Labelled, routes: Sequence[Route] = (), caption: str = "") -> str:
    """The board with the routes numbered, and its unpaired tiles marked."""
    kinds = board._kinds[:MOST_SHOWN, :MOST_SHOWN]
    if kinds.shape != board._kinds.shape:
        caption += " Showing the top left {}x{} of {}x{}.".format(*kinds.shape, *board._kinds.shape)
    caption = printable(caption.strip())[:160]
    width = max((kinds.shape[1] + 2) * CELL, 7 * text_width(caption) + CELL)
    height = (kinds.shape[0] + 2) * CELL + (24 if caption else 0)
    odd = board._odd_kinds()
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">',
        f'<rect width="{width}" height="{height}" fill="#fbfaf6"/>',
        *(_cell(board, cell, int(k), k in odd) for cell, k in np.ndenumerate(kinds) if k != EMPTY),
        *(_route(number, route) for number, route in enumerate(routes)),
        f'<text x="{CELL // 2}" y="{height - 12}" font-size="13" text-anchor="start">'
        f"{escape(caption)}</text></svg>\n",
    ]
    return "\n".join(parts)


def _centre(cell: Sequence[int], nudge: int = 0) -> tuple[int, int]:
    return (cell[1] + 1) * CELL + CELL // 2 + nudge, (cell[0] + 1) * CELL + CELL // 2 + nudge


def _cell(board: Labelled, cell: Sequence[int], kind: int, unpaired: bool) -> str:
    x, y = _centre(cell)
    box = f'<rect x="{x - 18}" y="{y - 18}" width="36" height="36" rx="5"'
    if kind == WALL:
        return f'{box} fill="#55595e"/>'
    label = printable(board._legend.label(kind))
    shown = label if len(label) <= 5 else "…" + label[-4:]
    size = min(17, 58 // max(text_width(shown), 1))
    edge = 'class="unpaired" stroke="#d1342f" stroke-width="3"' if unpaired else 'stroke="#a9a69c"'
    return (
        f'<g><title>{escape(label)}</title>{box} fill="{_tint(kind)}" {edge}/>'
        f'<text x="{x}" y="{y + size // 3}" font-size="{size}">{escape(shown)}</text></g>'
    )


def _tint(kind: int) -> str:
    return "#" + bytes(round(255 * c) for c in hls_to_rgb(kind * 0.618 % 1, 0.88, 0.6)).hex()


def _route(number: int, route: Route) -> str:
    colour = ROUTE_COLOURS[number]
    nudge = (number % 4) * 3 - 4  # so that routes along one line all show
    points = " ".join("{},{}".format(*_centre(cell, nudge)) for cell in route)
    badges = "".join(
        f'<circle cx="{x}" cy="{y}" r="8" fill="{colour}"/>'
        f'<text x="{x}" y="{y + 4}" font-size="11" fill="white">{number + 1}</text>'
        for x, y in (_centre(route[0], -13), _centre(route[-1], -13))
    )
    return (
        f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="3" '
        f'stroke-opacity="0.6" stroke-linejoin="round" stroke-linecap="round"/>{badges}'
    )
