# Threads that search one board together, in rounds.
#
# In a round each worker does its own part of a chore, and touches nothing that another does. So
# the result does not depend on which thread runs first, and a work limit stays repeatable.

cimport cython
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
    PyThread_release_lock, PyThread_type_lock,
)
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from llk._paths.movelist cimport MoveList, movelist_free
from llk._support.budget cimport Budget, share_of, spend, work_done
from llk._support.memory cimport allocate_zeros
from llk._support.platform cimport raise_flag

import threading

from llk._support.budget import OutOfTime, OutOfWork
from llk._support.memory import OverMemoryCap


cdef struct Worker:
    int number  # from 0
    Budget* budget
    MoveList* moves  # scratch

ctypedef int (*Chore)(void* search, Worker* worker) except -1 nogil

# A chore that is called as this leaves its exception pending, until `take_failure`.
ctypedef int (*UncheckedChore)(void* search, Worker* worker) noexcept nogil

# The limits that a worker can meet, in the order in which they prevail. Which worker meets the
# memory cap is a matter of timing, but whether any does is not.
cdef tuple LIMITS = (OutOfTime, OverMemoryCap, OutOfWork)


cdef PyThread_type_lock new_lock() except NULL:
    cdef PyThread_type_lock lock = PyThread_allocate_lock()
    if lock == NULL:
        raise MemoryError
    return lock


cdef void free_lock(PyThread_type_lock lock) noexcept:
    if lock != NULL:
        PyThread_free_lock(lock)


cdef inline bint chore_fails(Chore chore, void* search, Worker* worker) noexcept nogil:
    return (<UncheckedChore><void*>chore)(search, worker) == -1


cdef int raise_pending() except -1:
    return -1


cdef object take_failure():
    try:
        raise_pending()
    except BaseException as failure:
        return failure


def _precedence(failure: BaseException) -> int:
    """Ctrl-C, and whatever else is no limit, prevails over them all."""
    return LIMITS.index(type(failure)) if type(failure) in LIMITS else -1


@cython.final
@cython.internal
cdef class Helper:
    """A worker on a thread of its own. Its locks are signals: each is held until it is given."""

    cdef PyThread_type_lock start
    cdef PyThread_type_lock done
    cdef Chore chore  # NULL ends the thread
    cdef void* search
    cdef Worker worker
    cdef Budget budget
    cdef MoveList moves
    cdef object thread
    cdef object failure
    cdef bint has_failed

    def __cinit__(self, int number):
        self.worker = Worker(number, &self.budget, &self.moves)
        self.start = new_lock()
        self.done = new_lock()
        PyThread_acquire_lock(self.start, WAIT_LOCK)
        PyThread_acquire_lock(self.done, WAIT_LOCK)

    def __dealloc__(self):
        free_lock(self.start)
        free_lock(self.done)
        movelist_free(&self.moves)

    def serve(self) -> None:
        with nogil:
            while PyThread_acquire_lock(self.start, WAIT_LOCK) and self.chore != NULL:
                self.has_failed = chore_fails(self.chore, self.search, &self.worker)
                if self.has_failed:
                    with gil:
                        self.failure = take_failure()
                PyThread_release_lock(self.done)

    cdef void begin(self, Chore chore, void* search) noexcept nogil:
        self.chore, self.search = chore, search
        PyThread_release_lock(self.start)


@cython.final
@cython.internal
cdef class Team:
    """It starts no thread until a search first shares out a chore."""

    cdef int size
    cdef list helpers  # the workers after the first, which is the calling thread
    cdef void** members  # the same, for code without the GIL
    cdef bint is_hired  # whether their threads are running
    cdef bint is_stopped  # the helpers watch this, since signals reach only the leader
    cdef object failure  # the leader's, in this round
    cdef PyThread_type_lock arena_lock

    def __cinit__(self, int size):
        self.size, self.helpers = size, []
        self.members = <void**>allocate_zeros(size * sizeof(void*))
        self.arena_lock = new_lock()

    def __dealloc__(self):
        free(self.members)
        free_lock(self.arena_lock)

    def dismiss(self) -> None:
        cdef Helper helper
        helpers, self.helpers, self.is_hired = self.helpers, [], False
        for helper in helpers:
            helper.begin(NULL, NULL)
        for helper in helpers:
            if helper.thread.is_alive():
                helper.thread.join()

    cdef int hire(self) except -1:
        cdef Helper helper
        for number in range(1, self.size):
            helper = Helper(number)
            helper.thread = threading.Thread(target=helper.serve, name="llk-worker", daemon=True)
            self.helpers.append(helper)
            self.members[number] = <void*>helper
            helper.thread.start()
        self.is_hired = True
        return 0

    cdef int note_failure(self) except -1:
        """Take the leader's. After Ctrl-C, the helpers need not finish their round."""
        self.failure = take_failure()
        if type(self.failure) not in LIMITS:
            raise_flag(&self.is_stopped)
        return 0

    cdef int raise_failure(self) except -1:
        cdef Helper helper
        failures, self.failure, self.is_stopped = [self.failure], None, False
        for helper in self.helpers:
            failures.append(helper.failure)
            helper.failure = None
        raise min(filter(None, failures), key=_precedence)

    cdef int work_together(
        self, int count, Chore chore, void* search, Worker* leader
    ) except -1 nogil:
        """Run a chore on the first `count` workers, and charge the leader with all their work.

        Work in a round that fails is not charged, since timing decides how much there was.
        """
        cdef Budget own = share_of(leader.budget, count, leader.budget.cancelled)
        cdef Worker first = Worker(0, &own, leader.moves)
        cdef int number
        if not self.is_hired:
            with gil:
                self.hire()
        for number in range(1, count):
            (<Helper>self.members[number]).budget = share_of(leader.budget, count, &self.is_stopped)
            (<Helper>self.members[number]).begin(chore, search)
        cdef bint any_failed = chore_fails(chore, search, &first)
        if any_failed:
            with gil:
                self.note_failure()
        cdef int64_t work = work_done(&own)
        for number in range(1, count):
            PyThread_acquire_lock((<Helper>self.members[number]).done, WAIT_LOCK)
            any_failed |= (<Helper>self.members[number]).has_failed
            work += work_done(&(<Helper>self.members[number]).budget)
        if any_failed:
            with gil:
                self.raise_failure()
        leader.budget.next_signal_check = own.next_signal_check
        return spend(leader.budget, work)
