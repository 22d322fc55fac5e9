from .._grid.grid cimport Grid
from .task cimport Task


# `task.grid` is a position reached from `start` without gravity. True proves `start` unsolvable.
cdef int has_trapped_tiles(Task* task, const Grid* start) except -1 nogil
