from .._grid.grid cimport Grid
from .orders.breadth_first cimport BreadthFirst
from .task cimport Task


cpdef enum Finding:
    SOLVED, ODD_KINDS, NO_MOVE, TRAPPED, SEALED_OFF, EXHAUSTED
    OUT_OF_TIME, OUT_OF_WORK, OUT_OF_MEMORY

# Returns a Finding. A limit raises, and leaves `task.best` a legal line. After OverMemoryCap,
# count it in `task.overflows` and call again with the same `breadth_first`, which the caller frees.
cdef int find_verdict(Task* task, BreadthFirst* breadth_first, const Grid* start) except -1 nogil
