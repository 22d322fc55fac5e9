"""Everything that a cell reaches, in order of turns."""

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from llk._grid.grid cimport (
    COLS, ROWS, Cell, Grid, Span, cell_on, free_span, is_tile, kind_at, line_of
)
from llk._support.budget cimport Budget, spend, unlimited
from llk._support.memory cimport Arena
from llk._support.platform cimport lowest_bit


cdef enum:
    WORK_A_SEGMENT = 8


cdef inline uint64_t bits_in(Segment segment, int word) noexcept nogil:
    """The segment's cells among the 64 of one word."""
    cdef uint64_t ones = ~<uint64_t>0
    return ones << max(segment.first - 64 * word, 0) & ones >> max(64 * word + 63 - segment.last, 0)


cdef inline int meet(Flood* flood, const Grid* grid, int axis, int line, int at) except -1 nogil:
    """Note the tile, if there is one, just past an end of a segment."""
    cdef Cell cell = cell_on(axis, line, at)
    if 0 <= at < grid.lines[axis].length and is_tile(kind_at(grid, cell)):
        if not reached_along(flood, grid, ROWS, cell):
            make_charged_room(
                flood.arena, &flood.tiles, flood.tile_count, &flood.tile_capacity, sizeof(Cell)
            )
            flood.tiles[flood.tile_count] = cell
            flood.tile_count += 1
            marks_of(flood, grid, ROWS, cell.row)[cell.col >> 6].reached |= 1ULL << (cell.col & 63)
    return 0


cdef inline int enter(Flood* flood, const Grid* grid, int axis, Cell cell) except -1 nogil:
    cdef Span span = free_span(grid, axis, cell)
    cdef Segment segment = Segment(axis, line_of(cell, axis), span.first, span.last)
    cdef FloodMarks* marks = marks_of(flood, grid, axis, segment.line)
    cdef int word
    make_charged_room(
        flood.arena, &flood.segments, flood.segment_count, &flood.segment_capacity, sizeof(Segment)
    )
    flood.segments[flood.segment_count] = segment
    flood.segment_count += 1
    flood.work += WORK_A_SEGMENT + (span.last - span.first) // 16
    for word in range(span.first >> 6, (span.last >> 6) + 1):
        marks[word].reached |= bits_in(segment, word)
    meet(flood, grid, axis, segment.line, span.first - 1)
    return meet(flood, grid, axis, segment.line, span.last + 1)


cdef inline int expand(Flood* flood, const Grid* grid, int axis, Segment segment) except -1 nogil:
    """Turn off the segment at each of its cells."""
    cdef FloodMarks* marks = marks_of(flood, grid, axis, segment.line)
    cdef const FloodMarks* before = marks_of(flood, grid, axis, segment.line - 1)
    cdef const FloodMarks* after = marks_of(flood, grid, axis, segment.line + 1)
    cdef uint64_t corners
    cdef Cell corner
    cdef int word
    for word in range(segment.first >> 6, (segment.last >> 6) + 1):
        corners = bits_in(segment, word)
        marks[word].expanded |= corners
        # What crosses a neighbouring line crosses this one too, so open space goes 64 cells a step.
        corners &= ~(before[word].expanded | after[word].expanded)
        while corners:
            corner = cell_on(axis, segment.line, 64 * word + lowest_bit(corners))
            corners &= corners - 1
            flood.work += 1
            if not reached_along(flood, grid, 1 - axis, corner):
                enter(flood, grid, 1 - axis, corner)
    flood.work += 1 + (segment.last - segment.first) // 16
    return 0


cdef void wipe(Flood* flood, const Grid* grid) noexcept nogil:
    """Wiping only the last flood's marks keeps a small flood cheap on a large board."""
    cdef Segment segment
    cdef FloodMarks* marks
    cdef size_t i
    cdef int word
    for i in range(flood.segment_count):
        segment = flood.segments[i]
        marks = marks_of(flood, grid, segment.axis, segment.line)
        marks[segment.first >> 6] = FloodMarks(0, 0)  # apart, or each segment would cost a memset
        for word in range((segment.first >> 6) + 1, (segment.last >> 6) + 1):
            marks[word] = FloodMarks(0, 0)
    for i in range(flood.tile_count):
        marks_of(flood, grid, ROWS, flood.tiles[i].row)[flood.tiles[i].col >> 6].reached = 0
    flood.segment_count = flood.tile_count = flood.expanded = flood.work = 0


