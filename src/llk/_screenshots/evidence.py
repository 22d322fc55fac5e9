"""Everything that is measured of the cells, before anything is decided."""

from typing import NamedTuple

import numpy as np

from . import thresholds as tuned
from .faces import FaceImages
from .frames import Fit
from .grid import Floats, Indices, Mask
from .links import Links
from .style import GameStyle
from .twins import detail_both_ways, likeness, slopes


class Evidence(NamedTuple):
    """Each array has an entry for each cell on the screen, then for each of the style's samples."""

    style: GameStyle
    cells: Floats
    on_screen: Mask
    likeness: Floats  # of each cell to every other
    has_detail: Mask  # enough to be a face
    has_much_detail: Mask
    strokes: Floats  # its detail the way that has most, as a share of a typical face's
    fit: Fit
    links: Links
    look: Indices  # cells that differ only by noise share a number


def measure(on_screen: Floats, style: GameStyle) -> Evidence:
    cells = np.concatenate([on_screen, style.samples])
    changes = slopes(cells)
    (details, strokes), fit = detail_both_ways(changes), style.frame.fit(cells)
    has_detail = details > max(tuned.LEAST_DETAIL, tuned.SOME_DETAIL * style.detail)
    faces = FaceImages(cells, style.see_through)
    links = Links.among(faces, style.trust, style.tolerance, _comparable(details, has_detail))
    return Evidence(
        style,
        cells,
        on_screen=np.arange(len(cells)) < len(on_screen),
        likeness=likeness(changes),
        has_detail=has_detail,
        has_much_detail=details > tuned.MUCH_DETAIL * style.detail,
        strokes=strokes / style.detail,
        fit=fit,
        links=links,
        look=links.looks(style.tolerance, len(cells)),
    )


def _comparable(details: Floats, has_detail: Mask) -> Mask:
    """Says which cells may be the same. A faint face is near a blank, but has far more detail."""
    as_detailed = details[:, None] < tuned.DETAIL_RATIO * details
    return np.asarray(as_detailed & as_detailed.T | ~(has_detail[:, None] | has_detail))
