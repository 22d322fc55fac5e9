# The pairing search's view of a grid: every pair of equal tiles, with a variable that says
# whether the pairing has it.
#
# Uses clauses.pxi, lane_tables.pxi, ../task.pxi, ../tunables.pxi

from libc.stdint cimport uint8_t
from libc.string cimport memset

from llk._grid.grid cimport (
    CELL_VALUES, ROWS, TWO_TURNS_AT_MOST, WALL, Cell, Grid, count_kinds, holds, is_tile, kind_at,
    put_tile, take_tile, width_of,
)
from llk._paths.flood cimport flood_between
from llk._paths.lanes cimport CellSet, add_bit, bit_for, intersect, joined_unless, remove_bit
from llk._support.budget cimport WORK_A_STEP, spend
from llk._support.memory cimport arena_zeros


cdef enum:
    ALWAYS_GONE = 0  # the bit of a corner of the ring; among a pair's blockers, it means "test me"

cdef struct PairingTile:
    Cell cell
    uint8_t kind
    uint8_t present  # until it is taken
    uint8_t is_key  # its leaving was seen to unravel the deadlock; see conflict.pxi

cdef struct Pair:
    PairingTile* a
    PairingTile* b
    int variable  # the one that is true if the pairing has this pair
    PairLookup lookup  # only with lane tables

cdef struct Pairs:
    Task* task
    Clauses clauses  # at first, only that each tile has exactly one partner
    PairingTile* tiles  # kind by kind
    int tile_count
    Pair* all  # in the order of their variables
    int count
    int* first_of_variable  # an index into `all`; one more entry marks the end
    int variable_count
    PairingTile** taken  # oldest first
    int taken_count
    LaneTables* tables  # NULL unless they suit. The grid itself is then played on, with these:
    CellSet* blockers  # by pair, as of its last test: it stays closed while none of them is gone
    CellSet gone  # the cells of the taken tiles
    int gone_with_bit[256]  # by bit of that set, how many taken tiles share it
    int test_cost  # what a pair test is charged to the budget


cdef inline int next_open_pair(Pairs* pairs, Pair** listed, int first, int end) except -1 nogil:
    """The index of the first listed pair from `first` on whose cells a route joins, or `end`.

    Their tiles need not be there. Routes opened since `begin_pair_tests` may be missed.
    """
    cdef const LaneTables* tables = pairs.tables
    if tables != NULL:
        while first < end and not tables_join(tables, &listed[first].lookup):
            first += 1
        return first
    while first < end and not (
        intersect(&pairs.blockers[listed[first] - pairs.all], &pairs.gone)
        and test_on_grid(pairs, listed[first])
    ):
        first += 1
    return first


cdef inline int begin_pair_tests(Pairs* pairs, int tests) except -1 nogil:
    if pairs.tables != NULL:
        refresh_tables(pairs.tables)
    return spend(&pairs.task.budget, WORK_A_STEP + 2 * tests)


cdef inline void remove_tile(Pairs* pairs, PairingTile* tile) noexcept nogil:
    cdef int bit
    tile.present = False
    pairs.taken[pairs.taken_count] = tile
    pairs.taken_count += 1
    if pairs.tables != NULL:
        flip_in_tables(pairs.tables, tile.cell)
    else:
        bit = bit_for(&pairs.task.grid, tile.cell)
        pairs.gone_with_bit[bit] += 1
        add_bit(&pairs.gone, bit)
        take_tile(&pairs.task.grid, tile.cell)


cdef inline void put_tiles_back(Pairs* pairs, int keep) noexcept nogil:
    """Return all but the first `keep` tiles taken."""
    cdef PairingTile* tile
    cdef int bit
    while pairs.taken_count > keep:
        pairs.taken_count -= 1
        tile = pairs.taken[pairs.taken_count]
        tile.present = True
        if pairs.tables != NULL:
            flip_in_tables(pairs.tables, tile.cell)
            continue
        bit = bit_for(&pairs.task.grid, tile.cell)
        pairs.gone_with_bit[bit] -= 1
        if not pairs.gone_with_bit[bit]:
            remove_bit(&pairs.gone, bit)
        put_tile(&pairs.task.grid, tile.cell, tile.kind)


cdef int test_on_grid(Pairs* pairs, const Pair* pair) except -1 nogil:
    cdef Task* task = pairs.task
    cdef CellSet* blockers = &pairs.blockers[pair - pairs.all]
    spend(&task.budget, pairs.test_cost)
    memset(blockers, 0, sizeof(CellSet))
    if joined_unless(&task.grid, pair.a.cell, pair.b.cell, blockers):
        add_bit(blockers, ALWAYS_GONE)
        return True
    if holds(&task.grid, TWO_TURNS_AT_MOST):
        return False
    add_bit(blockers, ALWAYS_GONE)
    return flood_between(&task.flood, &task.grid, pair.a.cell, pair.b.cell, &task.budget)


