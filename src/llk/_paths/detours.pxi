# Finding a move whose route takes more than two turns, by floods. A lap visits each exposed tile.
#
# Without a turn limit, any two equal tiles on the edge of one empty region are a move, so a lap
# floods each region once. With one, it floods from each tile that is not the first of its kind.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from llk._grid.grid cimport (
    ANY_TURNS, CELL_VALUES, EMPTY, SIDES, Cell, Grid, Move, are_equal_tiles, cell_at, kind_at
)
from llk._paths.exposed cimport neighbour
from llk._paths.flood cimport (
    Flood, flood_from, flood_further, forget_regions, is_set_aside, set_region_aside
)
from llk._paths.sweep cimport Lap
from llk._support.budget cimport Budget


cdef inline void begin_lap(Lap* lap, Flood* flood, const Grid* grid) noexcept nogil:
    memset(lap, 0, sizeof(Lap))
    forget_regions(flood, grid)


cdef inline int flood_to_partner(
    Flood* flood, const Grid* grid, Cell tile, Budget* budget, Move* move
) except -1 nogil:
    cdef size_t seen = 0
    flood_from(flood, grid, tile)
    while seen < flood.tile_count or flood_further(flood, grid, budget):
        while seen < flood.tile_count:
            move[0] = Move(tile, flood.tiles[seen])
            if are_equal_tiles(grid, move.a, move.b):
                return True
            seen += 1
    return False


cdef inline int search_region(
    Flood* flood, const Grid* grid, Cell start, Budget* budget, Move* move
) except -1 nogil:
    """Flood from an empty cell until some kind is met twice. A region with none is set aside."""
    cdef uint8_t first_met[CELL_VALUES]  # counting from 1; a kind repeats before that overflows
    cdef size_t seen = 0
    cdef uint8_t kind
    if kind_at(grid, start) != EMPTY or is_set_aside(flood, grid, start):
        return False
    memset(first_met, 0, sizeof(first_met))
    flood_from(flood, grid, start)
    while seen < flood.tile_count or flood_further(flood, grid, budget):
        while seen < flood.tile_count:
            kind = kind_at(grid, flood.tiles[seen])
            if first_met[kind]:
                move[0] = Move(flood.tiles[first_met[kind] - 1], flood.tiles[seen])
                return True
            seen += 1
            first_met[kind] = seen
    set_region_aside(flood, grid)
    return False


cdef inline int find_detour(
    Lap* lap, Flood* flood, const Grid* grid, Budget* budget, Move* move
) except -1 nogil:
    """Search from the tile that the lap has got to."""
    cdef Cell tile = cell_at(grid, lap.offset)
    cdef int side
    if grid.max_turns == ANY_TURNS:
        for side in range(SIDES):
            if search_region(flood, grid, neighbour(tile, side), budget, move):
                return True
    elif lap.passed[kind_at(grid, tile)]:
        return flood_to_partner(flood, grid, tile, budget, move)
    lap.passed[kind_at(grid, tile)] = True
    return False
