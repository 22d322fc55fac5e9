# The pair test for a generous turn limit, when many pairs are tested on one position.
#
# Without a limit, two tiles that do not touch are joined if they border one empty region, so one
# flood of each region answers for every pair. With a limit, that still holds of a *shallow*
# region: one whose flood ends within so few turns that a route from either tile to the flood's
# start, a turn there, and a route on to the other tile are within the limit together.
#
# Uses movelist.pxd

from libc.string cimport memset

from llk._grid.grid cimport EMPTY, SIDES, Cell, Grid, cell_on, kind_at, offset_of
from llk._paths.exposed cimport neighbour
from llk._paths.flood cimport Flood, Segment, charged_zeros, flood_from, flood_further
from llk._support.budget cimport Budget


cdef enum:  # Shallow regions are numbered from 1.
    UNNUMBERED = 0
    TOO_DEEP = -1

cdef struct Bordered:  # the shallow regions beside a tile
    int count
    int numbers[SIDES]


cdef inline int begin_regions(Regions* regions, Flood* flood, const Grid* grid) except -1 nogil:
    if regions.numbers == NULL:
        regions.numbers = <int*>charged_zeros(flood, sizeof(int) * grid.size)
    elif regions.count:
        memset(regions.numbers, 0, sizeof(int) * grid.size)
    regions.count = 0
    return 0


cdef inline int is_shallow(
    Flood* flood, const Grid* grid, Cell start, Budget* budget
) except -1 nogil:
    """Flood the cell's region, as far as it takes to tell."""
    cdef int most_turns = (grid.max_turns - 1) // 2
    flood_from(flood, grid, start)
    while flood_further(flood, grid, budget):
        if flood.turns > most_turns:
            return False
    return True


cdef inline int number_region(
    Regions* regions, Flood* flood, const Grid* grid, Cell start, Budget* budget
) except -1 nogil:
    cdef Segment run
    regions.count += 1
    cdef int number = regions.count if is_shallow(flood, grid, start, budget) else TOO_DEEP
    for run in flood.segments[:flood.segment_count]:
        regions.numbers[offset_of(grid, cell_on(run.axis, run.line, run.first))] = number
        regions.numbers[offset_of(grid, cell_on(run.axis, run.line, run.last))] = number
    return 0


cdef inline int find_bordered(
    Bordered* bordered, Regions* regions, Flood* flood, const Grid* grid, Cell tile, Budget* budget
) except -1 nogil:
    """Note the regions beside the tile, and say whether all of them are shallow."""
    cdef int side
    cdef Cell beside
    cdef int* number
    bordered.count = 0
    for side in range(SIDES):
        beside = neighbour(tile, side)
        if kind_at(grid, beside) != EMPTY:
            continue
        number = &regions.numbers[offset_of(grid, beside)]
        if number[0] == UNNUMBERED:
            number_region(regions, flood, grid, beside, budget)
        if number[0] == TOO_DEEP:
            return False
        bordered.numbers[bordered.count] = number[0]
        bordered.count += 1
    return True


cdef inline bint borders_any(
    const Regions* regions, const Grid* grid, Cell tile, const Bordered* bordered
) noexcept nogil:
    cdef int index, side
    cdef bint found = False
    for index in range(bordered.count):
        for side in range(SIDES):
            found |= (
                regions.numbers[offset_of(grid, neighbour(tile, side))] == bordered.numbers[index]
            )
    return found