cdef int gather_tiles(Pairs* pairs, const int* counts) except -1 nogil:
    """Kinds go in the order in which they first appear, so that their numbers do not matter."""
    cdef Grid* grid = &pairs.task.grid
    cdef PairingTile* next_of_kind[CELL_VALUES]
    cdef int row, col
    cdef uint8_t kind
    memset(next_of_kind, 0, sizeof(next_of_kind))
    for row in range(grid.lines[ROWS].count):
        for col in range(width_of(grid) if grid.lines[ROWS].tiles[row] else 0):
            kind = kind_at(grid, Cell(row, col))
            if is_tile(kind):
                if next_of_kind[kind] == NULL:
                    next_of_kind[kind] = pairs.tiles + pairs.tile_count
                    pairs.tile_count += counts[kind]
                next_of_kind[kind][0] = PairingTile(Cell(row, col), kind, True, False)
                next_of_kind[kind] += 1
        spend(&pairs.task.budget, width_of(grid))
    return 0


cdef inline void add_pair(Pairs* pairs, PairingTile* a, PairingTile* b) noexcept nogil:
    cdef Pair* pair = &pairs.all[pairs.count]
    pair.a, pair.b, pair.variable = a, b, pairs.variable_count
    if pairs.tables != NULL:
        find_lookup(&pair.lookup, a.cell, b.cell)
    else:
        add_bit(&pairs.blockers[pairs.count], ALWAYS_GONE)
    pairs.count += 1


cdef inline void end_variable(Pairs* pairs) noexcept nogil:
    pairs.variable_count += 1
    pairs.first_of_variable[pairs.variable_count] = pairs.count


cdef int add_four(Pairs* pairs, PairingTile* tiles) except -1 nogil:
    """Two of four tiles pair exactly when the other two do, so those pairs share a variable."""
    cdef int choices[3]
    cdef int partner
    for partner in range(1, 4):
        choices[partner - 1] = chosen(pairs.variable_count)
        add_pair(pairs, tiles, tiles + partner)
        add_pair(pairs, tiles + (2 if partner == 1 else 1), tiles + (2 if partner == 3 else 3))
        end_variable(pairs)
    return require_exactly_one(&pairs.clauses, choices, 3)


cdef int add_kind(Pairs* pairs, PairingTile* tiles, int size) except -1 nogil:
    cdef int* choices = <int*>arena_zeros(&pairs.task.arena, size, sizeof(int))
    cdef int first = pairs.variable_count, i, j, later
    for i in range(size):
        for j in range(i):
            add_pair(pairs, tiles + j, tiles + i)
            end_variable(pairs)
        spend(&pairs.task.budget, 16 * size)
    for i in range(size if size > 2 else 0):
        for j in range(size):
            later = max(i, j)
            choices[j] = chosen(first + later * (later - 1) // 2 + min(i, j))
        choices[i] = choices[size - 1]  # a tile is not its own partner
        require_exactly_one(&pairs.clauses, choices, size - 1)
        spend(&pairs.task.budget, 64 * size)
    return 0


cdef int pairs_init(Pairs* pairs, Task* task) except -1 nogil:
    """List the pairs of the task's grid, and state that each tile has one partner."""
    cdef int counts[CELL_VALUES]
    cdef size_t total = 0
    cdef int kind, done = 0
    memset(pairs, 0, sizeof(Pairs))
    pairs.task = task
    pairs.gone_with_bit[<int>ALWAYS_GONE] = 1
    add_bit(&pairs.gone, ALWAYS_GONE)
    pairs.test_cost = 8 + (task.grid.lines[ROWS].count + width_of(&task.grid)) // 4
    count_kinds(&task.grid, counts)
    for kind in range(1, WALL):
        total += <size_t>counts[kind] * (counts[kind] - 1) // 2
    pairs.all = <Pair*>arena_zeros(&task.arena, total, sizeof(Pair))
    pairs.first_of_variable = <int*>arena_zeros(&task.arena, total + 1, sizeof(int))
    pairs.tiles = <PairingTile*>arena_zeros(&task.arena, task.grid.tiles, sizeof(PairingTile))
    pairs.taken = <PairingTile**>arena_zeros(&task.arena, task.grid.tiles, sizeof(PairingTile*))
    if suits_lane_tables(&task.grid) and may_use(task, LANE_TABLES):
        pairs.tables = <LaneTables*>arena_zeros(&task.arena, 1, sizeof(LaneTables))
        lane_tables_init(pairs.tables, &task.grid)
    else:
        pairs.blockers = <CellSet*>arena_zeros(&task.arena, total, sizeof(CellSet))
    clauses_init(&pairs.clauses, &task.arena, total)

    gather_tiles(pairs, counts)
    while done < pairs.tile_count:
        kind = pairs.tiles[done].kind
        if counts[kind] == 4:
            add_four(pairs, pairs.tiles + done)
        else:
            add_kind(pairs, pairs.tiles + done, counts[kind])
        done += counts[kind]
    return 0
