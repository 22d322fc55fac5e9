# What the searches are given, and what they answer.

from libc.stdint cimport int64_t

from .._grid.grid cimport Cell, Grid
from .._grid.history cimport History, history_free
from .._grid.sequence cimport Sequence
from .._paths.flood cimport Flood, flood_free
from .._paths.movelist cimport MoveList, movelist_free
from .._support.budget cimport WORK_A_STEP, Budget, work_done
from .._support.memory cimport Arena, arena_charge, arena_free
from .team cimport Chore, Team, Worker
from .tunables cimport EASY_START, HARD_BOARD_STEPS


cdef enum:  # how a search ends; for several, the later of these prevails
    CLEARED, PAUSED, IMPOSSIBLE

cdef struct Condition:  # six ints, as `Job.lemmas` hands them on
    int lemma
    int is_paired
    Cell a
    Cell b

cdef struct Lemmas:
    int count
    Condition* conditions
    size_t size
    size_t capacity

cdef struct Task:
    Grid grid  # the exact search's: the position to clear, which it leaves in any state
    Sequence best  # the longest line of play known
    size_t opening  # how many moves of `best` lead to `grid`
    int64_t pause_at  # so much work on the budget
    int workers
    void* team  # a Team, if there is more than one worker
    int switched_off  # a bit for each Feature that a test or a benchmark does without
    int overflows  # how often the searches have reached the memory cap, and started again
    size_t reserved  # bytes of the memory cap, for a search that outlives the scratch space
    size_t set_aside  # bytes of it that a test withholds
    Budget budget
    Lemmas* lemmas  # NULL unless a proof is wanted
    # The rest is scratch space. The task's owner frees it, so a search may raise at any point.
    Arena arena
    Flood flood
    History history
    MoveList moves


cdef inline bint may_use(const Task* task, int feature) noexcept nogil:
    return not task.switched_off >> feature & 1


cdef inline bint should_pause(const Task* task) noexcept nogil:
    return work_done(&task.budget) >= task.pause_at


cdef inline bint is_hard(const Task* task) noexcept nogil:
    """Only a hard board's searches may use threads."""
    cdef int64_t work = <int64_t>HARD_BOARD_STEPS * WORK_A_STEP
    return work_done(&task.budget) >= work or not may_use(task, EASY_START)


cdef inline int share_out(Task* task, int workers, Chore chore, void* search) except -1 nogil:
    """Run one round of a chore on so many workers."""
    cdef Worker leader = Worker(0, &task.budget, &task.moves)
    if workers == 1:
        return chore(search, &leader)
    task.arena.lock = (<Team>task.team).arena_lock
    return (<Team>task.team).work_together(workers, chore, search, &leader)


cdef inline int reserve(Task* task, size_t size) except -1 nogil:
    if size > task.reserved:
        arena_charge(&task.arena, size - task.reserved)
    else:
        task.arena.charged -= task.reserved - size
    task.reserved = size
    return 0


cdef inline void free_scratch(Task* task) noexcept nogil:
    arena_free(&task.arena)
    task.arena.charged = task.reserved + task.set_aside
    flood_free(&task.flood)
    history_free(&task.history)
    movelist_free(&task.moves)
