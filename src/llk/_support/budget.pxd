# How long work is stopped: by a deadline, a work limit, another thread, or Ctrl-C.
#
# A unit of work is roughly a cell visited. Work is counted the same on every machine, so nothing
# that is charged may depend on the clock, an address or the size of a type.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t


cdef enum:
    WORK_BETWEEN_CHECKS = 50000
    WORK_A_STEP = 16  # a step, which is what callers count in, is about as dear as a pair test

cdef struct Budget:
    int64_t work_until_check  # counts down, and below 0 the limits are looked at
    int64_t work_at_check  # all that will have been done by then
    int64_t most_work  # the work limit
    double deadline  # in `monotonic_seconds`, as is the next field
    double next_signal_check
    const bint* cancelled  # when given, it is watched instead of signals


@cython.final
cdef class Cancellation:
    cdef readonly bint requested


cdef Budget budget_of(double seconds, int64_t steps, const bint* cancelled) noexcept nogil
# One of so many equal shares of the work that is left, with the same deadline.
cdef Budget share_of(const Budget* whole, int shares, const bint* cancelled) noexcept nogil
cdef int check_budget(Budget* budget) except -1 nogil


cdef inline Budget unlimited() noexcept nogil:
    """A budget that only a signal ends. It reads no clock, so short calls stay cheap."""
    return Budget(WORK_BETWEEN_CHECKS, WORK_BETWEEN_CHECKS, INT64_MAX, INFINITY, 0, NULL)


cdef inline int64_t work_done(const Budget* budget) noexcept nogil:
    return budget.work_at_check - budget.work_until_check


cdef inline void note_work(Budget* budget, int64_t work) noexcept nogil:
    """For code that may not raise. The next `spend` looks at the limits."""
    budget.work_until_check -= work


cdef inline int spend(Budget* budget, int64_t work) except -1 nogil:
    """Raises OutOfTime, OutOfWork or what a signal handler does. Other threads may run in it."""
    budget.work_until_check -= work
    return check_budget(budget) if budget.work_until_check < 0 else 0
