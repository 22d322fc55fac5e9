from libc.stdint cimport int64_t

from ..._grid.grid cimport Grid
from ..task cimport Task
from .trial cimport Trials


cdef struct Annealing:
    Trials trials
    int record  # the longest line since the last shake
    int64_t since_record  # trials
    int shakes_left

# For a grid with a move, whose kinds all have even counts.
cdef int annealing_init(Annealing* annealing, Task* task, const Grid* start) except -1 nogil
cdef int anneal(Annealing* annealing) except -1 nogil  # CLEARED or PAUSED
