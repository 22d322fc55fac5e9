# Positions as short keys that tell them apart exactly.
#
# Where each tile stays in its stack, a position is known from which tiles are left, so the key is
# a bit for each tile. Otherwise it is the cells.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from ..._grid.gravity cimport Stack
from ..._grid.grid cimport Grid
from ..._support.memory cimport Arena


cdef enum:
    KEY_SLACK = 16  # bytes that may be read past a key

cdef struct Pile:  # the tiles that start in one stack, which are numbered from its floor up
    Stack stack
    int first
    int count

cdef struct Slice:  # some bits of a key: the tiles of one pile, or a few cells of one row
    size_t first_byte
    uint64_t mask  # of the eight bytes from there
    uint64_t salt  # odd, and its own

cdef struct Keys:  # for the positions that follow from one grid
    Grid start  # with its kinds numbered as they first appear, so that their numbers do not matter
    int words  # in a key
    int slice_count
    Slice* slices
    bint is_by_tile  # the rest is only for such keys
    int pile_count  # one for each stack, and for each tile that nothing pulls
    Pile* piles
    uint8_t* kinds  # by tile number
    uint16_t* pile_of  # by tile number

cdef int keys_init(Keys* keys, Arena* arena, const Grid* start) except -1 nogil
cdef void write_first_key(const Keys* keys, uint64_t* key) noexcept nogil
cdef void write_cells(const Grid* grid, uint64_t* key) noexcept nogil


cdef inline void copy_key(uint64_t* target, const uint64_t* key, int words) noexcept nogil:
    cdef int i
    for i in range(words):
        target[i] = key[i]


cdef inline void flip_tile(uint64_t* key, int number) noexcept nogil:
    key[number >> 6] ^= 1ULL << (number & 63)
