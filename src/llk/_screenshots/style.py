"""How one game looks, learnt from the twins in one screenshot."""

from typing import NamedTuple

import numpy as np

from .._support.errors import BoardError
from .faces import Faces
from .frames import Frame
from .grid import Floats, Indices
from .groups import Links
from .twins import NO_BOARD, detail, find_twins, slopes


class Style(NamedTuple):
    frame: Frame
    detail: float  # of a typical face
    see_through: bool
    trust: Floats
    tolerance: float
    samples: Floats  # a cell for each label so far, which a later reading matches
    labels: Indices


def learn_style(cells: Floats) -> Style:
    twins = find_twins(cells)
    if not len(twins.first):
        raise BoardError(NO_BOARD)
    details = detail(slopes(cells))
    # A wallpaper's cells may have twins too, and outnumber the tiles, but they are fainter.
    bold = twins.first[details[twins.first] > np.quantile(details[twins.first], 0.9) / 5]
    frame = Frame(cells[bold])
    typical = float(np.median(details[bold]))
    sure = ~frame.fit(cells).foreign & (details > typical / 6)
    pairs = np.array([twins.first, twins.second])
    places, ends = np.unique(pairs[:, sure[twins.first]], return_inverse=True)
    tiles, (first, second) = cells[places], ends.reshape(2, -1)

    def trial(see_through: bool) -> tuple[float, bool, Floats, float]:
        faces = Faces(tiles, see_through)
        trust = faces.trust(first, second)
        tolerance, score = Links.among(faces, trust).best_tolerance(len(tiles))
        # A ground that differs may be all that tells two kinds apart, so that needs more proof.
        return score - 0.5 * see_through, see_through, trust, tolerance

    _, see_through, trust, tolerance = max(trial(False), trial(True), key=lambda trial: trial[0])
    return Style(frame, typical, see_through, trust, tolerance, cells[:0], places[:0])
