"""How one game looks, learnt from the twins in one screenshot."""

from typing import NamedTuple

import numpy as np

from . import thresholds as tuned
from .faces import FaceImages, trust_in_middle
from .frames import TileFrame
from .grid import Floats, Indices
from .links import Links
from .twins import detail_both_ways, find_twins, slopes


class GameStyle(NamedTuple):
    """A pickled reading holds one, so its fields and its module stay as they are."""

    frame: TileFrame
    detail: float  # of a typical face
    see_through: bool
    trust: Floats  # the weight of each sample of a face
    tolerance: float
    samples: Floats  # a cell for each label so far, which a later reading matches
    labels: Indices


def learn_style(cells: Floats) -> GameStyle | None:
    """The result is None if no cell has a twin."""
    twinned = cells[find_twins(cells).first]
    if not len(twinned):
        return None
    details, _ = detail_both_ways(slopes(twinned))
    # A wallpaper's cells may have twins too, and outnumber the tiles, but they are fainter.
    bold = details > tuned.BOLD_TWIN * np.quantile(details, tuned.BOLDEST_TWINS)
    tiles, typical = twinned[bold], float(np.median(details[bold]))
    frame, trust, no_labels = TileFrame(tiles), trust_in_middle(), np.empty(0, np.intp)

    def trial(see_through: bool) -> tuple[float, GameStyle]:
        links = Links.among(FaceImages(tiles, see_through), trust, tuned.FAINT)
        # Among icons on a varied ground, a face that seems to occur once is no flower.
        most_lone = tuned.MOST_LONE_FACES if frame.exists and not see_through else 0
        tolerance, score = links.best_tolerance(len(tiles), most_lone)
        style = GameStyle(frame, typical, see_through, trust, tolerance, cells[:0], no_labels)
        # A ground that differs may be all that tells two kinds apart, so that needs more proof.
        return score - tuned.SEE_THROUGH_COST * see_through, style

    return max(trial(False), trial(True), key=lambda trial: trial[0])[1]


Style = GameStyle  # as pickles from 0.1 and 0.2 name it
