from libc.stdint cimport int64_t

from .._grid.grid cimport Grid
from .task cimport Task


# For a grid with gravity, in about so much work. IMPOSSIBLE if walls seal off a part that cannot
# be cleared; PAUSED if more work might find one; else CLEARED, which says nothing of the whole.
cdef int search_parts(Task* task, const Grid* start, int64_t work) except -1 nogil
