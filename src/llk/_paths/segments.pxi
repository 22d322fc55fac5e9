# Sweeping one row or column, a maximal empty segment at a time.
#
# Unless its tiles touch, a route of at most two turns runs along one such segment that has both
# tiles in sight: past its ends, or sideways from one of its cells.
#
# Uses changes.pxi, rays.pxi

from libc.stdint cimport uint64_t

from llk._grid.bits cimport next_empty, next_occupied
from llk._grid.grid cimport EMPTY, MOST_KINDS, Grid, Lines, Move, bits_of, cell_on, kind_at
from llk._paths.sweep cimport LineSweep, Rays


cdef enum:
    SHORT_SEGMENT = 32  # cells
    SPACED_LINES = 5 * MOST_KINDS // 2  # every other one of these is over a line for each kind


cdef inline void start_line(LineSweep* sweep, int axis, int line) noexcept nogil:
    sweep.axis, sweep.line = axis, line
    sweep.segment_last = sweep.rays.pending_count = sweep.rays.held_back = 0


cdef inline bint look_sideways_spaced(
    LineSweep* sweep, const Grid* grid, int across, int step, Move* move
) noexcept nogil:
    """Peeling ends with up to a line for each kind left standing, the last that it came to.

    Side by side those might deadlock, so the end of a long segment takes every other line first.
    """
    cdef Rays* rays = &sweep.rays
    cdef int side = step > 0, last = sweep.segment_last, at
    cdef int spaced_from = max(sweep.segment_first, last - SPACED_LINES)
    while sweep.next_sideways[side] <= last:
        at = sweep.next_sideways[side]
        if at < spaced_from:
            sweep.next_sideways[side] = at + 1
        elif at + 2 > last and (at - spaced_from) % 2 == 0:
            sweep.next_sideways[side] = spaced_from + 1
        else:
            sweep.next_sideways[side] = at + 2
        if grid.lines[across].tiles[at]:
            if cast_ray(rays, grid, across, at, sweep.line, step, grid.max_turns >= 2, move):
                return True
    return False


cdef inline bint look_sideways(
    LineSweep* sweep, const Grid* grid, int across, int step, Move* move
) noexcept nogil:
    """Cast a ray from each cell of the segment."""
    cdef Rays* rays = &sweep.rays
    cdef int side = step > 0, line = sweep.line, last = sweep.segment_last
    cdef int at = sweep.next_sideways[side]
    cdef bint may_wait = grid.max_turns >= 2  # two tiles seen sideways are two turns apart
    cdef bint found = False
    if last - sweep.segment_first >= SHORT_SEGMENT:
        return look_sideways_spaced(sweep, grid, across, step, move)
    if at <= last and grid.lines[1 - across].tiles[line + step] == grid.lines[across].count - 2:
        while at <= last and not found:  # a full line stops every ray
            found, at = meet_tile(rays, grid, across, at, line + step, step, may_wait, move), at + 1
    while at <= last and not found:
        found, at = cast_ray(rays, grid, across, at, line, step, may_wait, move), at + 1
    sweep.next_sideways[side] = at
    return found


cdef inline bint is_outdone(
    const Grid* grid, int axis, int line, int first, int last
) noexcept nogil:
    """Whether some other segment sees every tile that this one does, within two turns."""
    cdef int end = grid.lines[axis].length - 2
    if grid.max_turns < 2 or line == 0 or line == grid.lines[axis].count - 1:
        return False
    if first == last:  # then a segment that crosses it does
        return (
            (kind_at(grid, cell_on(axis, line - 1, first)) == EMPTY)
            | (kind_at(grid, cell_on(axis, line + 1, first)) == EMPTY)
        )
    # Or one on a neighbouring line that passes both its ends. Of two whole lines, one must stay.
    cdef int before = max(first - 2, 0), beyond = min(last + 1, end)
    cdef bint by_previous = next_occupied(bits_of(grid, axis, line - 1), before, 1) > beyond
    cdef bint by_next = next_occupied(bits_of(grid, axis, line + 1), before, 1) > beyond
    return by_previous | (by_next & (last - first < end - 1))


cdef inline bint is_barren_side(LineSweep* sweep, const Grid* grid) noexcept nogil:
    """Whether this side of the ring faces a full line of different tiles, and so sees no pair."""
    cdef const Lines* lines = &grid.lines[sweep.axis]
    cdef int faced = sweep.line - 1 if sweep.line else 1
    if sweep.segment_last:  # the sweep of it has begun
        return False
    return lines.tiles[faced] == lines.length - 2 and all_differ(
        &sweep.rays,
        grid.cells + faced * lines.line_stride + lines.cell_stride,
        lines.length - 2,
        lines.cell_stride,
    )


cdef inline bint next_segment(LineSweep* sweep, const Grid* grid, int axis) noexcept nogil:
    """Move on to the line's next segment that is worth a look, if it has one.

    Segments stop short of the ring, from where there is nothing to see sideways.
    """
    cdef int line = sweep.line, end = grid.lines[axis].length - 2, first, last = sweep.segment_last
    cdef const uint64_t* bits = bits_of(grid, axis, line)
    while True:
        first = next_empty(bits, last, 1)
        if first > end:
            return False
        last = min(next_occupied(bits, first, 1) - 1, end)
        if not (
            is_unchanged(&sweep.changes, axis, line, first, last)
            or is_outdone(grid, axis, line, first, last)
        ):
            break
    sweep.segment_first, sweep.segment_last = first, last
    sweep.next_sideways[0] = sweep.next_sideways[1] = first if grid.max_turns else last + 1
    if line == 0 or line == grid.lines[axis].count - 1:
        sweep.next_sideways[line != 0] = last + 1  # the ring's outer side
    forget_waiting(&sweep.rays)
    return True


cdef inline bint sweep_line(
    LineSweep* sweep, const Grid* grid, int axis, Move* move
) noexcept nogil:
    cdef Rays* rays = &sweep.rays
    while True:
        if sweep.segment_last and (
            follow_pending(rays, grid, axis, move)
            or look_sideways(sweep, grid, 1 - axis, -1, move)
            or look_sideways(sweep, grid, 1 - axis, 1, move)
        ):
            return True
        if rays.held_back:
            rays.held_back, sweep.segment_last = False, sweep.segment_first - 1
        if not next_segment(sweep, grid, axis):
            return False
        cast_ray(rays, grid, axis, sweep.line, sweep.segment_first, -1, True, move)
        if cast_ray(rays, grid, axis, sweep.line, sweep.segment_last, 1, True, move):
            return True
