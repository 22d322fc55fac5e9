# Playing moves and taking them back. Nothing here checks that a move is legal.

from libc.stdint cimport uint8_t, uint32_t

from ._gravity cimport Slides, disturb, settle
from ._grid cimport Grid, Move, take_tile


cdef struct Turn:
    Move move  # first, so that turns can be read as moves
    uint8_t kind
    uint32_t slides_before  # the length of the record; 2**32 slides would take 40 GiB

cdef struct History:  # All zeros is an empty one.
    Turn* turns
    size_t count
    size_t capacity
    Slides slides

cdef int push_move(Grid* grid, History* history, Move move) except -1 nogil
cdef Move pop_move(Grid* grid, History* history) noexcept nogil
cdef int history_copy(History* empty_target, const History* source) except -1 nogil
cdef void history_free(History* history) noexcept nogil


cdef inline int play_move(Grid* grid, Move move, Slides* record) except -1 nogil:
    take_tile(grid, move.a)
    take_tile(grid, move.b)
    if grid.falls:
        disturb(grid, move.a)
        disturb(grid, move.b)
        settle(grid, record)
    return 0
