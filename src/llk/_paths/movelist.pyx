"""Move lists. Each tile is paired with the equal tiles that come before it in reading order."""

from libc.stdint cimport SIZE_MAX, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from .._grid.grid cimport ANY_TURNS, CELL_VALUES, ROWS, Cell, are_equal_tiles, offset_of, width_of
from .._support.budget cimport spend, work_done
from .._support.platform cimport lowest_bit
from .exposed cimport candidates_among
from .flood cimport flood_free, flood_from, flood_further, make_charged_room
from .lanes cimport reach_of, reaches_meet
from .regions cimport begin_regions, joined_by_region, regions_free


cdef enum:
    FEW_PARTNERS = 32  # testing this many costs less than starting a flood
    WORK_A_PARTNER = 8


cdef inline int add(MoveList* found, Cell a, Cell b) except -1 nogil:
    make_charged_room(found.flood.arena, &found.moves, found.count, &found.capacity, sizeof(Move))
    found.moves[found.count] = Move(a, b)
    found.count += 1
    return 0


cdef int add_by_flood(
    MoveList* found, const Grid* grid, Cell tile, size_t most, Budget* budget
) except -1 nogil:
    """Gives up, adding nothing, once the flood has done more than `most` work."""
    cdef Flood* flood = &found.flood
    cdef Cell other
    cdef size_t i
    flood_from(flood, grid, tile)
    while flood_further(flood, grid, budget):
        if flood.work > most:
            return False
    for i in range(flood.tile_count):
        other = flood.tiles[i]
        if are_equal_tiles(grid, other, tile) and offset_of(grid, other) < offset_of(grid, tile):
            add(found, other, tile)
    return True


cdef inline int add_by_lanes(
    MoveList* found, const Grid* grid, const Candidate* tile, Budget* budget
) except -1 nogil:
    cdef const Candidate* other = tile
    while other.previous >= 0:
        other = &found.candidates[other.previous]
        if reaches_meet(grid, &other.reach, &tile.reach):
            add(found, other.reach.cell, tile.reach.cell)
    return spend(budget, WORK_A_PARTNER * tile.rank)


cdef int add_by_regions(
    MoveList* found, const Grid* grid, const Candidate* tile, Budget* budget
) except -1 nogil:
    cdef const Candidate* other = tile
    cdef Cell cell = tile.reach.cell
    while other.previous >= 0:
        other = &found.candidates[other.previous]
        if joined_by_region(&found.regions, &found.flood, grid, other.reach.cell, cell, budget):
            add(found, other.reach.cell, cell)
    return spend(budget, WORK_A_PARTNER * tile.rank)


cdef inline int add_moves_of(
    MoveList* found, const Grid* grid, const Candidate* tile, bint by_regions, Budget* budget
) except -1 nogil:
    cdef Cell cell = tile.reach.cell
    if grid.max_turns > 2 and not by_regions:
        return add_by_flood(found, grid, cell, SIZE_MAX, budget)
    # In a crowd it is cheaper to look around the tile; in the open, to test its partners.
    if tile.rank > FEW_PARTNERS and add_by_flood(found, grid, cell, tile.rank, budget):
        return 0
    if by_regions:
        return add_by_regions(found, grid, tile, budget)
    return add_by_lanes(found, grid, tile, budget)


cdef int list_moves(
    MoveList* found, const Grid* grid, size_t limit, Budget* budget
) except -1 nogil:
    cdef int latest[CELL_VALUES]  # of each kind
    cdef int width = width_of(grid), count = 0, row, col, first, waiting
    cdef const uint8_t* cells
    cdef Candidate* tile
    cdef bint by_regions = False  # which take memory, and so wait until floods prove dear
    cdef int64_t worth_it = work_done(budget) + 3 * <int64_t>grid.size
    memset(latest, -1, sizeof(latest))
    for row in range(grid.lines[ROWS].count):
        if not grid.lines[ROWS].tiles[row]:
            continue
        spend(budget, 2 * width)
        cells = grid.cells + row * width
        first, waiting = -15, 0
        while waiting or first + 16 < width - 1:
            if not waiting:
                first += 16
                waiting = candidates_among(cells + first, width)
                waiting &= (1 << min(width - 1 - first, 16)) - 1  # the rest are the next row's
                continue
            col, waiting = first + lowest_bit(waiting), waiting & (waiting - 1)
            make_charged_room(
                found.flood.arena, &found.candidates, count, &found.candidate_capacity,
                sizeof(Candidate),
            )
            tile = &found.candidates[count]
            tile[0] = Candidate(reach_of(grid, Cell(row, col)), latest[cells[col]], 0)
            latest[cells[col]] = count
            count += 1
            if tile.previous >= 0:
                tile.rank = found.candidates[tile.previous].rank + 1
                if grid.max_turns == ANY_TURNS and not by_regions and work_done(budget) > worth_it:
                    begin_regions(&found.regions, &found.flood, grid)
                    by_regions = True
                add_moves_of(found, grid, tile, by_regions, budget)
                if found.count >= limit:
                    found.count = limit
                    return 0
    return 0


cdef void movelist_free(MoveList* found) noexcept nogil:
    free(found.moves)
    free(found.candidates)
    found.moves, found.candidates = NULL, NULL
    found.count = found.capacity = found.candidate_capacity = 0
    regions_free(&found.regions)
    flood_free(&found.flood)
