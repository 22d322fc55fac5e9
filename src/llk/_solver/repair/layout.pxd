# A position whose tiles keep a name as they fall: the offset where they started.

from libc.stdint cimport int16_t
from libc.string cimport memcpy

from ..._grid.gravity cimport Slides, way_in
from ..._grid.grid cimport ROWS, Cell, Grid, Move, grid_copy, grid_in_arena, offset_of, width_of
from ..._grid.history cimport play_move
from ..._support.budget cimport Budget, spend
from ..._support.memory cimport Arena, arena_zeros


cdef struct Place:  # in row 0, which is the ring, once the tile has gone
    int16_t row
    int16_t col

cdef struct Couple:  # two tiles, by name
    int a
    int b

cdef struct Layout:
    Grid grid
    Place* places  # by name
    int* names  # by offset, for the cells with tiles; NULL without gravity


cdef inline int layout_init(
    Layout* layout, Arena* arena, const Grid* grid, Budget* budget
) except -1 nogil:
    cdef int row, col
    layout.places = <Place*>arena_zeros(arena, grid.size, sizeof(Place))
    layout.names = <int*>arena_zeros(arena, grid.size, sizeof(int)) if grid.falls else NULL
    for row in range(grid.lines[ROWS].count):
        spend(budget, 2 * width_of(grid))
        for col in range(width_of(grid)):
            layout.places[row * width_of(grid) + col] = Place(row, col)
            if grid.falls:
                layout.names[row * width_of(grid) + col] = row * width_of(grid) + col
    return grid_in_arena(&layout.grid, arena, grid)


cdef inline int layout_copy(Layout* target, const Layout* source, Budget* budget) except -1 nogil:
    spend(budget, source.grid.size // 4)
    if source.names != NULL:
        memcpy(target.names, source.names, source.grid.size * sizeof(int))
    memcpy(target.places, source.places, source.grid.size * sizeof(Place))
    return grid_copy(&target.grid, &source.grid)


cdef inline bint is_there(const Layout* layout, int name) noexcept nogil:
    return layout.places[name].row != 0


cdef inline Move move_of(const Layout* layout, Couple couple) noexcept nogil:
    cdef Place a = layout.places[couple.a], b = layout.places[couple.b]
    return Move(Cell(a.row, a.col), Cell(b.row, b.col))


cdef inline Couple couple_of(const Layout* layout, Move move) noexcept nogil:
    cdef int a = offset_of(&layout.grid, move.a), b = offset_of(&layout.grid, move.b)
    return Couple(a, b) if layout.names == NULL else Couple(layout.names[a], layout.names[b])


cdef inline int play_couple(
    Layout* layout, Couple couple, Slides* scratch, Budget* budget
) except -1 nogil:
    cdef size_t index
    cdef int place, name
    cdef Move way
    play_move(&layout.grid, move_of(layout, couple), scratch, budget)
    layout.places[couple.a].row = layout.places[couple.b].row = 0
    for index in range(scratch.count):
        for place in range(scratch.items[index].count):
            way = way_in(scratch.items[index], place)
            name = layout.names[offset_of(&layout.grid, way.a)]
            layout.names[offset_of(&layout.grid, way.b)] = name
            layout.places[name] = Place(way.b.row, way.b.col)
    scratch.count = 0
    return spend(budget, 32)
