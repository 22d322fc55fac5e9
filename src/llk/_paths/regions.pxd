# The pair test without a turn limit, for when many pairs are tested on one position.
#
# Two tiles are joined if they touch or border one empty region. Each region is flooded once.

from libc.stdlib cimport free
from libc.string cimport memset

from .._grid.grid cimport EMPTY, SIDES, Cell, Grid, cell_on, kind_at, offset_of, steps_between
from .._support.budget cimport Budget
from .exposed cimport neighbour
from .flood cimport Flood, Segment, charged_zeros, flood_from, flood_further


cdef struct Regions:  # All zeros is an unused one.
    int* numbers  # by offset, from 1; only at the ends of segments, where tiles can be
    int count


cdef inline int begin_regions(Regions* regions, Flood* flood, const Grid* grid) except -1 nogil:
    if regions.numbers == NULL:
        regions.numbers = <int*>charged_zeros(flood, sizeof(int) * grid.size)
    elif regions.count:
        memset(regions.numbers, 0, sizeof(int) * grid.size)
    regions.count = 0
    return 0


cdef inline int region_at(
    Regions* regions, Flood* flood, const Grid* grid, Cell cell, Budget* budget
) except -1 nogil:
    """The number of the region that holds a tile's neighbour, or 0 if that is not empty."""
    cdef Segment run
    if kind_at(grid, cell) == EMPTY and not regions.numbers[offset_of(grid, cell)]:
        flood_from(flood, grid, cell)
        while flood_further(flood, grid, budget):
            pass
        regions.count += 1
        for run in flood.segments[:flood.segment_count]:
            regions.numbers[offset_of(grid, cell_on(run.axis, run.line, run.first))] = regions.count
            regions.numbers[offset_of(grid, cell_on(run.axis, run.line, run.last))] = regions.count
    return regions.numbers[offset_of(grid, cell)]


cdef inline int joined_by_region(
    Regions* regions, Flood* flood, const Grid* grid, Cell a, Cell b, Budget* budget
) except -1 nogil:
    cdef int side, other_side, number
    for side in range(SIDES):
        if number := region_at(regions, flood, grid, neighbour(b, side), budget):
            for other_side in range(SIDES):
                if regions.numbers[offset_of(grid, neighbour(a, other_side))] == number:
                    return True
    return steps_between(a, b) == 1


cdef inline void regions_free(Regions* regions) noexcept nogil:
    free(regions.numbers)
    memset(regions, 0, sizeof(Regions))
