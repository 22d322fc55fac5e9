# Where each tile goes when a move is played: one way a tile, however many passes move it.

from libc.stdlib cimport free

from llk._grid.grid cimport Grid, Move, offset_of, same_cell
from llk._grid.play cimport Slides, way_in
from llk._support.memory cimport allocate_zeros, make_room


cdef struct Ways:  # All zeros is an empty list. Its owner frees `items`.
    Move* items
    size_t count
    size_t capacity


cdef inline int trace_ways(
    Ways* ways, const Grid* grid, const Slides* slides, size_t first
) except -1 nogil:
    """Follow the tiles through the slides from `first` on."""
    cdef size_t index
    cdef int place
    for index in range(first, slides.count):
        for place in range(slides.items[index].count):
            make_room(&ways.items, ways.count, &ways.capacity, sizeof(Move))
            ways.items[ways.count] = way_in(slides.items[index], place)
            ways.count += 1
    if ways.count and grid.pull_count > 1:
        join_ways(ways, grid)
        drop_round_trips(ways)
    return 0


cdef inline int join_ways(Ways* ways, const Grid* grid) except -1 nogil:
    """A way that starts where an earlier one ended is the same tile's."""
    cdef int* ending_at = <int*>allocate_zeros(grid.size * sizeof(int))  # a way's number, from 1
    cdef int joined = 0, number
    cdef size_t index
    cdef Move way
    for index in range(ways.count):
        way = ways.items[index]
        number = ending_at[offset_of(grid, way.a)]
        if not number:
            ways.items[joined].a = way.a
            joined += 1
            number = joined
        ways.items[number - 1].b = way.b
        ending_at[offset_of(grid, way.a)], ending_at[offset_of(grid, way.b)] = 0, number
    ways.count = joined
    free(ending_at)
    return 0


cdef inline void drop_round_trips(Ways* ways) noexcept nogil:
    cdef size_t kept = 0, index
    for index in range(ways.count):
        if not same_cell(ways.items[index].a, ways.items[index].b):
            ways.items[kept] = ways.items[index]
            kept += 1
    ways.count = kept
