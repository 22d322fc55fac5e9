"""The steps from a picture to its labels and doubts, in their order."""

from typing import NamedTuple

from PIL import Image

from .arguments import MOST_CELLS, Groups, Named, checked_shape
from .dealt import is_dealt
from .doubts import doubtful_kinds
from .evidence import measure
from .floor import Floor, check_floor, first_floor
from .grid import Grid, Indices, Mask
from .labelling import label_kinds
from .layout import laid_out
from .parity import join_hinted_pair, join_strays
from .placing import likely_grids, without
from .players import other_side
from .style import Style, learn_style
from .tiles import find_tiles

MOST_BOARDS = 3  # each costs a search; two cuts also leave one of four boards in a square


class Reading(NamedTuple):
    """The arrays have an entry for each cell of the grid, in reading order."""

    grid: Grid
    labels: Indices
    groups: Groups
    style: Style
    floor: Floor
    doubtful: Mask
    wall_like: Mask  # some of the doubtful cells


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
        doubtful = (found.doubtful & ~found.wall_like).reshape(grid.shape)
        if is_dealt(labels, doubtful, found.style.frame.exists):
            return found
    if too_large:
        checked_shape(too_large.shape)  # the error names the limit
    return None


def read_grid(
    image: Image.Image, grid: Grid, named: Named, earlier: Reading | None = None
) -> Reading | None:
    """The result is None if there is no earlier reading, and the grid shows no tiles."""
    cells = grid.cut(image)
    style = earlier.style if earlier else learn_style(cells)
    if style is None:
        return None
    seen = measure(cells, style)
    kinds = find_tiles(seen, named)
    kinds = join_strays(seen, kinds)
    kinds = join_hinted_pair(seen, kinds)
    found = label_kinds(seen, kinds, named)
    doubtful = doubtful_kinds(seen, kinds, found)

    labels = found.labels
    if earlier and earlier.grid.shape == grid.shape:
        wall_like = earlier.wall_like & (labels == earlier.labels)
        floor, hidden = check_floor(cells, found, earlier.floor)
        blank_frame = image.getcolors(1) is not None  # its colour may happen to be the floor's
        doubtful |= hidden | blank_frame
    elif labels.any():
        wall_like = laid_out(labels.reshape(grid.shape), seen.fit).ravel()
        floor = first_floor(cells, found)
    else:
        return None
    return Reading(grid, labels, found.groups, found.style, floor, doubtful | wall_like, wall_like)
