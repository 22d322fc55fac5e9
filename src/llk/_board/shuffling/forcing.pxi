# Forcing moves: choosing a partner for a tile, whatever its kind.
#
# Uses dealer.pxi

from libc.stdint cimport uint8_t

from llk._grid.grid cimport (
    ROWS, Cell, Grid, Move, cell_at, is_tile, kind_at, offset_of, same_cell, width_of
)
from llk._paths.exposed cimport candidates_among, is_exposed
from llk._paths.flood cimport Flood, corners_ahead, flood_from, flood_further
from llk._paths.lanes cimport joined_by_lane
from llk._support.budget cimport spend
from llk._support.platform cimport lowest_bit
from llk._support.rng cimport random_below


cdef enum:
    SMALL_BOARD_CELLS = 4096  # up to here a flood or a sweep costs little
    NEARBY = 3  # cells each way
    ENOUGH_CHOICE = 12  # partners
    LONG_SEGMENT = 128  # cells; a flood turns off a longer one only if it has found no partner

cdef enum:  # How good a partner is, from the worst.
    UNREACHED
    SHOWS  # the swap adds to the touching pairs, and leaves more than the shuffle had
    HIDDEN
    NEEDS_NO_SWAP

cdef struct Choice:
    int merit
    Move move  # the tile and its partner
    Cell twin  # an equal of the tile, which changes places with the partner


cdef int choose_among(
    Dealer* dealer, const Cell* others, int count, bint are_joined, Choice* best
) except -1 nogil:
    """Improve on `best`, starting from a random one of the others."""
    cdef const Grid* grid = &dealer.grid
    cdef int index = random_below(&dealer.rng, count) if count else 0
    cdef Cell tile = best.move.a, other
    cdef bint is_equal
    cdef int gain
    for _ in range(count):
        other, index = others[index], index + 1 if index + 1 < count else 0
        is_equal = kind_at(grid, other) == kind_at(grid, tile)
        if (is_equal or best.merit < HIDDEN) and (are_joined or joined_by_lane(grid, tile, other)):
            if is_equal:
                best[0] = Choice(NEEDS_NO_SWAP, Move(tile, other), other)
                break
            if best.merit == UNREACHED:
                best.twin = find_twin(dealer, tile)
            gain = touching_gained(
                &dealer.deal, start_of(dealer, best.twin), start_of(dealer, other)
            )
            best.merit = SHOWS if gain > max(-dealer.extra_touching, 0) else HIDDEN
            best.move.b = other
    return 0


cdef int choose_nearby(Dealer* dealer, Cell tile, Choice* best) except -1 nogil:
    """Try the tiles of a square around this one."""
    cdef const Grid* grid = &dealer.grid
    cdef Cell others[(2 * NEARBY + 1) * (2 * NEARBY + 1)]
    cdef int last_row = min(tile.row + NEARBY, grid.lines[ROWS].count - 2)
    cdef int first_col = max(tile.col - NEARBY, 1)
    cdef int cols = min(tile.col + NEARBY, width_of(grid) - 2) - first_col + 1
    cdef int count = 0, row, candidates
    cdef const uint8_t* first
    for row in range(max(tile.row - NEARBY, 1), last_row + 1):
        first = grid.cells + offset_of(grid, Cell(row, first_col))
        candidates = candidates_among(first, width_of(grid)) & ((1 << cols) - 1)
        while candidates:
            others[count] = Cell(row, first_col + lowest_bit(candidates))
            count += not same_cell(others[count], tile)
            candidates &= candidates - 1
    return choose_among(dealer, others, count, False, best)


cdef int choose_partner(Dealer* dealer, Cell tile, Choice* best) except -1 nogil:
    cdef Flood* flood = &dealer.flood
    best[0] = Choice(UNREACHED, Move(tile, tile), tile)
    if dealer.grid.size > SMALL_BOARD_CELLS:  # where a flood may run a long way
        choose_nearby(dealer, tile, best)
        # A swap that shows is worth a flood to avoid only once many have.
        if best.merit >= (HIDDEN if dealer.extra_touching > width_of(&dealer.grid) else SHOWS):
            return 0
    flood_from(flood, &dealer.grid, tile)
    while flood.tile_count < (ENOUGH_CHOICE if corners_ahead(flood) <= LONG_SEGMENT else 1):
        if not flood_further(flood, &dealer.grid, &dealer.budget):
            break
    return choose_among(dealer, flood.tiles, flood.tile_count, True, best)


cdef inline void advance_cursor(Dealer* dealer, int axis) noexcept nogil:
    """Along its line, and on to the next. It leaves out the last cell, which is in the ring."""
    dealer.cursor += dealer.grid.lines[axis].cell_stride
    if dealer.cursor >= dealer.grid.size - 1:
        dealer.cursor -= dealer.grid.size - 1


cdef int choose_at_cursor(Dealer* dealer, int least_merit, Choice* choice) except -1 nogil:
    """Say whether there is a tile, and it has so good a partner."""
    cdef const Grid* grid = &dealer.grid
    cdef const uint8_t* cell = grid.cells + dealer.cursor
    spend(&dealer.budget, 1)
    if not is_tile(cell[0]) or (least_merit > SHOWS and not is_exposed(cell, width_of(grid))):
        return False
    choose_partner(dealer, cell_at(grid, dealer.cursor), choice)
    return choice.merit >= least_merit


cdef int choose_next(Dealer* dealer, int least_merit, Choice* choice) except -1 nogil:
    """Go through the tiles in reading order from the cursor, until one has so good a partner."""
    for _ in range(dealer.grid.size if dealer.grid.tiles else 0):
        if choose_at_cursor(dealer, least_merit, choice):
            return True
        advance_cursor(dealer, ROWS)
    return False


cdef int force(Dealer* dealer, const Choice* choice) except -1 nogil:
    swap_tiles(dealer, choice.twin, choice.move.b)
    return play_pair(dealer, choice.move)


cdef int force_moves(Dealer* dealer, int most, int least_merit) except -1 nogil:
    """Return how many it made."""
    cdef int made = 0
    cdef Choice choice
    while made < most and choose_next(dealer, least_merit, &choice):
        force(dealer, &choice)
        made += 1
    return made
