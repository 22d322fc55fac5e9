from .._grid.grid cimport Grid
from .task cimport Task


cpdef enum Finding:
    SOLVED, ODD_KINDS, NO_MOVE, TRAPPED, SEALED_OFF, EXHAUSTED
    OUT_OF_TIME, OUT_OF_WORK, OUT_OF_MEMORY

# Returns a Finding. A limit raises, and leaves `task.best` a legal line. After OverMemoryCap,
# count it in `task.overflows` and call again.
cdef int find_verdict(Task* task, const Grid* start) except -1 nogil
