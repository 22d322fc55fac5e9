"""How one game looks, learnt from the twins in one screenshot."""

from typing import NamedTuple

import numpy as np

from .faces import Faces
from .frames import Frame
from .grid import Floats, Indices
from .links import Links
from .thresholds import BOLD_TWIN, FAINT, MOST_LONE_FACES, SEE_THROUGH_COST
from .twins import detail, find_twins, slopes


class Style(NamedTuple):
    """A pickled reading holds one, so its fields and its module stay as they are."""

    frame: Frame
    detail: float  # of a typical face
    see_through: bool
    trust: Floats
    tolerance: float
    samples: Floats  # a cell for each label so far, which a later reading matches
    labels: Indices


def learn_style(cells: Floats) -> Style | None:
    """The result is None if no cell has a twin."""
    twins = find_twins(cells)
    if not len(twins.first):
        return None
    details = detail(slopes(cells))
    # A wallpaper's cells may have twins too, and outnumber the tiles, but they are fainter.
    bold = details > BOLD_TWIN * np.quantile(details[twins.first], 0.9)
    frame = Frame(cells[twins.first[bold[twins.first]]])
    typical = float(np.median(details[twins.first[bold[twins.first]]]))
    sure = ~frame.fit(cells).foreign & (details > typical / 6)
    pairs = np.array([twins.first, twins.second])
    places, ends = np.unique(pairs[:, sure[twins.first]], return_inverse=True)
    tiles, (first, second) = cells[places], ends.reshape(2, -1)

    def trial(see_through: bool) -> tuple[float, Style]:
        faces = Faces(tiles, see_through)
        trust = faces.trust(first, second)
        # Among icons on a varied ground, a face that seems to occur once is no flower.
        most_lone = MOST_LONE_FACES if frame.exists and not see_through else 0
        tolerance, score = Links.among(faces, trust, FAINT).best_tolerance(len(tiles), most_lone)
        style = Style(frame, typical, see_through, trust, tolerance, cells[:0], places[:0])
        # A ground that differs may be all that tells two kinds apart, so that needs more proof.
        return score - SEE_THROUGH_COST * see_through, style

    return max(trial(False), trial(True), key=lambda trial: trial[0])[1]
