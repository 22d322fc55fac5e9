# Tiles settling, with a record that is enough to undo it.

from libc.stdint cimport int16_t

from .._support.budget cimport Budget
from .grid cimport COLS, ROWS, Cell, Grid, Pull, line_of, position_of


cdef struct Slide:  # a run of touching tiles that moved together
    int16_t axis
    int16_t line
    int16_t head  # where the leading tile started
    int16_t count
    int16_t distance  # signed

cdef struct Slides:
    Slide* items
    size_t count
    size_t capacity

cdef int set_gravity(Grid* grid, str mode, bint middle_is_first) except -1
# `record` and `budget` may be NULL. A budget that runs out leaves some lines for the next call.
cdef int settle(Grid* grid, Slides* record, Budget* budget) except -1 nogil
cdef void unsettle(Grid* grid, Slides* record, size_t keep) noexcept nogil


cdef inline void disturb(Grid* grid, Cell cell) noexcept nogil:
    """Tell the next `settle` that this cell was filled or emptied."""
    grid.lines[ROWS].unsettled[cell.row >> 6] |= 1ULL << (cell.row & 63)
    grid.lines[COLS].unsettled[cell.col >> 6] |= 1ULL << (cell.col & 63)


cdef inline int pull_at(const Grid* grid, int axis, Cell cell) noexcept nogil:
    """The step that a tile here would like to take along its row or its column: 1, -1 or 0."""
    cdef const Pull* pull = &grid.lines[axis].pull
    cdef int place = line_of(cell, axis) if pull.shear else position_of(cell, axis)
    return pull.second_half if place > pull.half else pull.first_half
