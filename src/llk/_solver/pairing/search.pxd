from ..task cimport Task
from .conflict cimport Conflict
from .pairs cimport Pair, Pairs


cdef struct Pairing:
    Pairs pairs
    Conflict conflict
    Pair** order
    Pair** playable  # scratch
    int* taken_at_level  # how many tiles had gone when the next decision was made

# For a grid without gravity.
cdef int pairing_init(Pairing* search, Task* task) except -1 nogil
cdef int search_pairings(Pairing* search) except -1 nogil
