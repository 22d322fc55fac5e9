# A proof for boards too large to search: some tile could not leave even in a kinder game.
#
# There a tile leaves alone as soon as it reaches a cell where its kind started, taken or not.
# Every real move is also a move of that game, so what stays in it stays in any real one.
#
# Uses task.pxi

from libc.stdint cimport uint8_t

from llk._grid.grid cimport (
    ROWS, Cell, Grid, cell_on, is_tile, kind_at, same_cell, take_tile, width_of
)
from llk._paths.flood cimport Flood, Segment, flood_from, flood_further
from llk._support.budget cimport WORK_A_STEP, spend


cdef int reaches_own_kind(Task* task, Cell tile) except -1 nogil:
    cdef const Grid* grid = &task.grid
    cdef Flood* flood = &task.flood
    cdef uint8_t kind = kind_at(grid, tile)
    cdef size_t seen = 0
    cdef Segment segment
    cdef Cell cell
    cdef int at
    flood_from(flood, grid, tile)
    while seen < flood.segment_count or flood_further(flood, grid, &task.budget):
        while seen < flood.segment_count:
            segment = flood.segments[seen]
            seen += 1
            for at in range(
                max(segment.first - 1, 0), min(segment.last + 2, grid.lines[segment.axis].length)
            ):
                cell = cell_on(segment.axis, segment.line, at)
                if kind_at(&task.start, cell) == kind and not same_cell(cell, tile):
                    return True
    return False


cdef int has_trapped_tiles(Task* task) except -1 nogil:
    """True proves the start unsolvable. `task.grid` is reached from it without gravity."""
    cdef Grid* grid = &task.grid
    cdef int before = -1, row, col
    while grid.tiles != before:
        before = grid.tiles
        for row in range(grid.lines[ROWS].count):
            for col in range(width_of(grid) if grid.lines[ROWS].tiles[row] else 0):
                if is_tile(kind_at(grid, Cell(row, col))):
                    if reaches_own_kind(task, Cell(row, col)):
                        take_tile(grid, Cell(row, col))
                    spend(&task.budget, WORK_A_STEP)
            spend(&task.budget, width_of(grid))
    return grid.tiles > 0
