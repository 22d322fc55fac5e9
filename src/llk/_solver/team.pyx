"""Starting, waking and stopping the threads of a team."""

cimport cython
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
    PyThread_release_lock,
)
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from .._paths.movelist cimport movelist_free
from .._support.budget cimport share_of, spend, work_done
from .._support.memory cimport allocate_zeros
from .._support.platform cimport raise_flag

import threading

from .._support.budget import OutOfTime, OutOfWork
from .._support.memory import OverMemoryCap

# A chore that is called as this leaves its exception pending, until `take_failure`.
ctypedef int (*UncheckedChore)(void* search, Worker* worker) noexcept nogil

# The limits that a worker can meet, in the order in which they prevail. Which worker meets the
# memory cap is a matter of timing, but whether any does is not.
LIMITS = (OutOfTime, OverMemoryCap, OutOfWork)


cdef PyThread_type_lock new_lock() except NULL:
    cdef PyThread_type_lock lock = PyThread_allocate_lock()
    if lock == NULL:
        raise MemoryError
    return lock


cdef void free_lock(PyThread_type_lock lock) noexcept:
    if lock != NULL:
        PyThread_free_lock(lock)


cdef inline bint fails(Chore chore, void* search, Worker* worker) noexcept nogil:
    return (<UncheckedChore><void*>chore)(search, worker) == -1


cdef int raise_pending() except -1:
    return -1


cdef object take_failure():
    try:
        raise_pending()
    except BaseException as failure:
        return failure


def precedence(failure: BaseException) -> int:
    """Ctrl-C, and whatever else is no limit, prevails over them all."""
    return LIMITS.index(type(failure)) if type(failure) in LIMITS else -1


@cython.final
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
                self.has_failed = fails(self.chore, self.search, &self.worker)
                if self.has_failed:
                    with gil:
                        self.failure = take_failure()
                PyThread_release_lock(self.done)

    cdef void begin(self, Chore chore, void* search) noexcept nogil:
        self.chore, self.search = chore, search
        PyThread_release_lock(self.start)


@cython.final
cdef class Team:
    """It starts no thread until a search first shares out a chore."""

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
        raise min(filter(None, failures), key=precedence)

    cdef int work_together(
        self, int count, Chore chore, void* search, Worker* leader
    ) except -1 nogil:
        """Work in a round that fails is not charged, since timing decides how much there was."""
        cdef Budget own = share_of(leader.budget, count, leader.budget.cancelled)
        cdef Worker first = Worker(0, &own, leader.moves)
        cdef int number
        if not self.is_hired:
            with gil:
                self.hire()
        for number in range(1, count):
            (<Helper>self.members[number]).budget = share_of(leader.budget, count, &self.is_stopped)
            (<Helper>self.members[number]).begin(chore, search)
        cdef bint any_failed = fails(chore, search, &first)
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
