"""Move lists. Each tile is paired with the equal tiles that come before it in reading order.

Tiles that touch are seen at a glance. Every other move is between two exposed tiles, so only those
are kept as partners, and a full board costs no more than the moves that it has.

A wide board is cut into strips of columns, and each kind has a chain of exposed tiles in each. A
route of two turns needs a row or a column that both tiles reach, so most of a chain can be skipped.
"""

from libc.stdint cimport SIZE_MAX, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from llk._grid.grid cimport (
    CELL_VALUES, ROWS, TWO_TURNS_AT_MOST, TWO_TURNS_LINK, Cell, Grid, Move, Span, are_equal_tiles,
    holds, kind_at, offset_of, steps_between, width_of,
)
from llk._paths.exposed cimport candidates_among, is_exposed
from llk._paths.flood cimport (
    Flood, corners_ahead, flood_free, flood_from, flood_further, make_charged_room
)
from llk._paths.lanes cimport Reach, overlap, reach_of, reaches_meet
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
    NARROWEST_STRIP_BITS = 4
    MOST_STRIPS = 64
    WIDEST_UNCUT = 64  # columns
    USUAL_STRIPS_TESTED = 6  # for a tile, when its cost is weighed against a flood's

cdef struct ListProgress:  # one call's progress
    int strips
    int strip_bits  # the shift from a column to its strip
    int latest[CELL_VALUES * MOST_STRIPS]  # by kind and strip: the last tile of the chain, or -1
    uint8_t has_seen[CELL_VALUES]  # for each kind, whether it has any chain
    int exposed_count
    bint has_regions  # whether this call has begun to number them
    int64_t regions_due  # the work done by when they are worth numbering


cdef inline int add_move(MoveList* found, Cell a, Cell b) except -1 nogil:
    make_charged_room(found.flood.arena, &found.moves, found.count, &found.capacity, sizeof(Move))
    found.moves[found.count] = Move(a, b)
    found.count += 1
    return 0


cdef inline int chain_length(const MoveList* found, int last) noexcept nogil:
    return 0 if last < 0 else found.exposed[last].rank + 1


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
    MoveList* found, const Grid* grid, Cell tile, int partners, Budget* budget
) except -1 nogil:
    """In a crowd it is cheaper to look around the tile than to test its partners."""
    return partners > FEW_PARTNERS and add_by_flood(found, grid, tile, partners, budget)


cdef inline bint chain_may_meet(const ExposedTile* last, const Reach* later) noexcept nogil:
    cdef Span cols = overlap(last.cols, later.cols)
    return (last.last_row >= later.rows.first) | (cols.first <= cols.last)


cdef inline int add_by_lanes(
    MoveList* found, const Grid* grid, const Reach* tile, const int* chains, int strips,
    Budget* budget,
) except -1 nogil:
    cdef int tests = 0, other
    for other in chains[:strips]:
        while other >= 0 and chain_may_meet(&found.exposed[other], tile):
            if reaches_meet(grid, &found.exposed[other].reach, tile):
                add_unless_touching(found, found.exposed[other].reach.cell, tile.cell)
            other, tests = found.exposed[other].previous, tests + 1
    return spend(budget, WORK_A_PARTNER * tests + strips - 1)


cdef int add_by_regions(
    MoveList* found, const Grid* grid, Cell tile, const int* chains, int strips, Budget* budget
) except -1 nogil:
    """It gives up, adding nothing, if the turn limit may cut a route from this tile short."""
    cdef int partners = 0, other
    cdef Bordered bordered
    if not find_bordered(&bordered, &found.regions, &found.flood, grid, tile, budget):
        return False
    for other in chains[:strips]:
        partners += chain_length(found, other)
    if add_by_short_flood(found, grid, tile, partners, budget):
        return True
    for other in chains[:strips]:
        while other >= 0:
            if borders_any(&found.regions, grid, found.exposed[other].reach.cell, &bordered):
                add_unless_touching(found, found.exposed[other].reach.cell, tile)
            other = found.exposed[other].previous
    spend(budget, WORK_A_PARTNER * partners)
    return True


cdef inline int add_routes_of(
    MoveList* found, ListProgress* progress, const Grid* grid, const Reach* tile, Budget* budget
) except -1 nogil:
    """Use the cheapest method that is known to fit the rules. A flood fits any."""
    cdef const int* chains = progress.latest + kind_at(grid, tile.cell) * progress.strips
    cdef int partners
    if holds(grid, TWO_TURNS_AT_MOST):
        partners = chain_length(found, chains[tile.cell.col >> progress.strip_bits])
        partners *= min(progress.strips, <int>USUAL_STRIPS_TESTED)
        if not add_by_short_flood(found, grid, tile.cell, partners, budget):
            add_by_lanes(found, grid, tile, chains, progress.strips, budget)
        return 0
    if holds(grid, TWO_TURNS_LINK) and work_done(budget) > progress.regions_due:
        if not progress.has_regions:
            begin_regions(&found.regions, &found.flood, grid)
            progress.has_regions = True
        if add_by_regions(found, grid, tile.cell, chains, progress.strips, budget):
            return 0
    return add_by_flood(found, grid, tile.cell, SIZE_MAX, budget)


cdef inline int add_to_chain(
    MoveList* found, ListProgress* progress, uint8_t kind, const Reach* reach
) except -1 nogil:
    cdef int* last = &progress.latest[
        kind * progress.strips + (reach.cell.col >> progress.strip_bits)
    ]
    cdef ExposedTile tile = ExposedTile(reach[0], last[0], 0, reach.rows.last, reach.cols)
    cdef const ExposedTile* previous
    if tile.previous >= 0:
        previous = &found.exposed[tile.previous]
        tile.rank, tile.last_row = previous.rank + 1, max(tile.last_row, previous.last_row)
        tile.cols.first = min(tile.cols.first, previous.cols.first)
        tile.cols.last = max(tile.cols.last, previous.cols.last)
    make_charged_room(
        found.flood.arena, &found.exposed, progress.exposed_count, &found.exposed_capacity,
        sizeof(ExposedTile),
    )
    found.exposed[progress.exposed_count] = tile
    last[0], progress.has_seen[kind] = progress.exposed_count, True
    progress.exposed_count += 1
    return 0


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
    cdef Reach reach = reach_of(grid, cell)
    if progress.has_seen[kind[0]]:
        add_routes_of(found, progress, grid, &reach, budget)
    return add_to_chain(found, progress, kind[0], &reach)


cdef inline void begin_list(ListProgress* progress, const Grid* grid) noexcept nogil:
    cdef int last_col = width_of(grid) - 2
    progress.strip_bits = NARROWEST_STRIP_BITS
    while last_col >> progress.strip_bits >= (MOST_STRIPS if last_col > WIDEST_UNCUT else 1):
        progress.strip_bits += 1
    progress.strips = (last_col >> progress.strip_bits) + 1
    memset(progress.latest, -1, sizeof(int) * CELL_VALUES * progress.strips)
    memset(progress.has_seen, 0, sizeof(progress.has_seen))
    progress.exposed_count, progress.has_regions = 0, False


cdef int list_tile_by_tile(
    MoveList* found, const Grid* grid, size_t limit, Budget* budget
) except -1 nogil:
    cdef int width = width_of(grid), row, first, candidates
    cdef ListProgress progress
    begin_list(&progress, grid)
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
    free(found.regions.numbers)
    found.moves, found.exposed, found.regions.numbers = NULL, NULL, NULL
    found.count = found.capacity = found.exposed_capacity = 0
    flood_free(&found.flood)
