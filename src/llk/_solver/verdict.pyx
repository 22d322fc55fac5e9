"""Greedy play, and the order in which `solve` tries its methods. All of it runs without the GIL."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport free

from .._board.position cimport Position
from .._grid.grid cimport Grid, Move, grid_copy, grid_free, has_odd_kind
from .._grid.history cimport cost_of_a_move, history_free, play_move
from .._grid.sequence cimport append_move, sequence_in, move_in
from .._pathfind cimport Sweep, find_move, sweep_reset
from .._paths.flood cimport flood_free
from .._paths.movelist cimport movelist_free
from .._support.budget cimport Cancellation, budget_of, check_budget, spend, unlimited
from .._support.memory cimport allocate_zeros, arena_free
from .orders.search cimport search_orders
from .pairing.search cimport search_pairings
from .task cimport CLEARED, IMPOSSIBLE, Condition, Lemmas, Task
from .trapped cimport has_trapped_tiles

import numpy as np

from .._support.budget import OutOfTime, OutOfWork
from .._support.memory import OverMemoryCap


cdef enum:
    SMALL_BOARD = 512  # tiles; up to here the whole board is searched at once
    FIRST_ENDGAME = 8  # moves

cpdef enum Finding:
    SOLVED, ODD_KINDS, NO_MOVE, TRAPPED, EXHAUSTED, OUT_OF_TIME, OUT_OF_WORK, OUT_OF_MEMORY

cdef dict STOPS = {OutOfTime: OUT_OF_TIME, OutOfWork: OUT_OF_WORK, OverMemoryCap: OUT_OF_MEMORY}
cdef object new_array = np.empty, INT32 = np.dtype(np.int32)  # looked up once, for speed


cdef int play_greedily(Task* task) except -1 nogil:
    cdef Sweep sweep
    cdef Move move
    cdef int cost = cost_of_a_move(&task.grid)
    sweep_reset(&sweep, &task.grid)
    while find_move(&sweep, &task.flood, &task.grid, &task.budget, &move):
        append_move(&task.best, move)
        play_move(&task.grid, move, NULL)
        spend(&task.budget, cost)
    return 0


cdef void free_scratch(Task* task) noexcept nogil:
    arena_free(&task.arena)
    flood_free(&task.flood)
    history_free(&task.history)
    movelist_free(&task.moves)


cdef int search_after(Task* task, const Grid* start, size_t opening) except -1 nogil:
    """Search exactly from the position that the best line reaches after `opening` moves."""
    cdef size_t i
    free_scratch(task)
    grid_copy(&task.grid, start)
    for i in range(opening):
        play_move(&task.grid, move_in(&task.best, i), NULL)
        spend(&task.budget, cost_of_a_move(start))
    task.opening = opening
    task.patience = 4 * task.grid.tiles if opening else INT64_MAX
    return search_orders(task) if start.falls else search_pairings(task)


cdef int find_verdict(Task* task, const Grid* start) except -1 nogil:
    cdef size_t endgame = FIRST_ENDGAME
    grid_copy(&task.grid, start)
    play_greedily(task)
    if task.grid.tiles == 0:
        return SOLVED
    if has_odd_kind(&task.grid):
        return ODD_KINDS
    if task.best.length == 0:
        return NO_MOVE
    if start.tiles > SMALL_BOARD:
        if not start.falls and has_trapped_tiles(task, start):
            return TRAPPED
        # Greedy play on a large board goes wrong near the end. Redo ever more of it.
        while endgame < task.best.length:
            if search_after(task, start, task.best.length - endgame) == CLEARED:
                return SOLVED
            endgame *= 4
    return EXHAUSTED if search_after(task, start, 0) == IMPOSSIBLE else SOLVED


cdef object trimmed(array, Py_ssize_t length):
    """A short result must not keep a long array alive."""
    if length == len(array):
        return array
    return array[:length] if len(array) < 2 * length + 256 else array[:length].copy()


@cython.final
@cython.internal
cdef class Job:
    """Owns the memory for work on a snapshot of one board."""

    cdef Grid start
    cdef Task task
    cdef Lemmas lemmas
    cdef object moves
    cdef int finding

    def __cinit__(self, Position board not None):
        board.snapshot(&self.start)
        self.moves = new_array((self.start.tiles // 2, 2, 2), INT32)
        self.task.best = sequence_in(self.moves)

    def __dealloc__(self):
        free_scratch(&self.task)
        grid_free(&self.task.grid)
        grid_free(&self.start)
        free(self.lemmas.conditions)

    cdef tuple result(self):
        cdef size_t length = self.task.best.length
        remaining = self.start.tiles - 2 * length
        return self.finding, trimmed(self.moves, length), remaining


def playout(Position board not None) -> object:
    cdef Job job = Job(board)
    job.task.grid, job.start = job.start, job.task.grid  # nothing needs the start again
    with nogil:
        job.task.budget = unlimited()
        play_greedily(&job.task)
    return trimmed(job.moves, job.task.best.length)


def solve_all(boards: list, double seconds, int64_t steps, Cancellation cancellation) -> list:
    """(finding, moves, tiles left) for each board, which gets the limits to itself."""
    cdef const bint* cancelled = NULL if cancellation is None else &cancellation.requested
    return run_all([Job(board) for board in boards], seconds, steps, cancelled)


def solve_recording(Position board not None, double seconds, int64_t steps) -> tuple:
    """One board's result, how many lemmas were learnt, and a row for each of their conditions."""
    cdef Job job = Job(board)
    job.task.lemmas = &job.lemmas
    result = run_all([job], seconds, steps, NULL)[0]
    data = (<char*>job.lemmas.conditions)[:job.lemmas.size * sizeof(Condition)]
    return result, job.lemmas.count, np.frombuffer(data, np.intc).reshape(-1, 6)


cdef list run_all(list jobs, double seconds, int64_t steps, const bint* cancelled):
    """The GIL is released once for all the jobs.

    Threads that each released it for every small board would spend their time handing it over.
    """
    cdef Py_ssize_t count = len(jobs), index = 0, i
    cdef void** queue = <void**>allocate_zeros(count * sizeof(void*))
    try:
        for i in range(count):
            queue[i] = <void*>jobs[i]
        while index < count:
            try:
                with nogil:
                    while index < count:
                        run(<Job>queue[index], seconds, steps, cancelled)
                        index += 1
            except (OutOfTime, OutOfWork, OverMemoryCap) as stop:
                give_up(jobs[index], STOPS[type(stop)])
                index += 1
    finally:
        free(queue)
    return [(<Job>job).result() for job in jobs]


cdef int run(Job job, double seconds, int64_t steps, const bint* cancelled) except -1 nogil:
    job.task.budget = budget_of(seconds, steps, cancelled)
    if cancelled != NULL and cancelled[0]:
        check_budget(&job.task.budget)
    job.finding = find_verdict(&job.task, &job.start)
    free_scratch(&job.task)
    return 0


cdef void give_up(Job job, int finding) noexcept:
    free_scratch(&job.task)
    if 2 * job.task.best.length == <size_t>job.start.tiles:
        job.finding = SOLVED
    elif has_odd_kind(&job.start):
        job.finding = ODD_KINDS
    else:
        job.finding = finding
