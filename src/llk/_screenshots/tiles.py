"""Which groups of cells are tiles, and which are scenery."""

from .evidence import UNKNOWN, Evidence
from .grid import Mask
from .twins import AKIN


def find_tiles(seen: Evidence) -> tuple[Mask, Mask]:
    """The cells that hold tiles, and the cells for which that was a close call."""
    known, sizes = seen.known, seen.sizes
    busy, framed, foreign = map(seen.mostly, (seen.busy, seen.fit.framed, seen.fit.foreign))
    new = known == UNKNOWN
    repeated = busy & (sizes > 1) & seen.mostly(seen.likeness.max(1) > AKIN)
    tiles = (known > 0) | new & (busy & framed | repeated & ~foreign)

    # These two may be kinds of tile, or may be how this game draws an empty cell.
    strange = new & repeated & foreign & seen.mostly(seen.detail > seen.style.detail / 4)
    blank = new & ~busy & framed
    few = sizes <= sizes[tiles].max(initial=0) + 2
    floor_shows = (new & ~tiles & ~strange & ~blank).any()
    completes_set = sizes == seen.usual_size(tiles)
    tiles |= strange & (few | floor_shows) | blank & few & (floor_shows | completes_set)
    return tiles, strange | blank & few & ~tiles
