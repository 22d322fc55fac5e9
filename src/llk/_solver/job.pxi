# A job: the work on one snapshot of a board, and what becomes of it when a limit is reached.
#
# Uses sets.pxi, task.pxi, team.pxi, verdict.pxi

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport free

from llk._board.position cimport Position
from llk._grid.grid cimport Grid, grid_free, has_odd_kind
from llk._grid.sequence cimport sequence_in
from llk._solver.diagram.search cimport CLOSED, rows_for_proof, suits_diagram
from llk._support.budget cimport (
    WORK_A_STEP, Budget, Cancellation, budget_of, check_budget, work_done
)
from llk._support.memory cimport SEARCH_MEMORY_CAP
from llk._support.platform cimport is_raised

import numpy as np

from llk._support.budget import OutOfTime, OutOfWork
from llk._support.memory import OverMemoryCap

cdef int64_t LAST_STEPS = 1 << 29  # more than the default time limit allows
# These are looked up once, for speed.
cdef object new_array = np.empty, INT32 = np.dtype(np.int32)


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

    def __init__(
        self, Position board not None, bint wants_proof=False, int workers=1, int switched_off=0
    ):
        board.snapshot(&self.start)
        self.room_for_moves = new_array((self.start.tiles // 2, 2, 2), INT32)
        self.task.best = sequence_in(self.room_for_moves)
        self.last_steps = LAST_STEPS
        self.task.workers, self.task.switched_off = workers, switched_off
        self.task.lemmas = &self.learnt if wants_proof else NULL
        self.task.leader = Worker(0, &self.task.budget, &self.task.moves)
        if workers > 1:
            self.team = Team(workers)
            self.task.team = <void*>self.team

    def __dealloc__(self):
        free_job(self)
        free(self.learnt.conditions)

    def run(self, double seconds, int64_t steps, Cancellation cancellation = None) -> None:
        """Find the verdict within the limits, or until it is cancelled."""
        cdef const bint* cancelled = NULL if cancellation is None else &cancellation.requested
        cdef bint has_work = True
        try:
            while has_work:
                try:
                    with nogil:
                        while has_work:
                            search_board(self, seconds, steps, cancelled)
                            has_work = self.take_next_board()
                except OverMemoryCap:
                    note_overflow(self, seconds == INFINITY and steps == INT64_MAX)
                except (OutOfTime, OutOfWork) as stop:
                    end_at_limit(self, isinstance(stop, OutOfTime))
                    has_work = self.take_next_board()
        finally:
            if self.team is not None:
                self.team.dismiss()

    cdef int take_next_board(self) except -1 nogil:
        """Called with each verdict. Returns whether there is another board to search."""
        return False

    @property
    def moves(self) -> object:
        cdef size_t length = self.task.best.length, room = self.task.best.capacity
        if length == room:
            return self.room_for_moves
        moves = self.room_for_moves[:length]
        return moves if room < 2 * length + 256 else moves.copy()  # or it keeps a long array alive

    @property
    def remaining(self) -> int:
        return tiles_left(self)

    @property
    def steps(self) -> int:
        return steps_taken(self)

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


cdef inline int tiles_left(Job job) noexcept nogil:
    return job.start.tiles - 2 * job.task.best.length


cdef inline int64_t steps_taken(Job job) noexcept nogil:
    return work_done(&job.task.budget) // WORK_A_STEP


cdef void free_job(Job job) noexcept nogil:
    free_scratch(&job.task)
    provers_free(&job.provers)
    grid_free(&job.task.grid)
    grid_free(&job.start)


cdef inline void free_searches(Job job) noexcept nogil:
    free_scratch(&job.task)
    if job.task.lemmas == NULL:  # or the diagram is kept for its proof
        provers_free(&job.provers)


cdef int search_board(
    Job job, double seconds, int64_t steps, const bint* cancelled
) except -1 nogil:
    if not job.task.overflows:  # or else it goes on with its budget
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
    if not tiles_left(job):
        job.finding = SOLVED
    elif has_odd_kind(&job.start):
        job.finding = ODD_KINDS
    elif out_of_time:
        job.finding = OUT_OF_TIME
    else:
        job.finding = OUT_OF_MEMORY if job.is_on_last_steps else OUT_OF_WORK
