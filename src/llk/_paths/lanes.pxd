# The pair test for routes of up to two turns.
#
# Such a route leaves each end along a straight free span and crosses between the two spans on
# one line, its lane. Straight and L-shaped routes are those whose lane holds an end.
# What the two end cells hold does not matter here.

from libc.limits cimport INT_MAX
from libc.stdint cimport uint64_t

from llk._grid.bits cimport next_empty, scan_backward, scan_forward
from llk._grid.grid cimport (
    COLS, ROWS, Cell, Grid, Span, bits_of, cell_on, free_span, line_of, position_of, width_of
)


cdef struct CellSet:  # On a board of more than 256 cells, several share a bit.
    uint64_t words[4]

cdef struct Reach:  # a cell with its free spans, for testing it against several others
    Cell cell
    Span rows  # the rows that it reaches, along its column
    Span cols


cdef inline int bit_for(const Grid* grid, Cell cell) noexcept nogil:
    """The cell may lie just off the buffer."""
    return <unsigned char>(cell.row * width_of(grid) + cell.col)


cdef inline void add_bit(CellSet* cells, int bit) noexcept nogil:
    cells.words[bit >> 6] |= 1ULL << (bit & 63)


cdef inline void remove_bit(CellSet* cells, int bit) noexcept nogil:
    cells.words[bit >> 6] &= ~(1ULL << (bit & 63))


cdef inline bint intersect(const CellSet* a, const CellSet* b) noexcept nogil:
    return (
        (a.words[0] & b.words[0]) | (a.words[1] & b.words[1])
        | (a.words[2] & b.words[2]) | (a.words[3] & b.words[3])
    ) != 0


cdef inline Span overlap(Span a, Span b) noexcept nogil:
    return Span(max(a.first, b.first), min(a.last, b.last))


cdef inline Span shared_lanes(const Grid* grid, int axis, Cell a, Cell b) noexcept nogil:
    return overlap(free_span(grid, 1 - axis, a), free_span(grid, 1 - axis, b))


cdef inline int turns_by(int axis, int lane, Cell a, Cell b) noexcept nogil:
    return (lane != line_of(a, axis)) + (lane != line_of(b, axis))


cdef inline int end_lane_after(int axis, int lane, Cell a, Cell b) noexcept nogil:
    """The next lane that holds an end, and so saves a turn; or a number past all lanes."""
    cdef int one = line_of(a, axis), other = line_of(b, axis)
    return min(one if one > lane else INT_MAX, other if other > lane else INT_MAX)


cdef inline void blame(CellSet* blockers, const Grid* grid, Cell cell) noexcept nogil:
    if blockers != NULL:
        add_bit(blockers, bit_for(grid, cell))


cdef inline int first_open_lane(
    const Grid* grid, int axis, Span lanes, Cell a, Cell b, CellSet* blockers
) noexcept nogil:
    """The first of these shared lanes that makes a route, or a number past the last."""
    cdef int near = min(position_of(a, axis), position_of(b, axis))
    cdef int far = max(position_of(a, axis), position_of(b, axis))
    cdef int lane = lanes.first, blocker
    while lane <= lanes.last:
        if grid.max_turns < 2 and turns_by(axis, lane, a, b) > grid.max_turns:
            lane = end_lane_after(axis, lane, a, b)
            continue
        blocker = scan_forward(bits_of(grid, axis, lane), near, 0)
        if blocker >= far:
            break
        if blockers == NULL:  # skip the lanes that the cells behind this one block too
            lane = next_empty(bits_of(grid, 1 - axis, blocker), lane, 1) - 1
        else:
            blame(blockers, grid, cell_on(axis, lane, blocker))
        lane += 1
    return lane


cdef inline bint any_lane_joins(
    const Grid* grid, int axis, Span lanes, Cell a, Cell b, CellSet* blockers
) noexcept nogil:
    return first_open_lane(grid, axis, lanes, a, b, blockers) <= lanes.last


cdef inline bint joined_along(
    const Grid* grid, int axis, Cell upper, Cell lower, CellSet* blockers
) noexcept nogil:
    """`upper` is on the same line as `lower` or an earlier one."""
    cdef int upper_at = position_of(upper, axis), lower_at = position_of(lower, axis)
    cdef const uint64_t* from_upper = bits_of(grid, 1 - axis, upper_at)
    cdef const uint64_t* from_lower = bits_of(grid, 1 - axis, lower_at)
    # The shared lanes lie strictly between a ceiling and a floor.
    cdef int ceiling = scan_backward(from_lower, line_of(lower, axis), 0), ceiling_at = lower_at
    cdef int floor = scan_forward(from_upper, line_of(upper, axis), 0), floor_at = upper_at
    cdef int other
    if floor - ceiling > 1:  # most pairs fail here, with only the facing sides known
        other = scan_backward(from_upper, line_of(upper, axis), 0)
        ceiling, ceiling_at = max(ceiling, other), upper_at if other > ceiling else lower_at
        other = scan_forward(from_lower, line_of(lower, axis), 0)
        floor, floor_at = min(floor, other), lower_at if other < floor else upper_at
        if any_lane_joins(grid, axis, Span(ceiling + 1, floor - 1), upper, lower, blockers):
            return True
    blame(blockers, grid, cell_on(axis, ceiling, ceiling_at))
    blame(blockers, grid, cell_on(axis, floor, floor_at))
    return False


cdef inline bint joined_unless(const Grid* grid, Cell a, Cell b, CellSet* blockers) noexcept nogil:
    """On failure, adds cells to `blockers` of which one must empty before the answer changes."""
    cdef bint a_above = a.row < b.row, a_left = a.col < b.col
    return (
        joined_along(grid, ROWS, a if a_above else b, b if a_above else a, blockers)
        or joined_along(grid, COLS, a if a_left else b, b if a_left else a, blockers)
    )


cdef inline bint joined_by_lane(const Grid* grid, Cell a, Cell b) noexcept nogil:
    return joined_unless(grid, a, b, NULL)


cdef inline Reach reach_of(const Grid* grid, Cell cell) noexcept nogil:
    return Reach(cell, free_span(grid, COLS, cell), free_span(grid, ROWS, cell))


cdef inline bint reaches_meet(const Grid* grid, const Reach* a, const Reach* b) noexcept nogil:
    """`joined_by_lane`, with the spans already known."""
    return (
        any_lane_joins(grid, ROWS, overlap(a.rows, b.rows), a.cell, b.cell, NULL)
        or any_lane_joins(grid, COLS, overlap(a.cols, b.cols), a.cell, b.cell, NULL)
    )
