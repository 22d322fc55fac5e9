# A grid on which keys are laid out in turn, to be ranked or to have their moves made.

from libc.stdint cimport uint16_t, uint64_t

from ..._grid.grid cimport Grid, Move
from ..._paths.quicklist cimport QuickList
from ..._support.memory cimport Arena
from ..task cimport Task
from ..team cimport Worker
from .keys cimport Keys


cdef struct Bench:
    const Keys* keys
    Arena* arena
    Grid grid
    # What `expand` finds: moves, and the key that each leads to.
    int count
    const Move* moves
    uint64_t* children
    int most_children
    # For keys by tile.
    uint64_t* key  # that the grid holds
    uint16_t* numbers  # by offset, of the tiles there
    int* heights  # by pile
    # Scratch space.
    Grid child
    bint is_quick
    QuickList quick

cdef int bench_init(
    Bench* bench, Arena* arena, const Keys* keys, const Task* task
) except -1 nogil

# The start is special, because only there may tiles that keep their stacks hang in mid-air.
cdef int expand_start(Bench* bench, Worker* worker) except -1 nogil
cdef void lay_out(Bench* bench, const uint64_t* key) noexcept nogil  # any later position
cdef int expand(Bench* bench, Worker* worker) except -1 nogil  # the one that is laid out
