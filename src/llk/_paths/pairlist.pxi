# Greedy play on a small board with few tiles of a kind: test every pair, round after round.
#
# This is the two-turn test of `lanes` again, with a bit for each lane, so that it has no branch.
# It pays: on 8x18, the `playout` of benchmarks/test_small_boards.py is nearly twice as fast.
# The solver's lane tables could serve, but they are made to put tiles back too, and with them that
# `playout` takes 1.6 times as long.
#
# A set of lanes is 64 bits: the columns in the low half, and the rows in the high half.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from llk._grid.bits cimport GUARD_BITS
from llk._grid.grid cimport (
    CELL_VALUES, COLS, EMPTY, NOTHING_FALLS, ROWS, TWO_TURNS_LINK, Cell, Grid, Move, bits_of, holds,
    is_tile, width_of,
)
from llk._support.budget cimport Budget, spend
from llk._support.platform cimport lowest_bit


cdef enum:
    SPOT_SHIFT = 5
    SPOT_SIDE = 1 << SPOT_SHIFT  # a spot is a cell of a square this wide, guard bits included
    SPOTS = SPOT_SIDE * SPOT_SIDE
    PRESENT = 1  # in a tile's reach until it is taken; this bit is a guard's, so never a lane
    MOST_PAIRS = 2048
    MOST_PAIRS_A_TILE = 4  # with more, moves are so plentiful that a sweep is quicker

cdef struct PairPlan:
    int length  # in moves
    uint16_t spots[SPOTS]  # two for each move

cdef struct SpotPair:
    uint16_t a  # both are spots
    uint16_t b
    uint16_t gaps[2]  # by axis, where to look in `clear_across`

cdef struct PairTable:  # what the planner knows of the board, in place of the grid
    uint64_t reach[SPOTS]  # the lanes that each tile reaches
    uint32_t empty[2][SPOT_SIDE]  # each line's empty cells
    uint32_t clear_across[2][SPOTS]  # for two lines, the lanes that are clear between them
    uint8_t kinds[CELL_VALUES]  # those with a pair, then EMPTY
    uint16_t latest[CELL_VALUES]  # the spot of each kind's last tile, or 0
    uint16_t previous[SPOTS]  # the tile of the same kind before each, or 0
    SpotPair pairs[MOST_PAIRS]  # those that may still be played
    int pair_count


cdef inline Cell cell_of_spot(int spot) noexcept nogil:
    return Cell((spot >> SPOT_SHIFT) - GUARD_BITS, (spot & (SPOT_SIDE - 1)) - GUARD_BITS)


cdef inline Move planned_move(const PairPlan* plan, int index) noexcept nogil:
    return Move(cell_of_spot(plan.spots[2 * index]), cell_of_spot(plan.spots[2 * index + 1]))


cdef inline int spot_on(int axis, int line, int at) noexcept nogil:
    return line << SPOT_SHIFT | at if axis == ROWS else at << SPOT_SHIFT | line


cdef inline void open_run(PairTable* table, int axis, int line, uint32_t run) noexcept nogil:
    """What stands at either end of a run of empty cells reaches them all."""
    cdef uint64_t lanes = <uint64_t>run << 32 * axis
    table.reach[spot_on(axis, line, lowest_bit(run) - 1)] |= lanes
    table.reach[spot_on(axis, line, lowest_bit(run + (run & (0U - run))))] |= lanes


cdef inline void open_all_runs(PairTable* table, const Grid* grid, int axis) noexcept nogil:
    cdef uint32_t empty, later
    cdef int line
    for line in range(GUARD_BITS + 1, GUARD_BITS + grid.lines[axis].count - 1):
        empty = table.empty[axis][line]
        while empty:
            later = empty & (empty + (empty & (0U - empty)))  # a carry clears the first run
            open_run(table, axis, line, empty ^ later)
            empty = later


cdef inline int gap_between(int line, int other) noexcept nogil:
    return min(line, other) << SPOT_SHIFT | max(line, other)


cdef int chain_tiles(PairTable* table, const Grid* grid) noexcept nogil:
    """Chain the tiles of each kind, and let each reach its own two lanes. Counts the pairs."""
    cdef uint16_t counts[CELL_VALUES]
    cdef int kind_count = 0, pairs = 0, row, col, spot
    cdef const uint8_t* cells
    cdef uint8_t kind
    memset(counts, 0, sizeof(counts))
    memset(table.latest, 0, sizeof(table.latest))
    for row in range(GUARD_BITS + 1, GUARD_BITS + grid.lines[ROWS].count - 1):
        cells = grid.cells + (row - GUARD_BITS) * width_of(grid)
        for col in range(GUARD_BITS + 1, GUARD_BITS + width_of(grid) - 1):
            kind, spot = cells[col - GUARD_BITS], spot_on(ROWS, row, col)
            table.kinds[kind_count] = kind
            kind_count += counts[kind] == 1  # only tiles are counted
            pairs += counts[kind]
            counts[kind] += is_tile(kind)
            table.previous[spot], table.latest[kind] = table.latest[kind], spot
            table.reach[spot] = PRESENT | 1ULL << col | 1ULL << 32 << row
    table.kinds[kind_count] = EMPTY
    return pairs


