"""Everything that a cell reaches, in order of turns."""

from libc.stdlib cimport free
from libc.string cimport memset

from .._grid.grid cimport COLS, ROWS, Span, cell_on, free_span, is_tile, kind_at, line_of
from .._support.memory cimport allocate_zeros, make_room


cdef inline void mark(Flood* flood, const Grid* grid, Segment segment, int legs) noexcept nogil:
    cdef int at
    for at in range(segment.first, segment.last + 1):
        flood.legs[slot_of(grid, segment.axis, cell_on(segment.axis, segment.line, at))] = legs


cdef int meet(Flood* flood, const Grid* grid, Segment segment, int at) except -1 nogil:
    """Note the tile, if there is one, just past an end of the segment."""
    cdef Cell cell = cell_on(segment.axis, segment.line, at)
    if 0 <= at < grid.lines[segment.axis].length and is_tile(kind_at(grid, cell)):
        if not flood.legs[slot_of(grid, ROWS, cell)]:
            make_room(&flood.tiles, flood.tile_count, &flood.tile_capacity, sizeof(Cell))
            flood.tiles[flood.tile_count] = cell
            flood.tile_count += 1
            flood.legs[slot_of(grid, ROWS, cell)] = segment.legs
    return 0


cdef int enter(Flood* flood, const Grid* grid, int axis, Cell cell, int legs) except -1 nogil:
    cdef Span span = free_span(grid, axis, cell)
    cdef Segment segment = Segment(axis, line_of(cell, axis), span.first, span.last, legs)
    make_room(&flood.segments, flood.segment_count, &flood.segment_capacity, sizeof(Segment))
    flood.segments[flood.segment_count] = segment
    flood.segment_count += 1
    flood.work += span.last - span.first + 4
    mark(flood, grid, segment, legs)
    meet(flood, grid, segment, span.first - 1)
    return meet(flood, grid, segment, span.last + 1)


cdef int flood_from(Flood* flood, const Grid* grid, Cell start) except -1 nogil:
    cdef size_t i
    if flood.legs == NULL:
        flood.legs = <int*>allocate_zeros(2 * sizeof(int) * grid.size)
    # Wiping only the last flood's marks keeps a small flood cheap on a large board.
    for i in range(flood.segment_count):
        mark(flood, grid, flood.segments[i], 0)
    for i in range(flood.tile_count):
        flood.legs[slot_of(grid, ROWS, flood.tiles[i])] = 0
    flood.segment_count = flood.expanded = flood.tile_count = flood.work = 0
    enter(flood, grid, ROWS, start, 1)
    return enter(flood, grid, COLS, start, 1)


cdef int flood_further(Flood* flood, const Grid* grid) except -1 nogil:
    """Turn off the next segment at every one of its cells."""
    if flood.expanded == flood.segment_count:
        return 0
    cdef Segment segment = flood.segments[flood.expanded]
    cdef Cell cell
    cdef int at
    if segment.legs > grid.max_turns:
        return 0
    flood.expanded += 1
    for at in range(segment.first, segment.last + 1):
        cell = cell_on(segment.axis, segment.line, at)
        if not flood.legs[slot_of(grid, 1 - segment.axis, cell)]:
            enter(flood, grid, 1 - segment.axis, cell, segment.legs + 1)
    return 1


cdef inline bint is_enclosed(const Grid* grid, Cell cell) noexcept nogil:
    cdef Span across = free_span(grid, ROWS, cell), down = free_span(grid, COLS, cell)
    return across.first == across.last and down.first == down.last


cdef int flood_between(Flood* flood, const Grid* grid, Cell a, Cell b) except -1 nogil:
    """Flood from `a` until `b` is reached, and say whether it was."""
    flood_from(flood, grid, a)
    while not has_reached(flood, grid, b):
        if is_enclosed(grid, b) or not flood_further(flood, grid):
            return False
    return True


cdef void flood_free(Flood* flood) noexcept nogil:
    free(flood.legs)
    free(flood.segments)
    free(flood.tiles)
    memset(flood, 0, sizeof(Flood))
