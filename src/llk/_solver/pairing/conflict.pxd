from libc.stdint cimport int64_t

from .pairs cimport Pair, Pairs


cdef struct Conflict:
    int* clause  # "the pairing must have one of these pairs", all of them ruled out now
    int size
    int64_t explained  # conflicts so far
    Pair** allowed  # the pairs that are not barred, and have a tile among the stuck ones
    int allowed_count

cdef int conflict_init(Conflict* conflict, Pairs* pairs) except -1 nogil

# For a game that is stuck with tiles left. Fills in the clause. It may take further tiles, not
# in pairs, which the caller puts back.
cdef int explain(Conflict* conflict, Pairs* pairs) except -1 nogil
