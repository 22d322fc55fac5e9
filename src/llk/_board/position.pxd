from .._grid.grid cimport Cell, Grid, Move
from .._grid.history cimport History
from .._pathfind cimport Sweep
from .._paths.flood cimport Flood
from .faces cimport Faces


cdef class Position:
    cdef Grid grid
    cdef History history
    cdef Flood flood
    cdef Faces faces
    cdef Sweep* sweep  # NULL until there is a search to resume

    cdef int snapshot(self, Grid* target) except -1
    cdef int adopt(self, Grid* grid) except -1
