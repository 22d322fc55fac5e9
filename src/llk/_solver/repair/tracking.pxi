# A position whose tiles keep a name as they fall: the offset where they started.

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memcpy

from llk._grid.grid cimport (
    ROWS, Cell, Grid, Move, grid_copy, grid_in_arena, is_tile, offset_of, put_tile, take_tile,
    width_of,
)
from llk._grid.play cimport Slides, Stack, list_stacks, play_move, way_in
from llk._support.budget cimport Budget, spend
from llk._support.memory cimport Arena, arena_zeros


cdef struct TrackedCell:  # in row 0, which is the ring, once the tile has gone
    int16_t row
    int16_t col

cdef struct Couple:  # two tiles, by name
    int a
    int b

cdef struct TrackedGrid:
    Grid grid
    TrackedCell* places  # by name
    int* names  # by offset, for the cells with tiles; NULL without gravity


cdef inline int tracked_init(
    TrackedGrid* tracked, Arena* arena, const Grid* grid, Budget* budget
) except -1 nogil:
    cdef int row, col
    tracked.places = <TrackedCell*>arena_zeros(arena, grid.size, sizeof(TrackedCell))
    tracked.names = <int*>arena_zeros(arena, grid.size, sizeof(int)) if grid.falls else NULL
    for row in range(grid.lines[ROWS].count):
        spend(budget, 2 * width_of(grid))
        for col in range(width_of(grid)):
            tracked.places[row * width_of(grid) + col] = TrackedCell(row, col)
            if grid.falls:
                tracked.names[row * width_of(grid) + col] = row * width_of(grid) + col
    return grid_in_arena(&tracked.grid, arena, grid)


cdef inline int tracked_copy(
    TrackedGrid* target, const TrackedGrid* source, Budget* budget
) except -1 nogil:
    spend(budget, source.grid.size // 4)
    if source.names != NULL:
        memcpy(target.names, source.names, source.grid.size * sizeof(int))
    memcpy(target.places, source.places, source.grid.size * sizeof(TrackedCell))
    return grid_copy(&target.grid, &source.grid)


cdef inline bint is_there(const TrackedGrid* tracked, int name) noexcept nogil:
    return tracked.places[name].row != 0


cdef inline Move move_of_couple(const TrackedGrid* tracked, Couple couple) noexcept nogil:
    cdef TrackedCell a = tracked.places[couple.a], b = tracked.places[couple.b]
    return Move(Cell(a.row, a.col), Cell(b.row, b.col))


cdef inline Couple couple_of(const TrackedGrid* tracked, Move move) noexcept nogil:
    cdef int a = offset_of(&tracked.grid, move.a), b = offset_of(&tracked.grid, move.b)
    return Couple(a, b) if tracked.names == NULL else Couple(tracked.names[a], tracked.names[b])


cdef inline void put_back(TrackedGrid* tracked, const TrackedGrid* start, int name) noexcept nogil:
    """Only without gravity."""
    cdef TrackedCell place = start.places[name]
    tracked.places[name] = place
    put_tile(&tracked.grid, Cell(place.row, place.col), start.grid.cells[name])


cdef const Stack** index_stacks(Arena* arena, const Grid* grid) except NULL nogil:
    """Make a table of each cell's stack, or NULL for a cell that has none."""
    cdef Stack* stack = <Stack*>arena_zeros(arena, grid.size, sizeof(Stack))
    cdef const Stack** stack_of = <const Stack**>arena_zeros(arena, grid.size, sizeof(Stack*))
    cdef int pull, place
    for pull in range(grid.pull_count):
        for _ in range(list_stacks(grid, &grid.pulls[pull], stack)):
            for place in range(stack.size):
                stack_of[stack.floor + place * stack.step] = stack
            stack += 1
    return stack_of


cdef inline int take_from_stack(TrackedGrid* tracked, int name, const Stack* stack) noexcept nogil:
    """Take a tile from a settled grid, and return how many fell.

    This does in one pass what settling and following its slides do in three.
    """
    cdef uint8_t* cells = tracked.grid.cells
    cdef int* names = tracked.names
    cdef TrackedCell* places = tracked.places
    cdef TrackedCell gap = places[name]
    cdef int offset = offset_of(&tracked.grid, Cell(gap.row, gap.col)), fallen = 0
    cdef int step = 0 if stack == NULL else stack.step
    cdef int top = offset if stack == NULL else stack.floor + (stack.size - 1) * step
    places[name].row = 0
    while offset != top and is_tile(cells[offset + step]):
        name = names[offset + step]
        cells[offset], names[offset] = cells[offset + step], name
        places[name], gap = gap, places[name]
        offset, fallen = offset + step, fallen + 1
    take_tile(&tracked.grid, Cell(gap.row, gap.col))
    return fallen


cdef int play_couple(
    TrackedGrid* tracked, Couple couple, Slides* scratch, Budget* budget
) except -1 nogil:
    cdef size_t index
    cdef int place, name
    cdef Move way
    play_move(&tracked.grid, move_of_couple(tracked, couple), scratch, budget)
    tracked.places[couple.a].row = tracked.places[couple.b].row = 0
    for index in range(scratch.count):
        for place in range(scratch.items[index].count):
            way = way_in(scratch.items[index], place)
            name = tracked.names[offset_of(&tracked.grid, way.a)]
            tracked.names[offset_of(&tracked.grid, way.b)] = name
            tracked.places[name] = TrackedCell(way.b.row, way.b.col)
    scratch.count = 0
    return spend(budget, 32)
