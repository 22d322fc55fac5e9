# The tiles that may be in a move.
#
# A tile is exposed if it has an empty cell beside it. Any other can pair only with one it touches.

from libc.stdint cimport uint8_t, uint64_t

from llk._grid.grid cimport (
    ABOVE, BELOW, EMPTY, LEFT, RIGHT, WALL, Cell, Grid, eight_cells, is_tile, nonzero_bytes,
    tile_bytes, width_of,
)
from llk._support.vectors cimport Vector, equal_bytes, filled_with, lesser, vector_at


cdef inline Cell neighbour(Cell cell, int side) noexcept nogil:
    return Cell(
        cell.row + (side == BELOW) - (side == ABOVE), cell.col + (side == RIGHT) - (side == LEFT)
    )


cdef inline bint is_exposed(const uint8_t* cell, int width) noexcept nogil:
    return is_tile(cell[0]) & (min((cell - width)[0], (cell - 1)[0], cell[width], cell[1]) == EMPTY)


cdef inline bint is_candidate(const uint8_t* cell, int width) noexcept nogil:
    """Whether the cell may be in a move: it is exposed, or touches an equal tile."""
    cdef uint8_t kind = cell[0]
    return is_exposed(cell, width) | is_tile(kind) & (
        ((cell - width)[0] == kind) | ((cell - 1)[0] == kind)
        | (cell[width] == kind) | (cell[1] == kind)
    )


cdef inline bint any_of_eight_is_exposed(const uint8_t* first, int width) noexcept nogil:
    cdef uint64_t enclosed = (
        nonzero_bytes(eight_cells(first - width)) & nonzero_bytes(eight_cells(first - 1))
        & nonzero_bytes(eight_cells(first + width)) & nonzero_bytes(eight_cells(first + 1))
    )
    return (tile_bytes(eight_cells(first)) & ~enclosed) != 0


cdef inline int last_row_offset(const Grid* grid) noexcept nogil:
    """Where the tiles end."""
    return grid.size - width_of(grid)


cdef inline int next_exposed(const Grid* grid, int offset) noexcept nogil:
    """The first such tile from an offset on, or `last_row_offset`."""
    cdef int width = width_of(grid), end = last_row_offset(grid)
    offset = max(offset, width)
    while offset < end and not any_of_eight_is_exposed(grid.cells + offset, width):
        offset += 8
    while offset < end and not is_exposed(grid.cells + offset, width):
        offset += 1
    return min(offset, end)


cdef inline int candidates_among(const uint8_t* first, int width) noexcept nogil:
    """`is_candidate` for sixteen cells, a bit each."""
    cdef Vector cells = vector_at(first), empty = filled_with(EMPTY)
    cdef Vector left = vector_at(first - 1), right = vector_at(first + 1)
    cdef Vector above = vector_at(first - width), below = vector_at(first + width)
    return ~(equal_bytes(cells, empty) | equal_bytes(cells, filled_with(WALL))) & (
        equal_bytes(lesser(lesser(left, right), lesser(above, below)), empty)
        | equal_bytes(cells, left) | equal_bytes(cells, right)
        | equal_bytes(cells, above) | equal_bytes(cells, below)
    )
