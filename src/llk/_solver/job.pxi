# A job: the work on one snapshot of a board, and what becomes of it when a limit is reached.
#
# Uses methods.pxi, sets.pxi, task.pxi, team.pxi, verdict.pxi

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t

from llk._board.position cimport Position
from llk._grid.grid cimport Grid, grid_free, has_odd_kind
from llk._grid.sequence cimport sequence_in
from llk._pathfind cimport unpadded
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

    cdef Task task
    cdef Searches searches
    cdef Team team
    cdef object room_for_moves
    cdef readonly int finding
    cdef readonly list lemmas  # those that were learnt, if a proof is wanted
    cdef public int64_t last_steps  # with no limits: how many more once memory has been full
    cdef bint is_on_last_steps

    def __init__(
        self, Position board not None, bint wants_proof=False, int workers=1, int switched_off=0
    ):
        board.snapshot(&self.task.start)
        make_room_for_moves(self, self.task.start.tiles)
        prepare_job(self, workers)
        self.task.switched_off = switched_off
        if wants_proof:
            self.lemmas = []
            self.task.lemmas = <void*>self.lemmas
        if workers > 1:
            self.team = Team(workers)
            self.task.team = <void*>self.team

    def __dealloc__(self):
        free_job(self)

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
                    end_at_limit(self, stop)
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

    @property
    def sealed_tile(self) -> tuple:
        """After SEALED_OFF, a cell of the part that cannot be cleared."""
        return unpadded(self.task.sealed_tile)

    def finish_diagram(self, Position part=None) -> int:
        """Return EXHAUSTED, or the Finding for the limit of the job that came first.

        Another method may have had the verdict first. The board must be lost. A `part` takes its
        place: the same board with walls for all but the sealed part that is lost.
        """
        cdef Grid* grid = &self.task.start if part is None else &self.task.grid
        if part is not None:
            grid_free(grid)
            part.snapshot(grid)
        if not suits_diagram(grid):
            raise ValueError("the board has no diagram")
        try:
            with nogil:
                finish_sets(&self.searches.sets, &self.task, grid, part is not None)
        except (OutOfTime, OutOfWork) as stop:
            return finding_for(self, stop)
        return EXHAUSTED if self.searches.sets.progress == CLOSED else OUT_OF_MEMORY

    def diagram(self, size_t most_edges) -> object:
        """The rows of the finished diagram, or None if it has too many edges."""
        if self.searches.sets.diagram == NULL or self.searches.sets.progress != CLOSED:
            raise ValueError("the diagram is not finished")
        return rows_for_proof(self.searches.sets.diagram, most_edges)


cdef int make_room_for_moves(Job job, Py_ssize_t tiles) except -1:
    job.room_for_moves = new_array((tiles // 2, 2, 2), INT32)
    job.task.best = sequence_in(job.room_for_moves)
    return 0


cdef inline void prepare_job(Job job, int workers) noexcept nogil:
    """Its task and its searches start as all zeros."""
    job.last_steps, job.is_on_last_steps = LAST_STEPS, False
    job.searches.task, job.task.workers = &job.task, workers
    job.task.leader = Worker(0, &job.task.budget, &job.task.moves)


cdef inline int tiles_left(Job job) noexcept nogil:
    return job.task.start.tiles - 2 * job.task.best.length


cdef inline int64_t steps_taken(Job job) noexcept nogil:
    return work_done(&job.task.budget) // WORK_A_STEP


cdef void free_job(Job job) noexcept nogil:
    free_scratch(&job.task)
    free_provers(&job.searches)
    grid_free(&job.task.grid)
    grid_free(&job.task.start)


cdef inline void free_searches(Job job) noexcept nogil:
    free_scratch(&job.task)
    if job.task.lemmas == NULL:  # or the diagram is kept for its proof
        free_provers(&job.searches)


cdef int search_board(
    Job job, double seconds, int64_t steps, const bint* cancelled
) except -1 nogil:
    if not job.task.overflows:  # or else it goes on with its budget
        job.task.budget = budget_of(seconds, steps, cancelled)
    if cancelled != NULL and is_raised(cancelled):
        check_budget(&job.task.budget)
    job.finding = start_again(&job.searches) if job.task.overflows else find_verdict(&job.searches)
    free_searches(job)
    return 0


cdef void note_overflow(Job job, bint has_no_limits) noexcept:
    """The search goes on, but now it might never end."""
    cdef Budget* budget = &job.task.budget
    job.task.overflows += 1
    if has_no_limits and not job.is_on_last_steps:
        budget.most_work = budget.work_at_check + job.last_steps * WORK_A_STEP
        job.is_on_last_steps = True


cdef int finding_for(Job job, object stop) noexcept:
    """`stop` is an OutOfTime or an OutOfWork."""
    if isinstance(stop, OutOfTime):
        return OUT_OF_TIME
    return OUT_OF_MEMORY if job.is_on_last_steps else OUT_OF_WORK


cdef void end_at_limit(Job job, object stop) noexcept:
    free_searches(job)
    if not tiles_left(job):
        job.finding = SOLVED
    else:
        job.finding = ODD_KINDS if has_odd_kind(&job.task.start) else finding_for(job, stop)
