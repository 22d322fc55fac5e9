"""Shuffling tiles, and mending a shuffle until it can be cleared.

Mending plays the board greedily. Whenever play sticks it swaps two of the remaining tiles so
that a move appears. Taking every move back then carries the swaps to the starting cells.
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memchr

from .._grid.grid cimport (
    COLS, ROWS, WALL, Cell, Grid, Move, cell_at, grid_free, has_odd_kind, is_tile, kind_at,
    offset_of, same_cell, width_of,
)
from .._grid.history cimport History, cost_of_a_move, history_free, pop_move, push_move
from .._pathfind cimport greedy_play
from .._paths.flood cimport Flood, flood_free, flood_from, flood_further
from .._paths.lanes cimport joined_by_lane
from .._support.budget cimport Budget, spend, unlimited
from .._support.rng cimport Rng, random_below, seeded
from .position cimport Position


cdef enum:
    SMALL_BOARD = 4096  # cells; up to here a flood costs little
    NEARBY = 3  # cells each way
    ENOUGH_CHOICE = 12  # partners
    CELLS_TO_TRY = 1 << 21  # summed over attempts
    FEWEST_ATTEMPTS = 4
    MOST_ATTEMPTS = 2000

cdef struct Dealer:
    Grid grid
    History history
    Flood flood
    Budget budget
    Rng rng
    int cursor  # the offset of the next tile to force a move for
    int kind_cursors[256]  # where the search for a tile of each kind resumes


def shuffle(kinds: object, uint64_t seed) -> None:
    """Shuffle a contiguous uint8 array in place. A seed's order must never change."""
    cdef Py_buffer view
    cdef Rng rng = seeded(seed)
    cdef Budget budget = unlimited()
    cdef Py_ssize_t i, other
    PyObject_GetBuffer(kinds, &view, PyBUF_WRITABLE)
    cdef uint8_t* tiles = <uint8_t*>view.buf
    try:
        for i in range(view.len - 1, 0, -1):
            other = random_below(&rng, i + 1)
            tiles[i], tiles[other] = tiles[other], tiles[i]
            spend(&budget, 1)
    finally:
        PyBuffer_Release(&view)


cdef int play_greedily(Dealer* dealer) except -1 nogil:
    return greedy_play(&dealer.grid, &dealer.flood, &dealer.budget, NULL, &dealer.history)


cdef bint pick_nearby(Dealer* dealer, Cell tile, Cell* partner) noexcept nogil:
    """Try the cells of a square around the tile, starting from a random one."""
    cdef Grid* grid = &dealer.grid
    cdef int side = 2 * NEARBY + 1, start = random_below(&dealer.rng, side * side), i, row, col
    for i in range(start, start + side * side):
        row, col = tile.row - NEARBY + i // side % side, tile.col - NEARBY + i % side
        if 0 <= row < grid.lines[ROWS].count and 0 <= col < grid.lines[COLS].count:
            partner[0] = Cell(row, col)
            if is_tile(kind_at(grid, partner[0])) and not same_cell(tile, partner[0]):
                if joined_by_lane(grid, tile, partner[0]):
                    return True
    return False


cdef int pick_partner(Dealer* dealer, Cell tile, Cell* partner) except -1 nogil:
    """A random tile of any kind that a route joins to this one, if there is any."""
    cdef Flood* flood = &dealer.flood
    if dealer.grid.size > SMALL_BOARD and pick_nearby(dealer, tile, partner):
        return True
    flood_from(flood, &dealer.grid, tile)
    while flood.tile_count < ENOUGH_CHOICE and flood_further(flood, &dealer.grid):
        pass
    spend(&dealer.budget, flood.work)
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


cdef int force_move(Dealer* dealer, int offset) except -1 nogil:
    """Swap a twin of this tile to a cell that it reaches, and play the two."""
    cdef Grid* grid = &dealer.grid
    cdef Move move
    move.a = cell_at(grid, offset)
    if not pick_partner(dealer, move.a, &move.b):
        return False
    cdef uint8_t* partner = grid.cells + offset_of(grid, move.b)
    cdef uint8_t* twin
    if partner[0] != grid.cells[offset]:
        twin = find_twin(dealer, grid.cells + offset)
        twin[0], partner[0] = partner[0], twin[0]
    push_move(grid, &dealer.history, move, &dealer.budget)
    return True


