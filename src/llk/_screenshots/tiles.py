"""Which looks are tiles, and which are scenery. Each test marks the cells that pass it."""

from dataclasses import replace

import numpy as np

from . import thresholds as tuned
from .arguments import Named
from .evidence import Evidence
from .grid import UNKNOWN, WALL, Mask
from .kinds import FoundKinds


def find_tiles(seen: Evidence, named: Named) -> FoundKinds:
    """The tests run from the surest to the least sure, and the later ones use what is decided."""
    kinds = _as_named(seen, named)
    repeated = _repeats_a_picture(seen, kinds)
    frameless = repeated & kinds.mostly(seen.fit.unlike_a_tile)
    tiles = _is_named_as_a_tile(seen, kinds) | repeated & ~frameless
    tiles |= kinds.new & _is_a_lone_tile(seen, tiles)

    # A strong picture with no frame, and a frame with no picture, may each be a tile or not.
    frameless_tiles = frameless & kinds.mostly(seen.has_much_detail)
    tiles |= frameless_tiles
    blank = _is_an_empty_frame(seen, kinds) & _is_no_commoner_than_a_tile(kinds, tiles)
    tiles |= blank & _cannot_be_the_floor(kinds, blank, tiles)
    left_out = (blank | _may_be_a_faint_wall(seen, kinds, frameless, tiles)) & ~tiles
    return replace(kinds, tiles=tiles, unsure=frameless_tiles & ~kinds.grouped | left_out)


def _as_named(seen: Evidence, named: Named) -> FoundKinds:
    """Each look starts as a kind, with what the caller and an earlier reading said of it."""
    given = np.r_[np.full(seen.on_screen.sum(), UNKNOWN), seen.style.labels]
    given[named.walls] = WALL
    in_groups = np.isin(given, [label for group in named.earlier_groups for label in group])
    in_groups[[place for group in named.groups for place in group]] = True
    grouped, nothing = np.isin(seen.look, seen.look[in_groups]), np.zeros_like(in_groups)
    return FoundKinds(seen.look, seen.on_screen, given, grouped, tiles=nothing, unsure=nothing)


def _is_named_as_a_tile(seen: Evidence, kinds: FoundKinds) -> Mask:
    """An earlier reading labelled it, or the caller put it in a group and it shows something."""
    return (kinds.known > 0) | kinds.new & kinds.grouped & kinds.mostly(seen.has_detail)


def _repeats_a_picture(seen: Evidence, kinds: FoundKinds) -> Mask:
    """Tiles come in pairs. Two cells of a photo may be near in colour, but not in shape too."""
    same_shape = kinds.mostly(seen.likeness.max(1) > tuned.RESEMBLANCE)
    return kinds.new & (kinds.sizes > 1) & kinds.mostly(seen.has_detail) & same_shape


def _is_a_lone_tile(seen: Evidence, paired: Mask) -> Mask:
    """A face with no twin is a tile if it has the frame, or enough of it."""
    fit, faces = seen.fit, seen.has_much_detail & seen.style.frame.exists & ~paired
    # A large face may spoil the edges, so on a full board either they or the colours will do.
    half_framed = faces & ((fit.edges > tuned.FAINT_EDGES) | (fit.colours > tuned.EXACT_COLOURS))
    if (paired | half_framed | fit.framed & ~seen.has_detail).all():
        return np.asarray(half_framed)
    return np.asarray(faces & fit.framed)


def _is_no_commoner_than_a_tile(kinds: FoundKinds, tiles: Mask) -> Mask:
    """What shows much more often than any kind of tile is the floor."""
    return np.asarray(kinds.sizes <= kinds.sizes[tiles].max(initial=0) + tuned.COUNT_SLACK)


def _is_an_empty_frame(seen: Evidence, kinds: FoundKinds) -> Mask:
    """It is a blank tile, such as mahjong's white dragon, or a slot in the floor."""
    plain = ~kinds.mostly(seen.has_detail)
    return kinds.new & (kinds.sizes > 1) & plain & kinds.mostly(seen.fit.framed)


def _may_be_a_faint_wall(seen: Evidence, kinds: FoundKinds, frameless: Mask, tiles: Mask) -> Mask:
    """One picture repeats, and the rest of the floor is mostly plain, as a wallpaper is not."""
    scenery = kinds.new & kinds.mostly(seen.has_detail) & ~tiles
    twinned = kinds.mostly(seen.likeness.max(1) > tuned.TWIN)
    stands_out = (2 * kinds.sizes >= scenery.sum()) & _is_no_commoner_than_a_tile(kinds, tiles)
    return np.asarray(frameless & twinned & stands_out)


def _cannot_be_the_floor(kinds: FoundKinds, blank: Mask, tiles: Mask) -> Mask:
    """The floor shows elsewhere and looks different, or the blanks have a kind's usual count."""
    floor_shows = (kinds.new & ~tiles & ~blank).any()
    return np.asarray(floor_shows | (kinds.sizes == kinds.usual_size(tiles)))
