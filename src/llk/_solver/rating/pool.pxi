# The tiles that could be in a move, by kind, for a board with too many pairs to keep a deck.
#
# Each draw is any pair of equal tiles in the pool equally often, so the first legal one is any
# legal move equally often. The pool's memory and its upkeep grow with the tiles, not the pairs.

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

from llk._grid.grid cimport (
    CELL_VALUES, ROWS, SIDES, WALL, Cell, Grid, Move, count_kinds, is_tile, offset_of,
    width_of,
)
from llk._grid.play cimport Slides, way_in
from llk._paths.exposed cimport is_candidate, neighbour
from llk._support.budget cimport Budget, spend
from llk._support.rng cimport Rng, random_below


cdef enum:
    WORK_A_POOLED_CELL = 4

cdef struct PoolMember:  # a cell, in half the room
    int16_t row
    int16_t col

cdef struct Pool:
    PoolMember* members  # From 1. Each kind has a stretch with room for all its tiles.
    int* member_at  # by offset, or 0; pockets.pxi marks empty cells here too
    int first[CELL_VALUES]  # of each kind's stretch
    int count[CELL_VALUES]  # by kind, how many members it has
    int before[CELL_VALUES]  # how many members the lower kinds have; the last entry is the total
    int most  # members that any one kind has


cdef inline Cell cell_of_member(PoolMember member) noexcept nogil:
    return Cell(member.row, member.col)


cdef inline void seat_in_pool(Pool* pool, const Grid* grid, int index, Cell cell) noexcept nogil:
    pool.members[index] = PoolMember(cell.row, cell.col)
    pool.member_at[offset_of(grid, cell)] = index


cdef inline void leave_pool(Pool* pool, const Grid* grid, Cell cell, uint8_t kind) noexcept nogil:
    pool.count[kind] -= 1
    cdef Cell last = cell_of_member(pool.members[pool.first[kind] + pool.count[kind]])
    seat_in_pool(pool, grid, pool.member_at[offset_of(grid, cell)], last)
    pool.member_at[offset_of(grid, cell)] = 0


cdef inline void join_or_leave_pool(Pool* pool, const Grid* grid, Cell cell) noexcept nogil:
    """A buried tile stays out, since its pairs would waste most draws on a large board."""
    cdef int offset = offset_of(grid, cell)
    cdef uint8_t kind = grid.cells[offset]
    if not is_tile(kind):
        return
    cdef bint belongs = is_candidate(grid.cells + offset, width_of(grid))
    if belongs and not pool.member_at[offset]:
        seat_in_pool(pool, grid, pool.first[kind] + pool.count[kind], cell)
        pool.count[kind] += 1
    elif pool.member_at[offset] and not belongs:
        leave_pool(pool, grid, cell, kind)


cdef inline void review_neighbours(Pool* pool, const Grid* grid, Move changed) noexcept nogil:
    cdef int side
    for side in range(SIDES):
        join_or_leave_pool(pool, grid, neighbour(changed.a, side))
        join_or_leave_pool(pool, grid, neighbour(changed.b, side))


cdef inline void count_pool(Pool* pool) noexcept nogil:
    cdef int kind, total = 0, most = 0
    for kind in range(CELL_VALUES):
        pool.before[kind] = total
        total += pool.count[kind]
        most = max(most, pool.count[kind])
    pool.most = most


cdef inline int fill_pool(Pool* pool, const Grid* grid, Budget* budget) except -1 nogil:
    cdef int width = width_of(grid), index = 1, kind, row, col
    count_kinds(grid, pool.count)
    for kind in range(1, WALL):
        pool.first[kind] = index
        index += pool.count[kind]
    memset(pool.count, 0, sizeof(pool.count))
    for row in range(1, grid.lines[ROWS].count - 1):
        spend(budget, WORK_A_POOLED_CELL * width)
        memset(pool.member_at + row * width, 0, width * sizeof(int))
        for col in range(1, width - 1):
            join_or_leave_pool(pool, grid, Cell(row, col))
    count_pool(pool)
    return 0


cdef inline int kind_of_member(const Pool* pool, int number) noexcept nogil:
    """A binary search, with the members numbered from 0 in order of kind."""
    cdef int kind = 0, half = CELL_VALUES // 2
    while half:
        kind += half * (pool.before[kind + half] <= number)
        half //= 2
    return kind


cdef inline bint draw_from_pool(const Pool* pool, Rng* rng, Move* pair) noexcept nogil:
    """Draw a pair of equal tiles, if there is one.

    A member draws its partner as if its kind were the most numerous, and starts again if there is
    no such partner. Otherwise the pairs of a rare kind would come up too often.
    """
    cdef int number, kind, one, other
    while pool.most > 1:
        number = random_below(rng, pool.before[WALL])
        kind = kind_of_member(pool, number)
        one, other = number - pool.before[kind], random_below(rng, pool.most - 1)
        other += other >= one
        if other < pool.count[kind]:
            pair.a = cell_of_member(pool.members[pool.first[kind] + one])
            pair.b = cell_of_member(pool.members[pool.first[kind] + other])
            return True
    return False


cdef inline void follow_slides(
    Pool* pool, const Grid* grid, Move played, const Slides* slides
) noexcept nogil:
    """For a move whose tiles have left the pool."""
    cdef size_t index
    cdef int place, member
    cdef Move way
    for index in range(slides.count):
        for place in range(slides.items[index].count):
            way = way_in(slides.items[index], place)
            member = pool.member_at[offset_of(grid, way.a)]
            pool.member_at[offset_of(grid, way.a)] = 0
            seat_in_pool(pool, grid, member, way.b)  # seat 0 is spare, for a tile that is no member
    review_neighbours(pool, grid, played)  # only now that every member is where the grid has it
    for index in range(slides.count):
        for place in range(slides.items[index].count):
            way = way_in(slides.items[index], place)
            join_or_leave_pool(pool, grid, way.b)
            review_neighbours(pool, grid, way)