cdef int flood_from(Flood* flood, const Grid* grid, Cell start) except -1 nogil:
    cdef int axis
    for axis in range(2):
        if flood.marks[axis] == NULL:
            flood.marks[axis] = <FloodMarks*>charged_zeros(
                flood, (grid.lines[axis].count + 2) * grid.lines[axis].words * sizeof(FloodMarks)
            )
    wipe(flood, grid)
    enter(flood, grid, ROWS, start)
    enter(flood, grid, COLS, start)
    flood.turns, flood.next_turn_at = 0, flood.segment_count
    return 0


cdef int spend_in_private(Flood* flood, Budget* budget, int64_t work) except -1 nogil:
    cdef Flood ours = flood[0]
    memset(flood, 0, sizeof(Flood))
    try:
        spend(budget, work)
    finally:
        flood_free(flood)
        flood[0] = ours
    return 0


cdef int flood_further(Flood* flood, const Grid* grid, Budget* budget=NULL) except -1 nogil:
    cdef size_t charged = flood.work if flood.expanded else 0
    cdef Segment segment
    if flood.expanded == flood.next_turn_at:
        flood.turns, flood.next_turn_at = flood.turns + 1, flood.segment_count
    if flood.expanded == flood.segment_count or flood.turns >= grid.max_turns:
        return False
    segment = flood.segments[flood.expanded]
    flood.expanded += 1
    if segment.axis == ROWS:  # a constant axis lets the compiler specialise for it
        expand(flood, grid, ROWS, segment)
    else:
        expand(flood, grid, COLS, segment)
    if budget != NULL:
        spend_during(flood, budget, flood.work - charged)
    return True


cdef inline bint is_enclosed(const Grid* grid, Cell cell) noexcept nogil:
    cdef Span across = free_span(grid, ROWS, cell), down = free_span(grid, COLS, cell)
    return across.first == across.last and down.first == down.last


cdef int flood_between(
    Flood* flood, const Grid* grid, Cell a, Cell b, Budget* budget=NULL
) except -1 nogil:
    cdef Budget only_signals = unlimited()
    cdef bint hopeless = is_enclosed(grid, b)  # unless `a` touches it
    flood_from(flood, grid, a)
    while not has_reached(flood, grid, b):
        if hopeless or not flood_further(flood, grid, &only_signals if budget == NULL else budget):
            return False
    return True


cdef inline size_t size_of_row_bits(const Grid* grid) noexcept nogil:
    return sizeof(uint64_t) * grid.lines[ROWS].count * grid.lines[ROWS].words


cdef int set_region_aside(Flood* flood, const Grid* grid) except -1 nogil:
    cdef Segment segment
    cdef uint64_t* row
    cdef size_t i
    cdef int word
    if flood.set_aside == NULL:
        flood.set_aside = <uint64_t*>charged_zeros(flood, size_of_row_bits(grid))
    for i in range(flood.segment_count):
        segment = flood.segments[i]
        if segment.axis == ROWS:
            row = flood.set_aside + segment.line * grid.lines[ROWS].words
            for word in range(segment.first >> 6, (segment.last >> 6) + 1):
                row[word] |= bits_in(segment, word)
    return 0


cdef void forget_regions(Flood* flood, const Grid* grid) noexcept nogil:
    if flood.set_aside != NULL:
        memset(flood.set_aside, 0, size_of_row_bits(grid))


cdef void flood_free(Flood* flood) noexcept nogil:
    cdef Arena* arena = flood.arena
    free(flood.segments)
    free(flood.tiles)
    free(flood.marks[ROWS])
    free(flood.marks[COLS])
    free(flood.set_aside)
    memset(flood, 0, sizeof(Flood))
    flood.arena = arena
