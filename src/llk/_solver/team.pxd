# Threads that search one board together, in rounds.
#
# In a round each worker does its own part of a chore, and touches nothing that another does. So
# the result does not depend on which thread runs first, and a work limit stays repeatable.

cimport cython
from cpython.pythread cimport PyThread_type_lock

from .._paths.movelist cimport MoveList
from .._support.budget cimport Budget


cdef struct Worker:
    int number  # from 0
    Budget* budget
    MoveList* moves  # scratch

ctypedef int (*Chore)(void* search, Worker* worker) except -1 nogil


@cython.final
cdef class Team:
    cdef int size
    cdef list helpers  # the workers after the first, which is the calling thread
    cdef void** members  # the same, for code without the GIL
    cdef bint is_hired
    cdef bint is_stopped  # the helpers watch this, since signals reach only the leader
    cdef object failure  # the leader's, in this round
    cdef PyThread_type_lock arena_lock

    cdef int hire(self) except -1
    cdef int note_failure(self) except -1
    cdef int raise_failure(self) except -1
    # Runs a chore on the first `count` workers, and charges the leader with all their work.
    cdef int work_together(
        self, int count, Chore chore, void* search, Worker* leader
    ) except -1 nogil
