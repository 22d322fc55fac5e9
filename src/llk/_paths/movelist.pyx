"""Move lists. Each tile is paired with the equal tiles that come before it in reading order.

Tiles that touch are seen at a glance. Every other move is between two exposed tiles, so only those
are kept as partners, and a full board costs no more than the moves that it has.
"""

from libc.stdint cimport SIZE_MAX, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from llk._grid.grid cimport (
    CELL_VALUES, ROWS, TWO_TURNS_AT_MOST, TWO_TURNS_LINK, Cell, Grid, Move, are_equal_tiles, holds,
    offset_of, steps_between, width_of,
)
from llk._paths.exposed cimport candidates_among, is_exposed
from llk._paths.flood cimport (
    Flood, corners_ahead, flood_free, flood_from, flood_further, make_charged_room
)
from llk._paths.lanes cimport reach_of, reaches_meet
from llk._support.budget cimport Budget, spend, work_done
from llk._support.platform cimport lowest_bit

include "regions.pxi"
include "quicklist.pxi"


cdef enum:
    FEW_PARTNERS = 32  # testing this many costs less than starting a flood
    WORK_A_PARTNER = 8
    WORK_A_CELL = 2  # of a row that is scanned
    WORK_A_CELL_BEFORE_REGIONS = 3  # they take memory, and so wait until floods prove dear
    CELLS_A_SCAN = 16

cdef struct ListProgress:  # one call's progress
    int latest[CELL_VALUES]  # the last exposed tile of each kind, or -1
    int exposed_count
    bint has_regions  # whether this call has begun to number them
    int64_t regions_due  # the work done by when they are worth numbering


cdef inline int add_move(MoveList* found, Cell a, Cell b) except -1 nogil:
    make_charged_room(found.flood.arena, &found.moves, found.count, &found.capacity, sizeof(Move))
    found.moves[found.count] = Move(a, b)
    found.count += 1
    return 0


cdef inline int add_unless_touching(MoveList* found, Cell a, Cell b) except -1 nogil:
    return add_move(found, a, b) if steps_between(a, b) > 1 else 0


cdef int add_by_flood(
    MoveList* found, const Grid* grid, Cell tile, size_t most, Budget* budget
) except -1 nogil:
    """It gives up, adding nothing, before the flood could do more than `most` work."""
    cdef Flood* flood = &found.flood
    cdef Cell other
    cdef size_t i
    flood_from(flood, grid, tile)
    while flood_further(flood, grid, budget):
        if flood.work + corners_ahead(flood) > most:
            return False
    for i in range(flood.tile_count):
        other = flood.tiles[i]
        if are_equal_tiles(grid, other, tile) and offset_of(grid, other) < offset_of(grid, tile):
            add_unless_touching(found, other, tile)
    return True


cdef inline int add_by_short_flood(
    MoveList* found, const Grid* grid, const ExposedTile* tile, Budget* budget
) except -1 nogil:
    """In a crowd it is cheaper to look around the tile than to test its partners."""
    if tile.rank <= FEW_PARTNERS:
        return False
    return add_by_flood(found, grid, tile.reach.cell, tile.rank, budget)


cdef inline int add_by_lanes(
    MoveList* found, const Grid* grid, const ExposedTile* tile, Budget* budget
) except -1 nogil:
    cdef const ExposedTile* other = tile
    while other.previous >= 0:
        other = &found.exposed[other.previous]
        if reaches_meet(grid, &other.reach, &tile.reach):
            add_unless_touching(found, other.reach.cell, tile.reach.cell)
    return spend(budget, WORK_A_PARTNER * tile.rank)


cdef int add_by_regions(
    MoveList* found, const Grid* grid, const ExposedTile* tile, Budget* budget
) except -1 nogil:
    """It gives up, adding nothing, if the turn limit may cut a route from this tile short."""
    cdef const ExposedTile* other = tile
    cdef Bordered bordered
    if not find_bordered(&bordered, &found.regions, &found.flood, grid, tile.reach.cell, budget):
        return False
    if add_by_short_flood(found, grid, tile, budget):
        return True
    while other.previous >= 0:
        other = &found.exposed[other.previous]
        if borders_any(&found.regions, grid, other.reach.cell, &bordered):
            add_unless_touching(found, other.reach.cell, tile.reach.cell)
    spend(budget, WORK_A_PARTNER * tile.rank)
    return True


