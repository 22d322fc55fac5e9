# How long work is stopped: by a deadline, by another thread, or by Ctrl-C.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t


cdef enum:
    WORK_BETWEEN_CHECKS = 50000  # a unit of work is roughly a cell visited

cdef struct Budget:
    int64_t work_until_check
    double deadline
    double next_signal_check
    const bint* cancelled  # when given, it is watched instead of signals


@cython.final
cdef class Cancellation:
    cdef readonly bint requested


cdef Budget budget_of(double seconds, const bint* cancelled) noexcept nogil
cdef int check_budget(Budget* budget) except -1 nogil


cdef inline Budget unlimited() noexcept nogil:
    """A budget that only a signal ends. It reads no clock, so short calls stay cheap."""
    return Budget(WORK_BETWEEN_CHECKS, INFINITY, 0, NULL)


cdef inline int spend(Budget* budget, int64_t work) except -1 nogil:
    """Raises OutOfTime, or whatever a signal handler raises. Other threads may run meanwhile."""
    budget.work_until_check -= work
    return check_budget(budget) if budget.work_until_check < 0 else 0
