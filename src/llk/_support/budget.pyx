"""Limits, cancellation and signal checks for loops that run without the GIL."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT64_MAX, int64_t

from llk._support.platform cimport is_raised, monotonic_seconds, raise_flag

cdef double SECONDS_BETWEEN_SIGNAL_CHECKS = 0.01  # each takes the GIL


class OutOfTime(Exception):
    """The deadline passed, or the work was cancelled."""


class OutOfWork(Exception):
    """The work limit was reached."""


@cython.final
cdef class Cancellation:
    """Stops work on other threads, which signals do not reach."""

    def request(self) -> None:
        raise_flag(&self.requested)


cdef Budget budget_of(double seconds, int64_t steps, const bint* cancelled) noexcept nogil:
    cdef double now = monotonic_seconds()
    cdef int64_t most = min(steps, INT64_MAX // WORK_A_STEP) * WORK_A_STEP
    cdef int64_t first = min(most, <int64_t>WORK_BETWEEN_CHECKS)
    return Budget(first, first, most, now + seconds, now + SECONDS_BETWEEN_SIGNAL_CHECKS, cancelled)


cdef Budget share_of(const Budget* whole, int shares, const bint* cancelled) noexcept nogil:
    cdef int64_t most = (whole.most_work - work_done(whole)) // shares
    cdef int64_t first = min(most, <int64_t>WORK_BETWEEN_CHECKS)
    return Budget(first, first, most, whole.deadline, whole.next_signal_check, cancelled)


cdef int stop(bint out_of_work) except -1 with gil:
    raise OutOfWork if out_of_work else OutOfTime


cdef int check_signals() except -1 with gil:
    return PyErr_CheckSignals()


cdef int check_budget(Budget* budget) except -1 nogil:
    cdef double now = monotonic_seconds()
    cdef int64_t done = work_done(budget)
    if done > budget.most_work:
        return stop(True)
    budget.work_until_check = min(budget.most_work - done, <int64_t>WORK_BETWEEN_CHECKS)
    budget.work_at_check = done + budget.work_until_check
    if now >= budget.deadline or (budget.cancelled != NULL and is_raised(budget.cancelled)):
        return stop(False)
    if budget.cancelled == NULL and now >= budget.next_signal_check:
        budget.next_signal_check = now + SECONDS_BETWEEN_SIGNAL_CHECKS
        return check_signals()
    return 0
