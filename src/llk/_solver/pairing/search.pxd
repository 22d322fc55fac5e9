from ..task cimport Task


# For a grid without gravity whose kinds all have even counts.
cdef int search_pairings(Task* task) except -1 nogil
