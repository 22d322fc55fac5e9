"""Deadlines, cancellation and signal checks for loops that run without the GIL."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from .platform cimport monotonic_seconds

cdef double SECONDS_BETWEEN_SIGNAL_CHECKS = 0.01  # each takes the GIL


class OutOfTime(Exception):
    """The deadline passed, or the work was cancelled."""


@cython.final
cdef class Cancellation:
    """Stops work on other threads, which signals do not reach."""

    def request(self) -> None:
        self.requested = True


cdef Budget budget_of(double seconds, const bint* cancelled) noexcept nogil:
    cdef double now = monotonic_seconds()
    return Budget(
        WORK_BETWEEN_CHECKS, now + seconds, now + SECONDS_BETWEEN_SIGNAL_CHECKS, cancelled
    )


cdef int out_of_time() except -1 with gil:
    raise OutOfTime


cdef int check_signals() except -1 with gil:
    return PyErr_CheckSignals()


cdef int check_budget(Budget* budget) except -1 nogil:
    cdef double now = monotonic_seconds()
    budget.work_until_check = WORK_BETWEEN_CHECKS
    if now >= budget.deadline or (budget.cancelled != NULL and budget.cancelled[0]):
        return out_of_time()
    if budget.cancelled == NULL and now >= budget.next_signal_check:
        budget.next_signal_check = now + SECONDS_BETWEEN_SIGNAL_CHECKS
        return check_signals()
    return 0
