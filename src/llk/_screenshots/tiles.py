"""Which looks are tiles, and which are scenery."""

from dataclasses import replace

import numpy as np

from .arguments import Named
from .evidence import Evidence
from .grid import UNKNOWN, WALL, Mask
from .kinds import Kinds
from .thresholds import (
    AKIN,
    CLEAR_EDGES,
    COUNT_SLACK,
    EXACT_COLOURS,
    FAINT_EDGES,
    MOST_LONE_FACES,
    TWIN,
    WALL_SHARE,
)


def find_tiles(seen: Evidence, named: Named) -> Kinds:
    kinds = _as_named(seen, named)
    sizes, new, fit = kinds.sizes, kinds.known == UNKNOWN, seen.fit
    busy, bold = kinds.mostly(seen.busy), kinds.mostly(seen.bold)
    framed, foreign = kinds.mostly(fit.framed), kinds.mostly(fit.foreign)
    akin, twinned = (kinds.mostly(seen.likeness.max(1) > least) for least in (AKIN, TWIN))
    repeated = new & busy & (sizes > 1) & akin
    tiles = (kinds.known > 0) | repeated & ~foreign | new & busy & kinds.grouped
    tiles |= new & _lone_tiles(seen, tiles)

    # A bold picture with no frame, and a frame with no picture, may each be a tile or not.
    strange = repeated & foreign & bold
    few = sizes <= sizes[tiles].max(initial=0) + COUNT_SLACK
    blank = new & ~busy & framed & (sizes > 1) & few
    floor_shows = (new & ~tiles & ~strange & ~blank).any()
    tiles |= strange | blank & (floor_shows | (sizes == kinds.usual_size(tiles)))

    # Where the floor is plain, a picture that repeats may be a wall, and bold ones may be flowers.
    scenery = new & busy & ~tiles
    wall_like = repeated & twinned & few & (sizes >= WALL_SHARE * scenery.sum())
    few_and_bold = 1 < scenery.sum() <= MOST_LONE_FACES and bold[scenery].all()
    flower_like = scenery & (few_and_bold and not seen.style.frame.exists)
    unsure = strange & ~kinds.grouped | (blank | wall_like | flower_like) & ~tiles
    return replace(kinds, tiles=tiles, unsure=unsure)


def _as_named(seen: Evidence, named: Named) -> Kinds:
    """Each look starts as a kind, with what the caller and an earlier reading said of it."""
    given = np.r_[np.full(seen.on_screen.sum(), UNKNOWN), seen.style.labels]
    given[named.walls] = WALL
    in_groups = np.isin(given, [label for group in named.earlier_groups for label in group])
    in_groups[[place for group in named.groups for place in group]] = True
    grouped, nothing = np.isin(seen.look, seen.look[in_groups]), np.zeros_like(in_groups)
    return Kinds(seen.look, seen.on_screen, given, grouped, tiles=nothing, unsure=nothing)


def _lone_tiles(seen: Evidence, paired: Mask) -> Mask:
    """A face with no twin is a tile if it has the frame, or enough of it."""
    fit, faces = seen.fit, seen.bold & seen.style.frame.exists & ~paired
    # A large face may spoil the edges, so on a full board either they or the colours will do.
    spoilt = faces & ((fit.edges > FAINT_EDGES) | (fit.colours > EXACT_COLOURS))
    if (paired | spoilt | fit.framed & ~seen.busy).all():
        return np.asarray(spoilt)
    # On a plain floor it may have colours of its own. Parts of a photo have the edges by chance.
    plain_floor = faces.sum() <= MOST_LONE_FACES
    return np.asarray(faces & (fit.edges > CLEAR_EDGES) & (fit.framed | plain_floor))
