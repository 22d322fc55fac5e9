# What the searches are given, and what they answer.

from libc.stdint cimport int64_t

from .._grid.grid cimport Cell, Grid
from .._grid.history cimport History, history_free
from .._grid.sequence cimport Sequence
from .._paths.flood cimport Flood, flood_free
from .._paths.movelist cimport MoveList, movelist_free
from .._support.budget cimport Budget, work_done
from .._support.memory cimport Arena, arena_free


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
    int switched_off  # a bit for each Feature that a test or a benchmark does without
    int overflows  # how often the searches have reached the memory cap, and started again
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


cdef inline void free_scratch(Task* task) noexcept nogil:
    arena_free(&task.arena)
    flood_free(&task.flood)
    history_free(&task.history)
    movelist_free(&task.moves)
