# Every legal move, once each.

from llk._grid.grid cimport Grid, Move, Span
from llk._paths.flood cimport Flood
from llk._paths.lanes cimport Reach
from llk._support.budget cimport Budget
from llk._support.memory cimport Arena


cdef struct ExposedTile:  # a tile with an empty cell beside it
    Reach reach
    int previous  # the one before it in its chain, which has one kind and one strip; or -1
    int rank  # how many come before it there
    int last_row  # that it or any of those reaches
    Span cols  # that they reach

cdef struct Regions:  # All zeros is an unused one.
    int* numbers  # by offset; only at the ends of segments, where tiles can be
    int count  # of floods

cdef struct QuickList  # quicklist.pxi has its fields

cdef struct MoveList:  # All zeros is an empty one.
    Move* moves
    size_t count
    size_t capacity
    ExposedTile* exposed  # scratch: the exposed tiles so far, in reading order
    size_t exposed_capacity
    Regions regions
    Flood flood  # its arena, if the owner sets one, is charged with the lists too

# Makes tables that speed up the lists of all the positions that follow from this one, with room for
# every pair of equal tiles. If the grid does not suit, `made` stays as it is.
cdef int make_quicklist(QuickList** made, Arena* arena, const Grid* grid) except -1 nogil

# Appends moves until there are no more or the list holds `limit`. `quick` changes their order.
cdef int list_moves(
    MoveList* found, const Grid* grid, size_t limit, Budget* budget, QuickList* quick=*
) except -1 nogil
cdef void movelist_free(MoveList* found) noexcept nogil
