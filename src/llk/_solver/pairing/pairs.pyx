"""Listing the pairs of a grid, and stating that each tile has one partner."""

from libc.string cimport memset

from ..._grid.grid cimport (
    ROWS, TWO_TURNS_AT_MOST, WALL, Grid, count_kinds, holds, is_tile, kind_at, width_of
)
from ..._paths.flood cimport flood_between
from ..._paths.lanes cimport joined_unless
from ..._support.memory cimport arena_zeros
from ..task cimport may_use
from ..tunables cimport SIGHT_TABLES
from .clauses cimport chosen, clauses_init, require_exactly_one
from .sight cimport aim, sight_init, suits_sight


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
    cdef Tile* next_of_kind[256]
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
                next_of_kind[kind][0] = Tile(Cell(row, col), kind, True, False)
                next_of_kind[kind] += 1
        spend(&pairs.task.budget, width_of(grid))
    return 0


cdef inline void add_pair(Pairs* pairs, Tile* a, Tile* b) noexcept nogil:
    cdef Pair* pair = &pairs.all[pairs.count]
    pair.a, pair.b, pair.variable = a, b, pairs.variable_count
    if pairs.sight != NULL:
        aim(&pair.probe, a.cell, b.cell)
    else:
        add_bit(&pairs.blockers[pairs.count], ALWAYS_GONE)
    pairs.count += 1


cdef inline void end_variable(Pairs* pairs) noexcept nogil:
    pairs.variable_count += 1
    pairs.first_of_variable[pairs.variable_count] = pairs.count


cdef int add_four(Pairs* pairs, Tile* tiles) except -1 nogil:
    """Two of four tiles pair exactly when the other two do, so those pairs share a variable."""
    cdef int choices[3]
    cdef int partner
    for partner in range(1, 4):
        choices[partner - 1] = chosen(pairs.variable_count)
        add_pair(pairs, tiles, tiles + partner)
        add_pair(pairs, tiles + (2 if partner == 1 else 1), tiles + (2 if partner == 3 else 3))
        end_variable(pairs)
    return require_exactly_one(&pairs.clauses, choices, 3)


cdef int add_kind(Pairs* pairs, Tile* tiles, int size) except -1 nogil:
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
    cdef int counts[256]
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
    pairs.tiles = <Tile*>arena_zeros(&task.arena, task.grid.tiles, sizeof(Tile))
    pairs.taken = <Tile**>arena_zeros(&task.arena, task.grid.tiles, sizeof(Tile*))
    if suits_sight(&task.grid) and may_use(task, SIGHT_TABLES):
        pairs.sight = <Sight*>arena_zeros(&task.arena, 1, sizeof(Sight))
        sight_init(pairs.sight, &task.grid)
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
