# Every legal move of a small board under the usual two turns, for a search that lists millions.
#
# This is the test of `lanes` again, with a bit for each lane. A processor cannot predict which
# tiles link, so each stage writes every item to the next stage's list, and then counts it or not.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from .._grid.grid cimport CELL_VALUES, Grid, Move
from .._support.memory cimport Arena


cdef struct Place:
    uint8_t row
    uint8_t col

cdef struct OpenTile:  # one that is not walled in by unequal tiles
    uint64_t lanes[2]  # by axis, those that it reaches
    Place place
    uint16_t previous  # the open tile of its kind before it, or 0

cdef struct Attempt:  # two equal tiles, with the lanes that are still to be tried
    uint64_t lanes[2]
    uint16_t earlier
    uint16_t later

cdef struct QuickList:  # for the positions that follow from one grid
    Move* moves
    int count
    int64_t work  # of the last call
    Place* places  # by offset
    OpenTile* tiles  # from 1
    Attempt* attempts
    uint16_t* pairs

cdef bint suits_quicklist(const Grid* grid) noexcept nogil
cdef int quicklist_init(QuickList* found, Arena* arena, const Grid* grid) except -1 nogil
cdef void list_quickly(QuickList* found, const Grid* grid) noexcept nogil
