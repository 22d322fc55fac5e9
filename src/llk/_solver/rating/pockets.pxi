# Which tiles a move brings into the pool, on a board where nothing falls.
#
# Random play leaves a large board full of pockets: small regions of empty cells. A route through a
# pocket has both ends on its rim, so a tile there need not join until the rim has its equal. If all
# of them joined, nearly every draw would fail. Other empty cells are open: their rim has joined.
#
# Uses pool.pxi

from libc.string cimport memset

from llk._grid.grid cimport CELL_VALUES, EMPTY, SIDES, Cell, Grid, Move, kind_at, offset_of
from llk._paths.exposed cimport neighbour


cdef enum:
    LARGEST_POCKET = 128  # cells
    LARGEST_MERGER = 2 * (SIDES * LARGEST_POCKET + 1)  # a move's cells, and the pockets beside them

cdef enum:  # what `member_at` holds for an empty cell
    IN_THE_OPEN = 0
    IN_A_POCKET = -1
    EXPLORED = -2

cdef struct Pocket:
    Cell cells[LARGEST_MERGER]
    int size
    bint is_open  # it has grown too large, or reaches an open cell


cdef inline void explore_pocket(
    Pool* pool, const Grid* grid, Cell start, Pocket* pocket
) noexcept nogil:
    cdef int done = 0, side
    cdef Cell beside
    cdef int* mark
    pocket.cells[0], pocket.size, pocket.is_open = start, 1, False
    pool.member_at[offset_of(grid, start)] = EXPLORED
    while done < pocket.size:
        for side in range(SIDES):
            beside = neighbour(pocket.cells[done], side)
            mark = &pool.member_at[offset_of(grid, beside)]
            if mark[0] == IN_A_POCKET:
                mark[0], pocket.cells[pocket.size] = EXPLORED, beside
                pocket.size += 1
            pocket.is_open |= mark[0] == IN_THE_OPEN and kind_at(grid, beside) == EMPTY
        done += 1
    pocket.is_open |= pocket.size > LARGEST_POCKET


cdef inline void admit_rim(Pool* pool, const Grid* grid, Cell emptied) noexcept nogil:
    cdef Pocket pocket
    cdef Cell last_met[CELL_VALUES]  # by kind; row 0, the ring's, stands for none
    cdef Cell cell, tile, equal
    cdef int side
    explore_pocket(pool, grid, emptied, &pocket)
    memset(last_met, 0, sizeof(last_met))
    for cell in pocket.cells[:pocket.size]:
        pool.member_at[offset_of(grid, cell)] = IN_THE_OPEN if pocket.is_open else IN_A_POCKET
        for side in range(SIDES):
            tile = neighbour(cell, side)
            equal, last_met[kind_at(grid, tile)] = last_met[kind_at(grid, tile)], tile
            if pocket.is_open:
                join_or_leave_pool(pool, grid, tile)
            elif equal.row and offset_of(grid, equal) != offset_of(grid, tile):
                join_or_leave_pool(pool, grid, equal)
                join_or_leave_pool(pool, grid, tile)


cdef inline void admit_uncovered(Pool* pool, const Grid* grid, Move played) noexcept nogil:
    pool.member_at[offset_of(grid, played.b)] = IN_A_POCKET
    admit_rim(pool, grid, played.a)
    if pool.member_at[offset_of(grid, played.b)] == IN_A_POCKET:
        admit_rim(pool, grid, played.b)
