"""The sum, over the kinds, of each one's cheapest pairing.

A pair's cost grows ever more slowly with its blockers: the last to go matters more than the tenth.
"""

from libc.limits cimport INT_MAX
from libc.math cimport sqrt
from libc.stdint cimport UINT32_MAX, uint64_t
from libc.string cimport memset

from ..._grid.bits cimport GUARD_BITS
from ..._grid.grid cimport COLS, ROWS, WALL, Cell, bits_of, count_kinds, is_tile, width_of
from ..._support.memory cimport arena_zeros
from ..._support.platform cimport lowest_bit
from ..._support.rng cimport Rng, random_below, seeded
from .blockers cimport (
    LONGEST_LINE, Ends, count_lanes, fewest_blockers, find_shares, tally_init, vectors_for
)


cdef enum:
    UNIT = 64  # the cost of a pair with one blocker
    HALF_DONE = 10  # for a kind with two tiles left, which have no choice of partner
    USUAL_WEIGHT = 16

cdef struct Costs:  # of one kind
    int pairing
    int cheapest_pair

cdef struct Shape:  # how many vectors hold the lanes along each axis
    int rows
    int cols


cdef bint can_rank(const Grid* grid) noexcept nogil:
    cdef int counts[CELL_VALUES]
    cdef int kind
    if max(grid.lines[ROWS].count, grid.lines[COLS].count) > LONGEST_LINE:
        return False
    count_kinds(grid, counts)
    for kind in range(1, WALL):
        if counts[kind] > MOST_OF_A_KIND:
            return False
    return True


cdef Ranking* new_ranking(Arena* arena, const Grid* grid, int variant) except NULL nogil:
    cdef Ranking* ranking = <Ranking*>arena_zeros(arena, 1, sizeof(Ranking))
    cdef Rng rng = seeded(variant)
    cdef int blockers, offset
    cdef uint8_t kind
    tally_init(&ranking.tally)
    for blockers in range(256):
        # The power 5/8, from roots, since only those are rounded alike on every platform.
        ranking.costs[blockers] = <int>(UNIT * sqrt(blockers * sqrt(sqrt(blockers))))
    for offset in range(grid.size):
        kind = grid.cells[offset]
        if is_tile(kind) and not ranking.weights[kind]:
            ranking.weights[kind] = USUAL_WEIGHT
            if variant:
                ranking.weights[kind] = USUAL_WEIGHT // 2 + random_below(&rng, USUAL_WEIGHT + 1)
            ranking.kinds[ranking.kind_count] = kind
            ranking.kind_count += 1
    return ranking


cdef inline void sort_by_kind(Ranking* ranking, const Grid* grid) noexcept nogil:
    cdef int width = width_of(grid), row, col
    cdef const uint64_t* bits = bits_of(grid, ROWS, 0)
    cdef const uint8_t* cells
    cdef uint64_t occupied, inside = (1ULL << (width - 1)) - 2
    cdef uint8_t kind, size
    memset(ranking.sizes, 0, CELL_VALUES)
    for row in range(1, grid.lines[ROWS].count - 1):
        occupied, cells = bits[row] >> GUARD_BITS & inside, grid.cells + row * width
        while occupied:
            col, occupied = lowest_bit(occupied), occupied & (occupied - 1)
            kind = cells[col]
            size = ranking.sizes[kind]
            ranking.places[kind][size % MOST_OF_A_KIND] = row << 8 | col  # walls may be more
            ranking.sizes[kind] = size + 1


cdef inline void find_ends(
    Ends* ends, const Ranking* ranking, uint8_t kind, int size, Shape shape
) noexcept nogil:
    cdef int i
    for i in range(size):
        ends[i].cell = Cell(ranking.places[kind][i] >> 8, ranking.places[kind][i] & 255)
        find_shares(&ends[i], &ranking.tally, ends[i].cell, ROWS, shape.rows)
        find_shares(&ends[i], &ranking.tally, ends[i].cell, COLS, shape.cols)


cdef inline int cost_of(
    const Ranking* ranking, const Ends* ends, int i, int j, Shape shape
) noexcept nogil:
    return ranking.costs[fewest_blockers(ends + i, ends + j, shape.rows, shape.cols)]


cdef inline Costs costs_of_two(
    const Ranking* ranking, const Ends* ends, Shape shape
) noexcept nogil:
    cdef int cost = cost_of(ranking, ends, 0, 1, shape)
    return Costs(cost + HALF_DONE, cost)


cdef inline Costs costs_of_four(
    const Ranking* ranking, const Ends* ends, Shape shape
) noexcept nogil:
    cdef Costs costs = Costs(INT_MAX, INT_MAX)
    cdef int partner, one, other
    for partner in range(1, 4):
        one = cost_of(ranking, ends, 0, partner, shape)
        other = cost_of(ranking, ends, 2 if partner == 1 else 1, 2 if partner == 3 else 3, shape)
        costs = Costs(min(costs.pairing, one + other), min(costs.cheapest_pair, one, other))
    return costs


cdef inline Costs costs_of_many(
    const Ranking* ranking, const Ends* ends, int size, Shape shape
) noexcept nogil:
    """Too many to try every pairing: each tile pays half for its nearest partner."""
    cdef int nearest[MOST_OF_A_KIND]
    cdef int total = 0, cheapest = INT_MAX, cost, i, j
    for i in range(size):
        nearest[i] = INT_MAX
        for j in range(i):
            cost = cost_of(ranking, ends, j, i, shape)
            nearest[i], nearest[j] = min(nearest[i], cost), min(nearest[j], cost)
    for i in range(size):
        total, cheapest = total + nearest[i], min(cheapest, nearest[i])
    return Costs(total // 2, cheapest)


cdef inline uint32_t rank_in(Ranking* ranking, const Grid* grid, Shape shape) noexcept nogil:
    cdef Ends ends[MOST_OF_A_KIND]
    cdef int total = 0, cheapest = INT_MAX, effort = 0, size, i
    cdef Costs costs
    cdef uint8_t kind
    count_lanes(&ranking.tally, grid, ROWS, shape.rows)
    count_lanes(&ranking.tally, grid, COLS, shape.cols)
    sort_by_kind(ranking, grid)
    for i in range(ranking.kind_count):
        kind = ranking.kinds[i]
        size = ranking.sizes[kind]
        if size == 4:
            find_ends(ends, ranking, kind, 4, shape)
            costs = costs_of_four(ranking, ends, shape)
        elif size == 2:
            find_ends(ends, ranking, kind, 2, shape)
            costs = costs_of_two(ranking, ends, shape)
        elif size:
            find_ends(ends, ranking, kind, size, shape)
            costs = costs_of_many(ranking, ends, size, shape)
        else:
            continue
        total += ranking.weights[kind] * costs.pairing
        cheapest = min(cheapest, costs.cheapest_pair)
        effort += size * (size + 3)
    ranking.work = grid.size + effort * (shape.rows + shape.cols) // 3
    return UINT32_MAX if cheapest and grid.max_turns <= 2 else <uint32_t>total  # stuck goes last


cdef uint32_t rank(Ranking* ranking, const Grid* grid) noexcept nogil:
    cdef Shape shape = Shape(vectors_for(grid, ROWS), vectors_for(grid, COLS))
    if shape.rows == 1 and shape.cols == 2:  # the boards of real games: constants unroll the loops
        return rank_in(ranking, grid, Shape(1, 2))
    return rank_in(ranking, grid, shape)
