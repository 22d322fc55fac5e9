from libc.stdint cimport int64_t, uint8_t

from .pairs cimport Pair, Pairs


cdef struct Conflict:
    int* clause  # "the pairing must have one of these pairs", all of them ruled out now
    int size
    int64_t explained  # conflicts so far
    uint8_t* barred  # by variable
    Pair** involved  # the pairs with a tile among the stuck ones
    int involved_count

cdef int conflict_init(Conflict* conflict, Pairs* pairs) except -1 nogil

# For a game that is stuck with tiles left. Fills in the clause. It may take further tiles, not
# in pairs, which the caller puts back.
cdef int explain(Conflict* conflict, Pairs* pairs) except -1 nogil
