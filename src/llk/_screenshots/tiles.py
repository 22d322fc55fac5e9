"""Which groups of cells are tiles, and which are scenery."""

from .evidence import UNKNOWN, Evidence
from .frames import CLEAR_EDGES, EXACT_EDGES
from .grid import Mask
from .twins import AKIN, TWIN


def find_tiles(seen: Evidence) -> tuple[Mask, Mask]:
    """The cells that hold tiles, and the cells for which that was a close call."""
    known, sizes = seen.known, seen.sizes
    busy, bold = seen.mostly(seen.busy), seen.mostly(seen.bold)
    framed, foreign = seen.mostly(seen.fit.framed), seen.mostly(seen.fit.foreign)
    akin, twinned = (seen.mostly(seen.likeness.max(1) > least) for least in (AKIN, TWIN))
    new = known == UNKNOWN
    repeated = busy & (sizes > 1) & akin
    # Scenery has a tile's colours now and then, so a lone cell needs more.
    convincing = (sizes > 1) | (bold | twinned) & (seen.fit.edges > CLEAR_EDGES)
    tiles = (known > 0) | new & (busy & framed & convincing | repeated & ~foreign)

    # These two may be kinds of tile, or may be how this game draws an empty cell.
    completes_set = sizes == seen.usual_size(tiles)
    strange = new & repeated & foreign & (bold | twinned & completes_set)
    blank = new & ~busy & framed & ((sizes > 1) | (seen.fit.edges > EXACT_EDGES))
    few = sizes <= sizes[tiles].max(initial=0) + 2
    floor_shows = (new & ~tiles & ~strange & ~blank).any()
    tiles |= strange & (few | floor_shows)
    tiles |= blank & few & (sizes > 1) & (floor_shows | completes_set)
    return tiles, strange | blank & few & ~tiles
