"""The steps from a picture to its labels and doubts, in their order."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from .arguments import MOST_CELLS, LabelGroups, Named, checked_shape
from .dealt import is_dealt, other_side
from .doubts import doubtful_kinds, repainted, two_faces_in_one
from .evidence import Evidence, measure
from .floor import Floor, check_floor, first_floor
from .grid import Indices, Mask, PixelGrid
from .hints import doubt_marked_pair, join_lit_pair
from .labelling import label_kinds
from .leftovers import find_leftovers
from .light import in_earlier_light
from .parity import join_strays
from .placing import likely_grids, without
from .style import GameStyle, learn_style
from .tiles import find_tiles
from .walls import wall_like

MOST_BOARDS = 3  # each costs a search; two cuts also leave one of four boards in a square


class Reading(NamedTuple):
    """The arrays have an entry for each cell of the grid, in reading order."""

    grid: PixelGrid
    labels: Indices
    groups: LabelGroups
    style: GameStyle
    floor: Floor
    doubtful: Mask
    lasting: Mask  # the doubtful cells that stay so while they show the same face


def find_and_read(image: Image.Image, most_boards: int = MOST_BOARDS) -> Reading | None:
    """Reads the first of the likely grids that holds a deal."""
    too_large = None
    for grid in likely_grids(image):
        if grid.rows * grid.cols > MOST_CELLS:  # probably text, so a later grid may be the board
            too_large = grid
            continue
        if not (found := read_grid(image, grid, Named())):
            continue
        labels = found.labels.reshape(grid.shape)
        # A second board spoils the pitch and the offset, so the search starts again without it.
        side = other_side(labels, grid, image.size) if most_boards > 1 else None
        if side and (alone := find_and_read(without(image, side), most_boards - 1)):
            return alone
        # Unnamed walls leave a deal clear, but what outnumbers its tiles is a wallpaper.
        walls = found.lasting & (2 * found.lasting.sum() <= np.count_nonzero(labels))
        doubtful = (found.doubtful & ~walls).reshape(grid.shape)
        if is_dealt(labels, doubtful, found.style.frame.exists):
            return found
    if too_large:
        checked_shape(too_large.shape)  # the error names the limit
    return None


def read_grid(
    image: Image.Image, grid: PixelGrid, named: Named, earlier: Reading | None = None
) -> Reading | None:
    """The result is None if there is no earlier reading, and the grid shows no tiles."""
    cells = grid.cut(image)
    style = earlier.style if earlier else learn_style(cells)
    if style is None:
        return None
    seen = measure(cells, style)
    if (unveiled := in_earlier_light(seen)) is not None:
        cells, seen = unveiled, measure(unveiled, style)
    kinds = find_tiles(seen, named)
    kinds = join_strays(seen, kinds)
    kinds = find_leftovers(seen, kinds, _may_hide_a_tile(seen, earlier))
    kinds = join_lit_pair(seen, kinds)
    kinds = doubt_marked_pair(seen, kinds)
    found = label_kinds(seen, kinds, named)
    doubtful = doubtful_kinds(seen, kinds, found)

    labels = found.labels
    if earlier and earlier.grid.shape == grid.shape:
        lasting = earlier.lasting & (labels == earlier.labels)
        lasting |= repainted(earlier.labels, labels, style.labels.max(initial=0))
        floor, hidden = check_floor(cells, found, earlier.floor)
        blank_frame = image.getcolors(1) is not None  # its colour may happen to be the floor's
        doubtful |= hidden | blank_frame
    elif labels.any():
        lasting = wall_like(labels.reshape(grid.shape), seen.fit).ravel()
        lasting |= two_faces_in_one(seen, kinds)
        floor = first_floor(cells, found)
    else:
        return None
    return Reading(grid, labels, found.groups, found.style, floor, doubtful | lasting, lasting)


def _may_hide_a_tile(seen: Evidence, earlier: Reading | None) -> Mask:
    """A missed tile was in doubt from the first look, unlike the floor that moves uncover."""
    suspects = seen.on_screen.copy()
    if earlier and len(earlier.doubtful) == suspects.sum():
        suspects[seen.on_screen] = earlier.doubtful
    return suspects
