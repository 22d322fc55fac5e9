# A set of cells in 256 bits. On boards with more cells than that, several share a bit.

from libc.stdint cimport uint64_t

from .._grid.grid cimport Cell, Grid, width_of


cdef struct CellSet:
    uint64_t words[4]


cdef inline int bit_for(const Grid* grid, Cell cell) noexcept nogil:
    """The cell may lie just off the buffer."""
    return <unsigned char>(cell.row * width_of(grid) + cell.col)


cdef inline void add_bit(CellSet* cells, int bit) noexcept nogil:
    cells.words[bit >> 6] |= 1ULL << (bit & 63)


cdef inline void remove_bit(CellSet* cells, int bit) noexcept nogil:
    cells.words[bit >> 6] &= ~(1ULL << (bit & 63))


cdef inline bint intersect(const CellSet* a, const CellSet* b) noexcept nogil:
    return (
        (a.words[0] & b.words[0]) | (a.words[1] & b.words[1])
        | (a.words[2] & b.words[2]) | (a.words[3] & b.words[3])
    ) != 0