cdef inline int walls_around(const Grid* grid, int offset) noexcept nogil:
    cdef const uint8_t* cells = grid.cells
    cdef int width = width_of(grid)
    return (
        (cells[offset - 1] == WALL) + (cells[offset - width] == WALL)
        + (cells[offset + 1] == WALL) + (cells[offset + width] == WALL)
    )


cdef int force_moves(Dealer* dealer, int most, int least_walls) except -1 nogil:
    """Go through the tiles in reading order from the cursor. Returns the moves made."""
    cdef Grid* grid = &dealer.grid
    cdef int made = 0, passed = 0
    while made < most and passed < grid.size:
        if (
            is_tile(grid.cells[dealer.cursor])
            and walls_around(grid, dealer.cursor) >= least_walls
            and force_move(dealer, dealer.cursor)
        ):
            made, passed = made + 1, 0
        else:
            dealer.cursor = dealer.cursor + 1 if dealer.cursor + 1 < grid.size else 0
            passed += 1
            spend(&dealer.budget, 1)
    return made


cdef int clear_with_few_swaps(Dealer* dealer) except -1 nogil:
    # Finding that play is stuck costs a sweep of the board. So that it happens only so often,
    # the number of moves forced at once keeps doubling.
    cdef int times_stuck = 0, times_per_doubling = 4 if dealer.grid.size <= SMALL_BOARD else 1
    play_greedily(dealer)
    while dealer.grid.tiles:
        dealer.cursor = random_below(&dealer.rng, dealer.grid.size)
        times_stuck += 1
        if not force_moves(dealer, 1 << min(times_stuck // times_per_doubling, 30), 0):
            break
        play_greedily(dealer)
    return 0


cdef int clear_in_order(Dealer* dealer) except -1 nogil:
    """Greedy play strands tiles among walls. Forcing every move, nooks first, strands few."""
    cdef int walls
    for walls in range(3, 0, -1):  # tiles with three walls around them, with two, then the rest
        dealer.cursor = 0
        force_moves(dealer, dealer.grid.size, walls if walls > 1 else 0)
    return 0


cdef int mend(Dealer* dealer) except -1 nogil:
    cdef Grid* grid = &dealer.grid
    cdef int attempts = min(max(CELLS_TO_TRY // grid.size, FEWEST_ATTEMPTS), MOST_ATTEMPTS), attempt
    cdef bint cleared
    if has_odd_kind(grid):
        return False
    for attempt in range(attempts):
        # Few swaps leave a deal closest to chance, so that way goes first.
        if attempt < attempts // 100 or attempt % 4 == 0:
            clear_with_few_swaps(dealer)
        else:
            clear_in_order(dealer)
        cleared = grid.tiles == 0
        while dealer.history.count:
            pop_move(grid, &dealer.history)
            spend(&dealer.budget, cost_of_a_move(grid))
        if cleared:
            return True
    return False


@cython.final
@cython.internal
cdef class Owner:
    """Frees a dealer's memory, however its work ends."""

    cdef Dealer dealer

    def __dealloc__(self):
        grid_free(&self.dealer.grid)
        history_free(&self.dealer.history)
        flood_free(&self.dealer.flood)


def mend_into(Position target not None, Position shuffled not None, uint64_t seed) -> bool:
    """Load a new board with a solvable arrangement of the shuffled one, if any is found."""
    cdef Owner owner = Owner()
    cdef Dealer* dealer = &owner.dealer
    cdef bint found
    shuffled.snapshot(&dealer.grid)
    dealer.rng, dealer.budget = seeded(~seed), unlimited()
    with nogil:
        found = mend(dealer)
    if found:
        target.adopt(&dealer.grid)
    return found
