# What the searches are given, and what they answer.
#
# Uses team.pxi, tunables.pxi

from libc.stdint cimport int64_t

from llk._grid.grid cimport Cell, Grid
from llk._grid.play cimport History, history_free
from llk._grid.sequence cimport Sequence
from llk._paths.flood cimport Flood, flood_free
from llk._paths.movelist cimport MoveList, movelist_free
from llk._support.budget cimport WORK_A_STEP, Budget, work_done
from llk._support.memory cimport Arena, arena_charge, arena_free


cdef enum:  # how a search ends; for several, the later of these prevails
    CLEARED, PAUSED, IMPOSSIBLE

cdef struct Task:
    Grid start  # the snapshot of the board
    Grid grid  # the exact search's: the position to clear, which it leaves in any state
    Sequence best  # the longest line of play known
    size_t opening  # how many moves of `best` lead to `grid`
    int64_t pause_at  # a search pauses once the budget has counted so much work
    int workers
    Worker leader  # the calling thread, with the task's own budget and move list
    void* team  # a Team, if there is more than one worker
    int switched_off  # a bit for each Feature that a test or a benchmark does without
    int overflows  # how often the searches have reached the memory cap, and started again
    size_t reserved  # bytes of the memory cap, for a search that outlives the scratch space
    size_t set_aside  # bytes of it that a test withholds
    Budget budget
    void* lemmas  # a list for those of the proof, or NULL if none is wanted
    Cell sealed_tile  # one in the part that cannot be cleared, if there is such a part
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
    if workers == 1:
        return chore(search, &task.leader)
    task.arena.lock = (<Team>task.team).arena_lock
    return (<Team>task.team).work_together(workers, chore, search, &task.leader)


cdef inline int reserve_memory(Task* task, size_t size) except -1 nogil:
    if size > task.reserved:
        arena_charge(&task.arena, size - task.reserved)
    else:
        task.arena.charged -= task.reserved - size
    task.reserved = size
    return 0


cdef inline void free_scratch(Task* task) noexcept nogil:
    arena_free(&task.arena)
    task.arena.charged = task.reserved + task.set_aside
    task.arena.threads = task.workers
    flood_free(&task.flood)
    history_free(&task.history)
    movelist_free(&task.moves)
