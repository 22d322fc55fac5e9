from .._grid.grid cimport Grid
from .task cimport Task


cpdef enum Finding:
    SOLVED, ODD_KINDS, NO_MOVE, TRAPPED, EXHAUSTED, OUT_OF_TIME, OUT_OF_WORK, OUT_OF_MEMORY

# Returns a Finding. The last three come as exceptions, with `task.best` still a legal line.
cdef int find_verdict(Task* task, const Grid* start) except -1 nogil
