# Where on a large board a removal may have made a new move, so that a sweep can skip the rest.
#
# The board is divided into at most 64 by 64 blocks. Marks last for the round in which they are
# made and the next, by when every segment has had its turn.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from llk._grid.grid cimport (
    COLS, NOTHING_FALLS, ROWS, Cell, Grid, Span, free_span, holds, position_of
)
from llk._paths.sweep cimport ChangeMarks
from llk._support.platform cimport highest_bit


cdef enum:
    MOST_CELLS_UNMARKED = 4096  # cells; up to here, marking costs more than it saves


cdef inline void lose_track(ChangeMarks* changes) noexcept nogil:
    changes.rounds = 0


cdef inline void begin_round_of_marks(ChangeMarks* changes, const Grid* grid) noexcept nogil:
    if grid.size > MOST_CELLS_UNMARKED and holds(grid, NOTHING_FALLS):
        changes.shift = highest_bit(max(grid.lines[ROWS].count, grid.lines[COLS].count)) - 5
        changes.rounds = min(changes.rounds + 1, 2)
        if changes.rounds == 2:
            memcpy(changes.last_round, changes.this_round, sizeof(changes.this_round))
        memset(changes.this_round, 0, sizeof(changes.this_round))


cdef inline void mark_removal(ChangeMarks* changes, const Grid* grid, Cell cell) noexcept nogil:
    """The segments that gained a view are those that cross the two through the cell."""
    cdef int axis, block
    cdef Span lines
    for axis in range(2):
        lines = free_span(grid, 1 - axis, cell)
        for block in range(lines.first >> changes.shift, (lines.last >> changes.shift) + 1):
            changes.this_round[axis][block] |= 1ULL << (position_of(cell, axis) >> changes.shift)


cdef inline bint is_unchanged(
    const ChangeMarks* changes, int axis, int line, int first, int last
) noexcept nogil:
    if changes.rounds < 2:
        return False
    cdef int block = line >> changes.shift
    cdef uint64_t marks = changes.this_round[axis][block] | changes.last_round[axis][block]
    return not marks & ((2ULL << (last >> changes.shift)) - (1ULL << (first >> changes.shift)))
