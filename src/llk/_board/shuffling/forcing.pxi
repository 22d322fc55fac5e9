# Forcing moves: swapping tiles that are still on the board, so that two chosen cells hold a pair.

from libc.stdint cimport uint8_t
from libc.string cimport memchr

from llk._grid.grid cimport (
    CELL_VALUES, COLS, ROWS, SIDES, WALL, Cell, Grid, Move, are_equal_tiles, cell_at, is_tile,
    kind_at, offset_of, steps_between, width_of,
)
from llk._grid.play cimport History, pop_move, push_move, unsettle
from llk._paths.exposed cimport is_exposed
from llk._paths.flood cimport Flood, flood_from, flood_further
from llk._paths.lanes cimport joined_by_lane
from llk._support.budget cimport WORK_A_STEP, Budget, spend
from llk._support.rng cimport Rng, random_below


cdef enum:
    SMALL_BOARD_CELLS = 4096  # cells; up to here a flood or a sweep costs little
    NEARBY = 3  # cells each way
    ENOUGH_CHOICE = 12  # partners

cdef struct Dealer:
    Grid grid  # the shuffled board, as far as it has been played
    History history
    Flood flood
    Budget budget
    Rng rng
    int cursor  # the offset of the next tile to force a move for
    int kind_cursors[CELL_VALUES]  # where the search for a tile of each kind resumes


cdef inline bint may_reach(const Grid* grid, Cell tile, Cell other) noexcept nogil:
    cdef int steps = steps_between(tile, other)
    return is_tile(kind_at(grid, other)) and (
        steps == 1 or steps > 1 and is_exposed(grid.cells + offset_of(grid, other), width_of(grid))
    )


cdef bint pick_nearby(Dealer* dealer, Cell tile, Cell* partner) noexcept nogil:
    """Try the cells of a square around the tile, starting from a random one."""
    cdef Grid* grid = &dealer.grid
    cdef int side = 2 * NEARBY + 1, start = random_below(&dealer.rng, side * side), i, row, col
    for i in range(start, start + side * side):
        row, col = tile.row - NEARBY + i // side % side, tile.col - NEARBY + i % side
        if 0 <= row < grid.lines[ROWS].count and 0 <= col < grid.lines[COLS].count:
            partner[0] = Cell(row, col)
            if may_reach(grid, tile, partner[0]) and joined_by_lane(grid, tile, partner[0]):
                return True
    return False


cdef int pick_partner(Dealer* dealer, Cell tile, Cell* partner) except -1 nogil:
    """A random tile of any kind that a route joins to this one, if there is any."""
    cdef Flood* flood = &dealer.flood
    if dealer.grid.size > SMALL_BOARD_CELLS and pick_nearby(dealer, tile, partner):
        return True
    flood_from(flood, &dealer.grid, tile)
    while flood.tile_count < ENOUGH_CHOICE and flood_further(flood, &dealer.grid, &dealer.budget):
        pass
    if flood.tile_count:
        partner[0] = flood.tiles[random_below(&dealer.rng, flood.tile_count)]
    return flood.tile_count > 0


cdef uint8_t* find_twin(Dealer* dealer, uint8_t* tile) noexcept nogil:
    """Another tile of the same kind. Counts are even, so there is one."""
    cdef Grid* grid = &dealer.grid
    cdef int* cursor = &dealer.kind_cursors[tile[0]]
    cdef uint8_t* twin = NULL
    while twin == NULL or twin == tile:
        twin = <uint8_t*>memchr(grid.cells + cursor[0], tile[0], grid.size - cursor[0])
        cursor[0] = 0 if twin == NULL else twin - grid.cells + 1
    return twin


cdef int force_pair(Dealer* dealer, Move move) except -1 nogil:
    """Play two tiles of any kinds, which a route must join."""
    cdef Grid* grid = &dealer.grid
    cdef uint8_t* partner = grid.cells + offset_of(grid, move.b)
    cdef uint8_t* twin
    if not are_equal_tiles(grid, move.a, move.b):
        twin = find_twin(dealer, grid.cells + offset_of(grid, move.a))
        twin[0], partner[0] = partner[0], twin[0]
    return push_move(grid, &dealer.history, move, &dealer.budget)


cdef int force_move(Dealer* dealer, Cell tile) except -1 nogil:
    cdef Cell partner
    if not pick_partner(dealer, tile, &partner):
        return False
    force_pair(dealer, Move(tile, partner))
    return True


cdef inline int walls_around(const Grid* grid, int offset) noexcept nogil:
    cdef const uint8_t* cells = grid.cells
    cdef int width = width_of(grid)
    return (
        (cells[offset - 1] == WALL) + (cells[offset - width] == WALL)
        + (cells[offset + 1] == WALL) + (cells[offset + width] == WALL)
    )


cdef bint has_walled_in_tile(const Grid* grid) noexcept nogil:
    """No swap can help such a tile."""
    cdef const uint8_t* wall = <const uint8_t*>memchr(grid.cells, WALL, grid.size)
    cdef int offset
    for offset in range(grid.size if wall == NULL else wall - grid.cells, grid.size):
        if is_tile(grid.cells[offset]) and walls_around(grid, offset) == SIDES:
            return True
    return False


cdef int force_moves(Dealer* dealer, int most, int least_walls) except -1 nogil:
    """Go through the tiles in reading order from the cursor, and return the moves made.

    Each tile with at least so many walls around it is paired with a random one that it reaches.
    """
    cdef Grid* grid = &dealer.grid
    cdef int made = 0, passed = 0
    while made < most and passed < grid.size:
        if (
            is_tile(grid.cells[dealer.cursor])
            and walls_around(grid, dealer.cursor) >= least_walls
            and force_move(dealer, cell_at(grid, dealer.cursor))
        ):
            made, passed = made + 1, 0
        else:
            dealer.cursor = dealer.cursor + 1 if dealer.cursor + 1 < grid.size else 0
            passed += 1
            spend(&dealer.budget, 1)
    return made


cdef int force_nooks_first(Dealer* dealer) except -1 nogil:
    """Force every move that it can. Among walls that strands fewer tiles than greedy play does."""
    cdef int walls
    for walls in range(3, 0, -1):  # tiles with three walls around them, with two, then the rest
        dealer.cursor = 0
        force_moves(dealer, dealer.grid.size, walls if walls > 1 else 0)
    return 0


cdef int take_all_back(Dealer* dealer) except -1 nogil:
    """This carries the swaps to the starting cells."""
    cdef History* history = &dealer.history
    while history.count:
        # A slide at a time, since the first move may have settled the whole board.
        while history.slides.count > history.played[history.count - 1].slides_before:
            spend(&dealer.budget, history.slides.items[history.slides.count - 1].count)
            unsettle(&dealer.grid, &history.slides, history.slides.count - 1)
        pop_move(&dealer.grid, history)
        spend(&dealer.budget, WORK_A_STEP)
    return 0