cdef void list_pairs(PairTable* table) noexcept nogil:
    cdef const uint8_t* kind = table.kinds
    cdef SpotPair* pair = table.pairs
    cdef int a, b
    while kind[0] != EMPTY:
        b = table.latest[kind[0]]
        while b:
            a = table.previous[b]
            while a:
                pair.a, pair.b = a, b
                pair.gaps[ROWS] = gap_between(a >> SPOT_SHIFT, b >> SPOT_SHIFT)
                pair.gaps[COLS] = gap_between(a & (SPOT_SIDE - 1), b & (SPOT_SIDE - 1))
                pair, a = pair + 1, table.previous[a]
            b = table.previous[b]
        kind += 1


cdef inline void find_clear_lanes(PairTable* table, const Grid* grid, int axis) noexcept nogil:
    cdef int end = GUARD_BITS + grid.lines[axis].count - 1, near, far
    cdef uint32_t* clear
    cdef uint32_t lanes
    for near in range(GUARD_BITS + 1, end):
        clear = &table.clear_across[axis][near << SPOT_SHIFT]
        clear[near] = lanes = ~0U ^ PRESENT
        for far in range(near + 1, end):
            clear[far] = lanes
            lanes &= table.empty[axis][far]


cdef inline void take_spot(PairTable* table, int spot) noexcept nogil:
    cdef int row = spot >> SPOT_SHIFT, col = spot & (SPOT_SIDE - 1)
    cdef uint64_t reach = table.reach[spot]
    table.reach[spot] = 0
    open_run(table, ROWS, row, <uint32_t>reach ^ PRESENT)
    open_run(table, COLS, col, reach >> 32)
    table.empty[ROWS][row] |= 1U << col
    table.empty[COLS][col] |= 1U << row


cdef inline void plan_round(PairTable* table, PairPlan* plan) noexcept nogil:
    """Lanes that the round's own moves clear wait for the next. Spent pairs leave the list."""
    cdef const SpotPair* pair = table.pairs
    cdef const SpotPair* end = pair + table.pair_count
    cdef SpotPair* kept = table.pairs
    cdef uint64_t shared, clear
    while pair < end:
        shared = table.reach[pair.a] & table.reach[pair.b]
        clear = <uint64_t>table.clear_across[COLS][pair.gaps[COLS]] << 32
        if shared & (clear | table.clear_across[ROWS][pair.gaps[ROWS]]):
            plan.spots[2 * plan.length], plan.spots[2 * plan.length + 1] = pair.a, pair.b
            plan.length += 1
            take_spot(table, pair.a)
            take_spot(table, pair.b)
        else:
            kept[0] = pair[0]
            kept += shared & PRESENT
        pair += 1
    table.pair_count = kept - table.pairs


cdef int plan_by_pairs(PairPlan* plan, const Grid* grid, Budget* budget) except -1 nogil:
    """Plan moves until none of up to two turns is left. Returns 0 if the grid does not suit."""
    cdef PairTable table
    cdef uint32_t cells
    cdef int axis, line, length_before = -1
    if not holds(grid, NOTHING_FALLS | TWO_TURNS_LINK) or (
        max(grid.lines[ROWS].count, grid.lines[COLS].count) + GUARD_BITS >= SPOT_SIDE
    ):
        return False
    spend(budget, grid.size)
    table.pair_count = chain_tiles(&table, grid)
    if table.pair_count > min(MOST_PAIRS_A_TILE * grid.tiles, <int>MOST_PAIRS):
        return False
    list_pairs(&table)
    for axis in range(2):
        cells = ((1U << grid.lines[axis].length) - 1) << GUARD_BITS
        for line in range(grid.lines[axis].count):
            table.empty[axis][GUARD_BITS + line] = ~bits_of(grid, axis, line)[0] & cells
    open_all_runs(&table, grid, ROWS)
    open_all_runs(&table, grid, COLS)
    plan.length = 0
    while plan.length > length_before and table.pair_count:
        length_before = plan.length
        spend(budget, (grid.size + table.pair_count) // 2)
        find_clear_lanes(&table, grid, ROWS)
        find_clear_lanes(&table, grid, COLS)
        plan_round(&table, plan)
    return True
