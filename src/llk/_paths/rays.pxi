# The lines of sight from one empty segment. Two that meet equal tiles are a move.
#
# Once that move is played the same two rays carry on to the tiles behind, so a long segment
# peels a huge board at a constant cost a move.

from libc.stdint cimport INT16_MAX, uint8_t
from libc.string cimport memset

from llk._grid.bits cimport next_occupied
from llk._grid.grid cimport (
    EMPTY, NOTHING_FALLS, Cell, Grid, Move, are_equal_tiles, bits_of, cell_on, holds, is_tile,
    kind_at,
)
from llk._paths.lanes cimport joined_by_lane
from llk._paths.sweep cimport MOST_RAYS, Ray, Rays
from llk._support.platform cimport debug_assert


cdef enum:
    BAND_WIDTH = 128  # cells that a ray peels before the others catch up, to share the cache


cdef inline void rays_reset(Rays* rays) noexcept nogil:
    rays.stamp = 0
    memset(rays.stamps, 0, sizeof(rays.stamps))


cdef inline void forget_waiting(Rays* rays) noexcept nogil:
    if rays.stamp == INT16_MAX:
        rays_reset(rays)
    rays.stamp += 1


cdef bint all_differ(Rays* rays, const uint8_t* kinds, int count, int stride) noexcept nogil:
    cdef int i
    forget_waiting(rays)
    for i in range(count):
        if rays.stamps[kinds[i * stride]] == rays.stamp:
            return False
        rays.stamps[kinds[i * stride]] = rays.stamp
    return True


cdef inline void add_pending(Rays* rays, Ray ray) noexcept nogil:
    debug_assert(rays.pending_count < MOST_RAYS)
    rays.pending[rays.pending_count] = ray
    rays.pending_count += 1


cdef bint still_joined(const Grid* grid, const Move* move) noexcept nogil:
    """This is not inline: a copy for each ray that a sweep casts takes seconds to compile."""
    return joined_by_lane(grid, move.a, move.b)


cdef inline bint still_links(const Grid* grid, const Move* move) noexcept nogil:
    """Since the first tile was seen it may have been taken, or others may have fallen."""
    return are_equal_tiles(grid, move.a, move.b) and (
        holds(grid, NOTHING_FALLS) or still_joined(grid, move)
    )


cdef inline Cell tip_of(Ray ray) noexcept nogil:
    return cell_on(ray.axis, ray.line, ray.tip)


cdef inline bint pair_up(
    Rays* rays, const Grid* grid, Ray ray, uint8_t kind, Move* move
) noexcept nogil:
    move[0] = Move(tip_of(rays.waiting[kind]), tip_of(ray))
    if not still_links(grid, move):
        return False
    rays.stamps[kind] = 0
    add_pending(rays, ray)
    add_pending(rays, rays.waiting[kind])
    return True


cdef inline bint meet_tile(
    Rays* rays, const Grid* grid, int axis, int line, int at, int step, bint may_wait, Move* move
) noexcept nogil:
    """A ray has stopped here. Pair the tile that it met, or let it wait."""
    cdef uint8_t kind = kind_at(grid, cell_on(axis, line, at))
    if rays.stamps[kind] == rays.stamp:
        if pair_up(rays, grid, Ray(axis, line, at, step), kind, move):
            return True
    if may_wait:
        # Storing whatever the ray met is faster than a branch that is hard to predict.
        rays.waiting[kind] = Ray(axis, line, at, step)
        rays.stamps[kind] = rays.stamp * is_tile(kind)
    return False


cdef inline int stop_of(const Grid* grid, int axis, int line, int after, int step) noexcept nogil:
    """A ray that leaves the board stops in the ring, which never holds a tile."""
    cdef int at = next_occupied(bits_of(grid, axis, line), after, step)
    return min(at, grid.lines[axis].length - 1) if step > 0 else max(at, 0)


cdef inline bint cast_ray(
    Rays* rays, const Grid* grid, int axis, int line, int after, int step, bint may_wait, Move* move
) noexcept nogil:
    """Look along a line from just beyond `after`."""
    cdef int at = stop_of(grid, axis, line, after, step)
    return meet_tile(rays, grid, axis, line, at, step, may_wait, move)


cdef inline bint follow_pending(Rays* rays, const Grid* grid, int along, Move* move) noexcept nogil:
    cdef Ray ray
    cdef bint may_wait
    cdef int at
    while rays.pending_count:
        rays.pending_count -= 1
        ray = rays.pending[rays.pending_count]
        at = ray.tip
        if grid.lines[ray.axis].words == 1:
            at = stop_of(grid, ray.axis, ray.line, at - ray.step, ray.step)
        elif kind_at(grid, tip_of(ray)) == EMPTY:
            if at % BAND_WIDTH == 0:
                rays.held_back = True
                continue
            at += ray.step  # while peeling this is the next tile, and quicker to see than to scan
            if kind_at(grid, cell_on(ray.axis, ray.line, at)) == EMPTY:
                at = stop_of(grid, ray.axis, ray.line, at, ray.step)
        may_wait = grid.max_turns >= 2 or ray.axis == along
        if meet_tile(rays, grid, ray.axis, ray.line, at, ray.step, may_wait, move):
            return True
    return False
