# The general search, for any turn limit: breadth first over maximal empty segments.

from libc.stdint cimport int16_t

from .._grid.grid cimport COLS, ROWS, Cell, Grid, offset_of
from .lanes cimport joined_by_lane


cdef struct Segment:
    int16_t axis
    int16_t line
    int16_t first
    int16_t last
    int legs  # of a route from the start that ends along this segment: its turns plus one

cdef struct Flood:  # Scratch space for grids of one shape. All zeros is an unused one.
    int* legs  # by `slot_of`; 0 where the flood has not been
    Segment* segments  # in the order found
    size_t segment_count
    size_t segment_capacity
    size_t expanded  # segments so far
    Cell* tiles  # those that the start links to, whatever their kind
    size_t tile_count
    size_t tile_capacity
    size_t work  # cells visited since the start

cdef int flood_from(Flood* flood, const Grid* grid, Cell start) except -1 nogil
cdef int flood_further(Flood* flood, const Grid* grid) except -1 nogil  # 0 once it is complete
cdef int flood_between(Flood* flood, const Grid* grid, Cell a, Cell b) except -1 nogil
cdef void flood_free(Flood* flood) noexcept nogil


cdef inline int slot_of(const Grid* grid, int axis, Cell cell) noexcept nogil:
    return 2 * offset_of(grid, cell) + axis


cdef inline bint has_reached(const Flood* flood, const Grid* grid, Cell cell) noexcept nogil:
    return flood.legs[slot_of(grid, ROWS, cell)] + flood.legs[slot_of(grid, COLS, cell)] > 0


cdef inline int joined(Flood* flood, const Grid* grid, Cell a, Cell b) except -1 nogil:
    """Whether a route within the grid's turn limit joins two distinct cells."""
    if joined_by_lane(grid, a, b):
        return True
    return grid.max_turns > 2 and flood_between(flood, grid, a, b)
