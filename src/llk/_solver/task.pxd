# What the exact searches are given, and what they answer.

from libc.stdint cimport int64_t

from .._grid.grid cimport Cell, Grid
from .._grid.history cimport History, history_free
from .._grid.sequence cimport Sequence
from .._paths.flood cimport Flood, flood_free
from .._paths.movelist cimport MoveList, movelist_free
from .._support.budget cimport Budget
from .._support.memory cimport Arena, arena_free


cdef enum:
    CLEARED = 0
    IMPOSSIBLE = 1
    GAVE_UP = 2  # `patience` ran out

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
    Grid grid  # the position to clear; a search leaves it in any state
    Sequence best  # the longest line of play known
    size_t opening  # how many moves of `best` lead to `grid`
    int64_t patience  # dead ends until the search gives up
    Budget budget
    Lemmas* lemmas  # NULL unless a proof is wanted
    # The rest is scratch space. The task's owner frees it, so a search may raise at any point.
    Arena arena
    Flood flood
    History history
    MoveList moves


cdef inline void free_scratch(Task* task) noexcept nogil:
    arena_free(&task.arena)
    flood_free(&task.flood)
    history_free(&task.history)
    movelist_free(&task.moves)
