from .trial cimport Trials


# For a line with a move, on a grid whose kinds all have even counts. It returns CLEARED or PAUSED.
cdef int anneal(Trials* trials) except -1 nogil
