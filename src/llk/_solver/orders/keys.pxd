# Positions as short keys that tell them apart exactly.
#
# Under gravity along one axis a tile keeps its place in the order of its *stack*: the part of a
# line between walls or halves. So the key is a bit for each tile. Otherwise it is the cells.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from ..._grid.grid cimport Cell, Grid, Move
from ..._support.memory cimport Arena


cdef struct Pile:  # a stack's tiles
    int floor
    int step
    int end  # the number after its last tile's
    int height

cdef struct Keys:
    int words  # in a key
    Pile* stacks  # or NULL, if tiles fall both ways
    int stack_count
    uint8_t* kinds  # by tile number
    uint16_t* numbers  # by offset, for the position that the grid holds

# Numbers the tiles of the grid, which need not have settled.
cdef int keys_init(Keys* keys, Arena* arena, const Grid* grid) except -1 nogil
cdef void write_first_key(const Keys* keys, const Grid* grid, uint64_t* key) noexcept nogil
cdef void write_cells(const Grid* grid, uint64_t* key) noexcept nogil

# For any key but the first. The grid holds a position after the first.
cdef void load_key(Keys* keys, Grid* grid, const uint64_t* key) noexcept nogil


cdef inline void drop_tile(const Keys* keys, uint64_t* key, int offset) noexcept nogil:
    key[keys.numbers[offset] >> 6] ^= 1ULL << (keys.numbers[offset] & 63)
