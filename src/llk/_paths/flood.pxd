# The general search, for any turn limit: breadth first over maximal empty segments.
#
# It takes half a byte a cell, and 8 bytes for each segment or tile that it finds. Functions that
# are given a budget charge it as they go.

from libc.stdint cimport int16_t, int64_t, uint64_t

from llk._grid.grid cimport COLS, ROWS, Cell, Grid, are_equal_tiles, line_of, position_of
from llk._paths.lanes cimport joined_by_lane
from llk._support.budget cimport Budget, spend
from llk._support.memory cimport Arena, allocate_zeros, arena_charge, grow


cdef struct Segment:
    int16_t axis
    int16_t line
    int16_t first
    int16_t last

cdef struct FloodMarks:  # for 64 cells of a line
    uint64_t reached  # by a segment of this line; in a row's marks, also the tiles met
    uint64_t expanded  # every segment that crosses the line here has been reached too

cdef struct Flood:  # Scratch space for grids of one shape. All zeros is an unused one.
    Arena* arena  # if the owner sets one, it is charged with the memory
    Segment* segments  # in order of turns
    size_t segment_count
    size_t segment_capacity
    Cell* tiles  # those that the start links to, whatever their kind
    size_t tile_count
    size_t tile_capacity
    size_t work  # since the start, in a budget's units
    size_t expanded  # how many of the segments it has turned off
    int turns  # of the routes that end along the segments being expanded
    size_t next_turn_at  # the first segment that takes one more
    FloodMarks* marks[2]  # by axis
    uint64_t* set_aside  # laid out like the rows' bits; see `set_region_aside`

cdef int flood_from(Flood* flood, const Grid* grid, Cell start) except -1 nogil

# Expands one more segment, or returns 0 if the flood is complete.
cdef int flood_further(Flood* flood, const Grid* grid, Budget* budget=*) except -1 nogil

# Floods from `a` until `b` is reached, and says whether it was. Without a budget, only a signal
# stops it.
cdef int flood_between(
    Flood* flood, const Grid* grid, Cell a, Cell b, Budget* budget=*
) except -1 nogil

# Without a turn limit, a complete flood from an empty cell covers its region. These keep a note
# of such regions that outlasts later floods.
cdef int set_region_aside(Flood* flood, const Grid* grid) except -1 nogil
cdef void forget_regions(Flood* flood, const Grid* grid) noexcept nogil

cdef int spend_in_private(Flood* flood, Budget* budget, int64_t work) except -1 nogil
cdef void flood_free(Flood* flood) noexcept nogil  # keeps the arena


cdef inline int make_charged_room(
    Arena* arena, void* items, size_t count, size_t* capacity, size_t item_size
) except -1 nogil:
    """`make_room`, charged to the arena if there is one."""
    if count < capacity[0]:
        return 0
    if arena != NULL:
        arena_charge(arena, count * item_size)  # the array doubles
    return grow(<void**>items, capacity, item_size)


cdef inline void* charged_zeros(Flood* flood, size_t size) except NULL nogil:
    if flood.arena != NULL:
        arena_charge(flood.arena, size)
    return allocate_zeros(size)


cdef inline int spend_during(Flood* flood, Budget* budget, int64_t work) except -1 nogil:
    """A signal handler may use the same board, so it finds an unused flood in place of this one."""
    if work > budget.work_until_check:
        return spend_in_private(flood, budget, work)
    return spend(budget, work)


cdef inline size_t corners_ahead(const Flood* flood) noexcept nogil:
    """How many cells the next segment has, at each of which the flood may turn."""
    if flood.expanded == flood.segment_count:
        return 0
    return flood.segments[flood.expanded].last - flood.segments[flood.expanded].first + 1


cdef inline FloodMarks* marks_of(
    const Flood* flood, const Grid* grid, int axis, int line
) noexcept nogil:
    """The line may lie just off the buffer."""
    return flood.marks[axis] + (line + 1) * grid.lines[axis].words


cdef inline bint reached_along(
    const Flood* flood, const Grid* grid, int axis, Cell cell
) noexcept nogil:
    cdef int at = position_of(cell, axis)
    return marks_of(flood, grid, axis, line_of(cell, axis))[at >> 6].reached >> (at & 63) & 1


cdef inline bint has_reached(const Flood* flood, const Grid* grid, Cell cell) noexcept nogil:
    return reached_along(flood, grid, ROWS, cell) or reached_along(flood, grid, COLS, cell)


cdef inline bint is_set_aside(const Flood* flood, const Grid* grid, Cell cell) noexcept nogil:
    cdef int word = cell.row * grid.lines[ROWS].words + (cell.col >> 6)
    return flood.set_aside != NULL and flood.set_aside[word] >> (cell.col & 63) & 1


cdef inline int joined(
    Flood* flood, const Grid* grid, Cell a, Cell b, Budget* budget=NULL
) except -1 nogil:
    """Whether a route within the grid's turn limit joins two distinct cells."""
    if joined_by_lane(grid, a, b):
        return True
    return grid.max_turns > 2 and flood_between(flood, grid, a, b, budget)


cdef inline int is_legal(
    Flood* flood, const Grid* grid, Cell a, Cell b, Budget* budget=NULL
) except -1 nogil:
    """Whether the cells are a move. A signal handler may play on the board during a long flood."""
    return are_equal_tiles(grid, a, b) and joined(flood, grid, a, b, budget) and (
        grid.max_turns <= 2 or are_equal_tiles(grid, a, b)
    )