cdef inline int add_routes_of(
    MoveList* found, ListProgress* progress, const Grid* grid, const ExposedTile* tile,
    Budget* budget,
) except -1 nogil:
    """Use the cheapest method that is known to fit the rules. A flood fits any."""
    if holds(grid, TWO_TURNS_AT_MOST):
        if not add_by_short_flood(found, grid, tile, budget):
            add_by_lanes(found, grid, tile, budget)
        return 0
    if holds(grid, TWO_TURNS_LINK) and work_done(budget) > progress.regions_due:
        if not progress.has_regions:
            begin_regions(&found.regions, &found.flood, grid)
            progress.has_regions = True
        if add_by_regions(found, grid, tile, budget):
            return 0
    return add_by_flood(found, grid, tile.reach.cell, SIZE_MAX, budget)


cdef inline int add_moves_of(
    MoveList* found, ListProgress* progress, const Grid* grid, Cell cell, Budget* budget
) except -1 nogil:
    cdef const uint8_t* kind = grid.cells + offset_of(grid, cell)
    cdef int width = width_of(grid)
    if (kind - 1)[0] == kind[0]:
        add_move(found, Cell(cell.row, cell.col - 1), cell)
    if (kind - width)[0] == kind[0]:
        add_move(found, Cell(cell.row - 1, cell.col), cell)
    if not is_exposed(kind, width):
        return 0
    make_charged_room(
        found.flood.arena, &found.exposed, progress.exposed_count, &found.exposed_capacity,
        sizeof(ExposedTile),
    )
    cdef ExposedTile* tile = &found.exposed[progress.exposed_count]
    tile[0] = ExposedTile(reach_of(grid, cell), progress.latest[kind[0]], 0)
    progress.latest[kind[0]] = progress.exposed_count
    progress.exposed_count += 1
    if tile.previous < 0:
        return 0
    tile.rank = found.exposed[tile.previous].rank + 1
    return add_routes_of(found, progress, grid, tile, budget)


cdef int list_tile_by_tile(
    MoveList* found, const Grid* grid, size_t limit, Budget* budget
) except -1 nogil:
    cdef int width = width_of(grid), row, first, candidates
    cdef ListProgress progress
    memset(progress.latest, -1, sizeof(progress.latest))
    progress.exposed_count, progress.has_regions = 0, False
    progress.regions_due = work_done(budget) + WORK_A_CELL_BEFORE_REGIONS * <int64_t>grid.size
    for row in range(grid.lines[ROWS].count):
        if not grid.lines[ROWS].tiles[row]:
            continue
        spend(budget, WORK_A_CELL * width)
        first = 1
        while first < width - 1:
            candidates = candidates_among(grid.cells + row * width + first, width)
            candidates &= (1 << min(width - 1 - first, CELLS_A_SCAN)) - 1  # not the next row's
            while candidates:
                add_moves_of(
                    found, &progress, grid, Cell(row, first + lowest_bit(candidates)), budget
                )
                if found.count >= limit:
                    return 0
                candidates &= candidates - 1
            first += CELLS_A_SCAN
    return 0


cdef int list_moves(
    MoveList* found, const Grid* grid, size_t limit, Budget* budget, QuickList* quick=NULL
) except -1 nogil:
    if quick == NULL:
        list_tile_by_tile(found, grid, limit, budget)
    else:
        list_quickly(found, quick, grid)
        spend(budget, quick.work)
    found.count = min(found.count, limit)
    return 0


cdef void movelist_free(MoveList* found) noexcept nogil:
    free(found.moves)
    free(found.exposed)
    found.moves, found.exposed = NULL, NULL
    found.count = found.capacity = found.exposed_capacity = 0
    regions_free(&found.regions)
    flood_free(&found.flood)
