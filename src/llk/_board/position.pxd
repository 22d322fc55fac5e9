from llk._board.faces cimport FaceBuffer
from llk._grid.grid cimport Grid
from llk._grid.play cimport History
from llk._paths.flood cimport Flood
from llk._paths.sweep cimport Sweep


cdef class Position:
    cdef Grid grid
    cdef History history
    cdef Flood flood
    cdef FaceBuffer faces
    cdef Sweep* sweep  # NULL until there is a search to resume

    cdef int snapshot(self, Grid* target) except -1
    cdef int adopt(self, Grid* grid) except -1
