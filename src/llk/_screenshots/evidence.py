"""Everything that is measured of the cells, before anything is decided."""

from typing import NamedTuple

import numpy as np

from .faces import Faces
from .frames import Fit
from .grid import TINY, Floats, Indices, Mask
from .links import Links
from .style import Style
from .thresholds import (
    BOLD,
    BUSY,
    DETAIL_RATIO,
    LEAST_DETAIL,
    PLAIN_COLOURS,
    PLAIN_EDGES,
)
from .twins import detail, likeness, slopes


class Evidence(NamedTuple):
    """Each array has an entry for each cell on the screen, then for each of the style's samples."""

    style: Style
    cells: Floats
    on_screen: Mask
    likeness: Floats  # of each cell to every other
    busy: Mask  # it has enough detail to be a face
    bold: Mask  # it has plenty
    fit: Fit
    links: Links
    look: Indices  # cells that differ only by noise share a number


def measure(on_screen: Floats, style: Style) -> Evidence:
    cells = np.concatenate([on_screen, style.samples])
    changes = slopes(cells)
    details, alike, fit = detail(changes), likeness(changes), style.frame.fit(cells)
    busy = details > max(LEAST_DETAIL, BUSY * style.detail)
    comparable = _comparable(cells, details, busy, fit)
    links = Links.among(Faces(cells, style.see_through), style.trust, style.tolerance, comparable)
    return Evidence(
        style,
        cells,
        on_screen=np.arange(len(cells)) < len(on_screen),
        likeness=alike,
        busy=busy,
        bold=details > BOLD * style.detail,
        fit=fit,
        links=links,
        look=links.looks(style.tolerance, len(cells)),
    )


def _comparable(cells: Floats, details: Floats, busy: Mask, fit: Fit) -> Mask:
    """Says which cells may be the same: a faint face is near a blank, and a blank the floor."""

    def within(values: Floats, most: float) -> Mask:
        return np.asarray(abs(values[:, None] - values) < most)

    plain_and_alike = within(fit.edges, PLAIN_EDGES)
    for channel in cells.mean((2, 3)).T:
        plain_and_alike &= within(channel, PLAIN_COLOURS)
    as_detailed = within(np.log(details + TINY), np.log(DETAIL_RATIO))
    return np.where(busy[:, None] | busy, as_detailed, plain_and_alike)
