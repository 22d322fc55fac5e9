# How far a position seems from being cleared. It only orders the search, and never prunes it.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from ..._grid.grid cimport CELL_VALUES, Grid
from ..._support.memory cimport Arena
from .blockers cimport Tally


cdef struct Ranking:  # for the positions that follow from one grid
    Tally tally
    uint16_t costs[256]  # of a pair, by its blockers
    int kind_count
    uint8_t kinds[CELL_VALUES]  # in order of first appearance, so that their numbers do not matter
    int weights[CELL_VALUES]
    int64_t work  # of the last call

cdef bint can_rank(const Grid* grid) noexcept nogil

# Any variant but 0 weighs the kinds at random.
cdef Ranking* new_ranking(Arena* arena, const Grid* grid, int variant) except NULL nogil
cdef uint32_t rank(Ranking* ranking, const Grid* grid) noexcept nogil  # lower is better
