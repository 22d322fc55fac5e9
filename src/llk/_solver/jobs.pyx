"""The compiled solver. A job is the work on one snapshot of a board, run without the GIL."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from llk._board.position cimport Position
from llk._grid.grid cimport (
    ROWS, WALL, Cell, Grid, grid_copy, grid_free, has_odd_kind, is_tile, note_occupancy, offset_of,
    width_of,
)
from llk._grid.sequence cimport Sequence, sequence_in
from llk._pathfind cimport greedy_play
from llk._solver.diagram.search cimport CLOSED, rows_for_proof, suits_diagram
from llk._support.budget cimport (
    WORK_A_STEP, Budget, Cancellation, budget_of, check_budget, unlimited, work_done
)
from llk._support.memory cimport SEARCH_MEMORY_CAP, allocate_zeros
from llk._support.platform cimport is_raised, monotonic_seconds

import numpy as np

from llk._solver.solution import Solution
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

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* tracked)

MOST_WORKERS = 64  # more than a search can keep busy

cdef int64_t LAST_STEPS = 1 << 29  # more than the default time limit allows
# These are looked up once, for speed.
cdef object new_array = np.empty, new_tuple = tuple.__new__, INT32 = np.dtype(np.int32)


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


cdef struct Verdict:  # what a batch keeps of each board
    int finding
    int remaining
    int64_t steps
    size_t moves_end  # in `room_for_moves`, where the next board's moves begin


@cython.final
cdef class Batch(Job):
    """A job that goes on from board to board, so that `run` releases the GIL just once.

    It has the `boards` or, with a uint8 `stack`, one board for each grid of kinds in that. Then
    `boards` is one board full of tiles, which supplies the rules. After `start_within` seconds,
    it starts no more.
    """

    cdef Grid* snapshots  # of the boards
    cdef Py_ssize_t snapshot_count
    cdef bytes stack
    cdef const uint8_t* next_kinds  # in the stack, or NULL without one
    cdef Verdict* verdicts
    cdef Py_ssize_t count  # of the boards to solve
    cdef Py_ssize_t solved  # how many of them have a verdict
    cdef double last_start  # in `monotonic_seconds`
    cdef readonly bint is_late  # whether the latest verdict came after that

    def __init__(self, list boards not None, stack=None, double start_within=INFINITY):
        cdef Py_ssize_t tiles = 0, i
        self.snapshots = <Grid*>allocate_zeros(len(boards) * sizeof(Grid))
        self.count = self.snapshot_count = len(boards)
        for i in range(self.count):
            (<Position?>boards[i]).snapshot(&self.snapshots[i])
            tiles += self.snapshots[i].tiles
        if stack is not None:
            if [board.shape for board in boards] != [stack.shape[1:]] or stack.itemsize != 1:
                raise ValueError("a stack holds bytes, and comes with one board of its shape")
            self.stack, self.count, tiles = stack.tobytes(), len(stack), stack.size
            self.next_kinds = self.stack
        if not self.count:
            raise ValueError("a batch needs a board")
        self.verdicts = <Verdict*>allocate_zeros(self.count * sizeof(Verdict))
        self.room_for_moves = new_array((tiles // 2, 2, 2), INT32)
        self.task.best = sequence_in(self.room_for_moves)
        self.last_steps, self.last_start = LAST_STEPS, monotonic_seconds() + start_within
        self.load_board()

    def __dealloc__(self):
        for i in range(self.snapshot_count):
            grid_free(&self.snapshots[i])
        free(self.snapshots)
        free(self.verdicts)

    cdef int take_next_board(self) except -1 nogil:
        cdef size_t moves_end = self.verdicts[self.solved - 1].moves_end if self.solved else 0
        self.verdicts[self.solved] = Verdict(
            self.finding, tiles_left(self), steps_taken(self), moves_end + self.task.best.length
        )
        self.solved += 1
        self.is_late = monotonic_seconds() >= self.last_start
        if self.solved == self.count or self.is_late:
            return False
        self.load_board()
        return True

    cdef int load_board(self) except -1 nogil:
        """Start afresh, with the moves going on where the last board's ended."""
        cdef Sequence moves = self.task.best
        free_job(self)
        memset(&self.task, 0, sizeof(Task))
        memset(&self.provers, 0, sizeof(Provers))
        if self.next_kinds == NULL:
            self.start = self.snapshots[self.solved]
            memset(&self.snapshots[self.solved], 0, sizeof(Grid))
        else:
            grid_copy(&self.start, self.snapshots)
            self.next_kinds = replace_tiles(&self.start, self.next_kinds)
        self.task.best = Sequence(moves.numbers + 4 * moves.length, 0, self.start.tiles // 2)
        self.task.leader = Worker(0, &self.task.budget, &self.task.moves)
        self.task.workers, self.is_on_last_steps = 1, False
        return 0

    @property
    def findings(self) -> bytes:
        """A byte for each board that has its verdict."""
        cdef bytearray findings = bytearray(self.solved)
        cdef char* found = findings
        cdef Py_ssize_t i
        for i in range(self.solved):
            found[i] = self.verdicts[i].finding
        return bytes(findings)

    def solutions(self, dict statuses_and_reasons not None) -> list:
        """Their moves are parts of one array. Other threads wait meanwhile, so it must be quick."""
        cdef list solutions = []
        cdef size_t moves_start = 0
        cdef Verdict verdict
        for verdict in self.verdicts[:self.solved]:
            status, reason = statuses_and_reasons[verdict.finding]
            moves = self.room_for_moves[moves_start:verdict.moves_end]
            solution = new_tuple(Solution, (status, moves, verdict.remaining, reason))
            solution.steps, moves_start = verdict.steps, verdict.moves_end
            PyObject_GC_UnTrack(<void*>solution)  # it is in no cycle, so spare the collector
            solutions.append(solution)
        return solutions


def playout(Position board not None) -> object:
    cdef Job job = Job(board)
    with nogil:
        job.task.budget = unlimited()
        greedy_play(&job.start, &job.task.flood, &job.task.budget, &job.task.best, NULL)
    return job.moves


cdef const uint8_t* replace_tiles(Grid* full, const uint8_t* kinds) noexcept nogil:
    """Give each cell the next of the kinds, and return those that are left."""
    cdef int row, col
    for row in range(1, full.lines[ROWS].count - 1):
        for col in range(1, width_of(full) - 1):
            full.cells[offset_of(full, Cell(row, col))] = kinds[0]
            if not is_tile(kinds[0]):
                note_occupancy(full, Cell(row, col), -1)
            if kinds[0] == WALL:
                note_occupancy(full, Cell(row, col), 0)
            kinds += 1
    return kinds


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
