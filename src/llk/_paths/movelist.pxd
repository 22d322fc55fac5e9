# Every legal move, once each.

from .._grid.grid cimport Grid, Move
from .._support.budget cimport Budget
from .flood cimport Flood
from .lanes cimport Reach
from .regions cimport Regions


cdef struct Exposed:  # a tile with an empty cell beside it
    Reach reach
    int previous  # the one of the same kind before it, or -1
    int rank  # how many of its kind come before it

cdef struct MoveList:  # All zeros is an empty one.
    Move* moves
    size_t count
    size_t capacity
    Exposed* exposed
    size_t exposed_capacity
    Regions regions
    Flood flood  # its arena, if the owner sets one, is charged with the lists too

# Appends moves until there are no more or the list holds `limit`.
cdef int list_moves(MoveList* found, const Grid* grid, size_t limit, Budget* budget) except -1 nogil
cdef void movelist_free(MoveList* found) noexcept nogil
