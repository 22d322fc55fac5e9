# Greedy play on a small board with few tiles of a kind: test every pair, round after round.
#
# This is the two-turn test of `lanes` again, with a bit for each lane, so that it has no branch.
# It pays: on 8x18, the `playout` of benchmarks/test_small_boards.py is nearly twice as fast.

from libc.stdint cimport uint16_t

from .._grid.bits cimport GUARD_BITS
from .._grid.grid cimport Cell, Grid, Move
from .._support.budget cimport Budget


cdef enum:
    SPOT_SHIFT = 5
    SPOT_SIDE = 1 << SPOT_SHIFT  # a spot is a cell of a square this wide, guard bits included
    SPOTS = SPOT_SIDE * SPOT_SIDE

cdef struct Plan:
    int length
    uint16_t spots[SPOTS]  # two for each move

# Plans moves until none of up to two turns is left. Returns 0 if the grid does not suit.
cdef int plan_by_pairs(Plan* plan, const Grid* grid, Budget* budget) except -1 nogil


cdef inline Cell cell_of_spot(int spot) noexcept nogil:
    return Cell((spot >> SPOT_SHIFT) - GUARD_BITS, (spot & (SPOT_SIDE - 1)) - GUARD_BITS)


cdef inline Move planned_move(const Plan* plan, int index) noexcept nogil:
    return Move(cell_of_spot(plan.spots[2 * index]), cell_of_spot(plan.spots[2 * index + 1]))
