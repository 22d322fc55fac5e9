# Equal tiles that touch: the only moves that need no empty cell.

from libc.stdint cimport uint8_t

from .._grid.grid cimport EMPTY, WALL, Grid, Move, cell_at, is_tile, width_of
from .._support.vectors cimport Vector, equal_bytes, filled_with, vector_at


cdef inline bint touches_equal(const uint8_t* cell, int width) noexcept nogil:
    return is_tile(cell[0]) & ((cell[0] == cell[1]) | (cell[0] == cell[width]))


cdef inline bint any_of_sixteen_touches(const uint8_t* first, int width) noexcept nogil:
    cdef Vector cells = vector_at(first)
    return (
        ~(equal_bytes(cells, filled_with(EMPTY)) | equal_bytes(cells, filled_with(WALL)))
        & (equal_bytes(cells, vector_at(first + 1)) | equal_bytes(cells, vector_at(first + width)))
    ) != 0


cdef inline bint find_touching(int* resume_at, const Grid* grid, Move* move) noexcept nogil:
    """From an offset on: a tile with an equal one to its right or below it."""
    cdef int width = width_of(grid), offset = resume_at[0], end = grid.size - width
    while offset < end and not any_of_sixteen_touches(grid.cells + offset, width):
        offset += 16
    while offset < end and not touches_equal(grid.cells + offset, width):
        offset += 1
    resume_at[0] = offset
    if offset >= end:
        return False
    move.a = move.b = cell_at(grid, offset)
    if grid.cells[offset] == grid.cells[offset + 1]:
        move.b.col += 1
    else:
        move.b.row += 1
    return True
