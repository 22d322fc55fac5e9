from ..task cimport Task


# For any grid, but meant for those with gravity, where the order of the moves matters.
cdef int search_orders(Task* task) except -1 nogil
