# The fewest cells that stand on any two-turn route between two tiles.
#
# Such a route crosses on one lane. Running counts along every row and column turn each lane's
# total into the sum of one number from each tile, so a pair costs one vector minimum.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from ..._grid.bits cimport GUARD_BITS
from ..._grid.grid cimport COLS, ROWS, Cell, Grid, bits_of, line_of, position_of
from ..._support.vectors cimport (
    Vector, excess, filled_with, least_of, lesser, store_vector, vector_at, wrapping_difference,
    wrapping_sum,
)


cdef enum:
    MOST_LANES = 64
    LONGEST_LINE = 60  # so that a line's bits are one word, and a route's cells fit a byte

cdef struct Counts:  # of occupied cells, for the lanes along one axis
    uint8_t before[LONGEST_LINE + 1][MOST_LANES]  # by position: in each lane, before it
    uint8_t across[LONGEST_LINE][16 + MOST_LANES]  # by position: up to each lane, after 16 zeros

cdef struct Tally:
    Counts counts[2]
    uint64_t running[256]  # for eight bits, a byte each: how many are set up to and including it

cdef struct Ends:  # what a tile adds to each lane
    Cell cell
    uint8_t shares[2][2][MOST_LANES]  # by axis; as the nearer end along it, then as the farther


cdef inline void tally_init(Tally* tally) noexcept nogil:
    cdef uint8_t running[8]
    cdef int bits, i
    for bits in range(256):
        for i in range(8):
            running[i] = (running[i - 1] if i else 0) + (bits >> i & 1)
        memcpy(&tally.running[bits], running, 8)


cdef inline int vectors_for(const Grid* grid, int axis) noexcept nogil:
    return (grid.lines[axis].count + 15) >> 4


cdef inline void count_lanes(Tally* tally, const Grid* grid, int axis, int vectors) noexcept nogil:
    """Lanes past the board repeat the ring, which is occupied when it is a wall."""
    cdef Counts* counts = &tally.counts[axis]
    cdef int positions = grid.lines[axis].length, at, i
    cdef uint64_t beyond = ~0ULL << grid.lines[axis].count, bits, running, carried
    cdef uint64_t filler = beyond if grid.cells[0] else 0
    cdef const uint64_t* crossing = bits_of(grid, 1 - axis, 0)
    cdef uint8_t* across
    for at in range(1, positions - 1):
        bits, carried = crossing[at] >> GUARD_BITS & ~beyond | filler, 0
        for i in range(2 * vectors):
            running = tally.running[bits >> 8 * i & 255] + carried
            memcpy(&counts.across[at][16 + 8 * i], &running, 8)
            carried = (<const uint8_t*>&running)[7] * 0x0101010101010101ULL
    for at in range(1, positions - 1):
        for i in range(0, 16 * vectors, 16):
            across = &counts.across[at][16 + i]
            store_vector(&counts.before[at + 1][i], wrapping_sum(
                vector_at(&counts.before[at][i]),
                wrapping_difference(vector_at(across), vector_at(across - 1)),
            ))


cdef inline void find_shares(
    Ends* ends, const Tally* tally, Cell cell, int axis, int vectors
) noexcept nogil:
    cdef const Counts* counts = &tally.counts[axis]
    cdef int at = position_of(cell, axis), i
    cdef const uint8_t* across = &counts.across[at][16]
    cdef Vector own = filled_with(across[line_of(cell, axis)]), leg
    cdef Vector short_of_own = wrapping_difference(own, filled_with(1))
    for i in range(0, 16 * vectors, 16):
        leg = wrapping_sum(  # from the tile to the lane, which is on one side or the other
            excess(vector_at(across + i), own), excess(short_of_own, vector_at(across + i - 1))
        )
        store_vector(
            &ends.shares[axis][0][i], wrapping_difference(leg, vector_at(&counts.before[at + 1][i]))
        )
        store_vector(&ends.shares[axis][1][i], wrapping_sum(leg, vector_at(&counts.before[at][i])))


cdef inline Vector best_lanes(
    const Ends* near, const Ends* far, int axis, int vectors, Vector best
) noexcept nogil:
    cdef int i
    for i in range(0, 16 * vectors, 16):
        best = lesser(best, wrapping_sum(
            vector_at(&near.shares[axis][0][i]), vector_at(&far.shares[axis][1][i])
        ))
    return best


cdef inline int fewest_blockers(
    const Ends* upper, const Ends* lower, int row_vectors, int col_vectors
) noexcept nogil:
    """`upper` comes first in reading order."""
    cdef Py_ssize_t gap = (lower - upper) * (lower.cell.col < upper.cell.col)  # not a branch
    cdef Vector best = best_lanes(upper, lower, COLS, col_vectors, filled_with(255))
    return least_of(best_lanes(upper + gap, lower - gap, ROWS, row_vectors, best))
