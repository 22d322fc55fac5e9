# The pair test for routes of up to two turns.
#
# Such a route leaves each end along a straight free span and crosses between the two spans on
# one line, its lane. Straight and L-shaped routes are those whose lane holds an end.
# What the two end cells hold does not matter here.

from libc.stdint cimport uint64_t

from ._bits cimport next_empty, scan_backward, scan_forward
from ._grid cimport COLS, ROWS, Cell, Grid, Span, bits_of, free_span, line_of, position_of


cdef struct Reach:  # a cell with its free spans, for testing it against several others
    Cell cell
    Span rows  # the rows that it reaches, along its column
    Span cols


cdef inline Span overlap(Span a, Span b) noexcept nogil:
    return Span(max(a.first, b.first), min(a.last, b.last))


cdef inline Span shared_lanes(const Grid* grid, int axis, Cell a, Cell b) noexcept nogil:
    return overlap(free_span(grid, 1 - axis, a), free_span(grid, 1 - axis, b))


cdef inline bint lane_is_clear(
    const Grid* grid, int axis, int lane, Cell a, Cell b
) noexcept nogil:
    cdef int start = position_of(a, axis), end = position_of(b, axis)
    return scan_forward(bits_of(grid, axis, lane), min(start, end), 0) >= max(start, end)


cdef inline int turns_by(int axis, int lane, Cell a, Cell b) noexcept nogil:
    return (lane != line_of(a, axis)) + (lane != line_of(b, axis))


cdef inline bint any_lane_joins(
    const Grid* grid, int axis, Span lanes, Cell a, Cell b
) noexcept nogil:
    cdef int near = min(position_of(a, axis), position_of(b, axis))
    cdef int far = max(position_of(a, axis), position_of(b, axis))
    cdef int lane = lanes.first, blocker
    while lane <= lanes.last:
        blocker = scan_forward(bits_of(grid, axis, lane), near, 0)
        if blocker < far:  # and so is every lane up to the next gap below it
            lane = next_empty(bits_of(grid, 1 - axis, blocker), lane, 1)
        elif grid.max_turns >= 2 or turns_by(axis, lane, a, b) <= grid.max_turns:
            return True
        else:
            lane += 1
    return False


cdef inline bint joined_along(const Grid* grid, int axis, Cell upper, Cell lower) noexcept nogil:
    """`upper` is on the same line as `lower` or an earlier one."""
    cdef const uint64_t* from_upper = bits_of(grid, 1 - axis, position_of(upper, axis))
    cdef const uint64_t* from_lower = bits_of(grid, 1 - axis, position_of(lower, axis))
    cdef int first = scan_backward(from_lower, line_of(lower, axis), 0) + 1
    cdef int last = scan_forward(from_upper, line_of(upper, axis), 0) - 1
    if first > last:  # most pairs fail here, with only the facing sides of their spans known
        return False
    first = max(first, scan_backward(from_upper, line_of(upper, axis), 0) + 1)
    last = min(last, scan_forward(from_lower, line_of(lower, axis), 0) - 1)
    return any_lane_joins(grid, axis, Span(first, last), upper, lower)


cdef inline bint joined_by_lane(const Grid* grid, Cell a, Cell b) noexcept nogil:
    cdef bint a_above = a.row < b.row, a_left = a.col < b.col
    return (
        joined_along(grid, ROWS, a if a_above else b, b if a_above else a)
        or joined_along(grid, COLS, a if a_left else b, b if a_left else a)
    )


cdef inline Reach reach_of(const Grid* grid, Cell cell) noexcept nogil:
    return Reach(cell, free_span(grid, COLS, cell), free_span(grid, ROWS, cell))


cdef inline bint reaches_meet(const Grid* grid, const Reach* a, const Reach* b) noexcept nogil:
    """`joined_by_lane`, with the spans already known."""
    return (
        any_lane_joins(grid, ROWS, overlap(a.rows, b.rows), a.cell, b.cell)
        or any_lane_joins(grid, COLS, overlap(a.cols, b.cols), a.cell, b.cell)
    )
