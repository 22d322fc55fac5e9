# Equal tiles that touch: the only moves that need no empty cell.

from libc.stdint cimport uint8_t, uint64_t

from .._grid.grid cimport (
    Grid, Move, cell_at, eight_cells, is_tile, nonzero_bytes, tile_bytes, width_of
)


cdef inline bint touches_equal(const uint8_t* cell, int width) noexcept nogil:
    return is_tile(cell[0]) & ((cell[0] == cell[1]) | (cell[0] == cell[width]))


cdef inline bint any_of_eight_touches(const uint8_t* first, int width) noexcept nogil:
    cdef uint64_t cells = eight_cells(first)
    cdef uint64_t unlike_right = nonzero_bytes(cells ^ eight_cells(first + 1))
    cdef uint64_t unlike_below = nonzero_bytes(cells ^ eight_cells(first + width))
    return (tile_bytes(cells) & ~(unlike_right & unlike_below)) != 0


cdef inline bint find_touching(int* resume_at, const Grid* grid, Move* move) noexcept nogil:
    """From an offset on: a tile with an equal one to its right or below it."""
    cdef int width = width_of(grid), offset = resume_at[0], end = grid.size - width
    while offset < end and not any_of_eight_touches(grid.cells + offset, width):
        offset += 8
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
