"""The compiled solver. A job is the work on one snapshot of a board, run without the GIL."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport free

from llk._board.position cimport Position
from llk._grid.grid cimport Grid, grid_free, has_odd_kind
from llk._grid.sequence cimport sequence_in
from llk._pathfind cimport greedy_play
from llk._solver.diagram.search cimport CLOSED, rows_for_proof, suits_diagram
from llk._support.budget cimport (
    WORK_A_STEP, Budget, Cancellation, budget_of, check_budget, unlimited, work_done
)
from llk._support.memory cimport SEARCH_MEMORY_CAP, allocate_zeros
from llk._support.platform cimport is_raised, monotonic_seconds

import numpy as np

from llk._support.budget import OutOfTime, OutOfWork
from llk._support.memory import OverMemoryCap

# What every search is given.
include "tunables.pxi"
include "team.pxi"
include "task.pxi"

# Without gravity: which tile pairs with which.
include "trapped.pxi"
include "pairing/clauses.pxi"
include "pairing/lane_tables.pxi"
include "pairing/pairs.pxi"
include "pairing/ordering.pxi"
include "pairing/conflict.pxi"
include "pairing/search.pxi"

# With gravity: the order of the moves.
include "orders/keys.pxi"
include "orders/keyset.pxi"
include "orders/expanding.pxi"
include "orders/blockers.pxi"
include "orders/ranking.pxi"
include "orders/novelty.pxi"
include "orders/best_first.pxi"
include "orders/breadth_first.pxi"
include "orders/lost.pxi"
include "orders/depth_first.pxi"
include "sets.pxi"
include "parts.pxi"

# Changing one whole line of play, which finds wins and proves nothing.
include "repair/tracking.pxi"
include "repair/trial.pxi"
include "repair/annealing.pxi"

# Which of them run, and for how long.
include "verdict.pxi"

MOST_WORKERS = 64  # more than a search can keep busy

cdef object new_array = np.empty, INT32 = np.dtype(np.int32)  # looked up once, for speed


@cython.final
cdef class Job:
    """Owns the memory for work on one board, and holds the result."""

    cdef Grid start
    cdef Task task
    cdef Provers provers
    cdef Team team
    cdef Lemmas learnt
    cdef object room_for_moves
    cdef readonly int finding
    cdef public int64_t last_steps  # with no limits: how many more once memory has been full
    cdef bint is_on_last_steps

    def __cinit__(
        self, Position board not None, bint wants_proof=False, int workers=1, int switched_off=0
    ):
        board.snapshot(&self.start)
        self.room_for_moves = new_array((self.start.tiles // 2, 2, 2), INT32)
        self.task.best = sequence_in(self.room_for_moves)
        self.last_steps = 1 << 29  # more than the default time limit allows
        self.task.workers, self.task.switched_off = workers, switched_off
        self.task.lemmas = &self.learnt if wants_proof else NULL
        self.task.leader = Worker(0, &self.task.budget, &self.task.moves)
        if workers > 1:
            self.team = Team(workers)
            self.task.team = <void*>self.team

    def __dealloc__(self):
        free_scratch(&self.task)
        provers_free(&self.provers)
        grid_free(&self.task.grid)
        grid_free(&self.start)
        free(self.learnt.conditions)

    @property
    def moves(self) -> object:
        cdef size_t length = self.task.best.length, room = self.task.best.capacity
        if length == room:
            return self.room_for_moves
        moves = self.room_for_moves[:length]
        return moves if room < 2 * length + 256 else moves.copy()  # or it keeps a long array alive

    @property
    def remaining(self) -> int:
        return self.start.tiles - 2 * self.task.best.length

    @property
    def steps(self) -> int:
        return work_done(&self.task.budget) // WORK_A_STEP

    @property
    def overflows(self) -> int:
        """How often the searches have reached the memory cap."""
        return self.task.overflows

    def leave_memory(self, size_t size) -> None:
        """Let the searches have only so many bytes of the cap, so that a test can reach it."""
        self.task.set_aside = SEARCH_MEMORY_CAP - min(size, <size_t>SEARCH_MEMORY_CAP)

    def lemmas(self) -> tuple:
        """How many were learnt, and a row for each `LemmaCondition`."""
        data = (<char*>self.learnt.conditions)[:self.learnt.size * sizeof(LemmaCondition)]
        return self.learnt.count, np.frombuffer(data, np.intc).reshape(-1, 6)

    def diagram(self, size_t most_edges) -> object:
        """Finish it within the job's limits, and list its rows. None means that it is too large.

        Another method may have had the verdict first. The board must be lost.
        """
        if not suits_diagram(&self.start):
            raise ValueError("the board has no diagram")
        with nogil:
            finish_sets(&self.provers.sets, &self.task, &self.start)
        if self.provers.sets.progress != CLOSED:
            return None
        return rows_for_proof(self.provers.sets.diagram, most_edges)


def playout(Position board not None) -> object:
    cdef Job job = Job(board)
    with nogil:
        job.task.budget = unlimited()
        greedy_play(&job.start, &job.task.flood, &job.task.budget, &job.task.best, NULL)
    return job.moves


def run_jobs(
    list jobs not None,
    double seconds,
    int64_t steps,
    Cancellation cancellation = None,
    double start_within = INFINITY,
) -> int:
    """Find each verdict within the limits. Returns how many jobs were started in time: 1 or more.

    The GIL is released once for all of them: threads that each released it for every small
    board would spend their time handing it over.
    """
    cdef const bint* cancelled = NULL if cancellation is None else &cancellation.requested
    cdef Py_ssize_t count = len(jobs), index = 0, i
    cdef double last_start = monotonic_seconds() + start_within
    cdef void** queue = <void**>allocate_zeros(count * sizeof(void*))
    try:
        for i in range(count):
            queue[i] = <void*><Job?>jobs[i]
        while True:
            try:
                with nogil:
                    while index < count:
                        if index and not has_begun(<Job>queue[index]):
                            if monotonic_seconds() >= last_start:
                                break
                        run_job(<Job>queue[index], seconds, steps, cancelled)
                        index += 1
                return index
            except OverMemoryCap:
                note_overflow(jobs[index], seconds == INFINITY and steps == INT64_MAX)
            except (OutOfTime, OutOfWork) as stop:
                end_at_limit(jobs[index], isinstance(stop, OutOfTime))
                index += 1
    finally:
        free(queue)
        for job in jobs[:index + 1]:
            if isinstance(job, Job) and (<Job>job).team is not None:
                (<Job>job).team.dismiss()


cdef inline void free_searches(Job job) noexcept nogil:
    free_scratch(&job.task)
    if job.task.lemmas == NULL:  # or the diagram is kept for its proof
        provers_free(&job.provers)


cdef inline bint has_begun(Job job) noexcept nogil:
    return job.task.overflows > 0


cdef int run_job(Job job, double seconds, int64_t steps, const bint* cancelled) except -1 nogil:
    if not has_begun(job):
        job.task.budget = budget_of(seconds, steps, cancelled)
    if cancelled != NULL and is_raised(cancelled):
        check_budget(&job.task.budget)
    job.finding = find_verdict(&job.task, &job.provers, &job.start)
    free_searches(job)
    return 0


cdef void note_overflow(Job job, bint has_no_limits) noexcept:
    """The search goes on, but now it might never end."""
    cdef Budget* budget = &job.task.budget
    job.task.overflows += 1
    if has_no_limits and not job.is_on_last_steps:
        budget.most_work = budget.work_at_check + job.last_steps * WORK_A_STEP
        job.is_on_last_steps = True


cdef void end_at_limit(Job job, bint out_of_time) noexcept:
    free_searches(job)
    if 2 * job.task.best.length == <size_t>job.start.tiles:
        job.finding = SOLVED
    elif has_odd_kind(&job.start):
        job.finding = ODD_KINDS
    elif out_of_time:
        job.finding = OUT_OF_TIME
    else:
        job.finding = OUT_OF_MEMORY if job.is_on_last_steps else OUT_OF_WORK
