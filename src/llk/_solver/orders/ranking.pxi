# How far a position seems from being cleared. It only orders the search, and never prunes it.
#
# The rank is the sum, over the kinds, of what a pairing of each would cost. A pair's cost grows
# ever more slowly with its blockers: the last to go matters more than the tenth.
#
# Uses blockers.pxi, keys.pxi, ../tunables.pxi

from libc.limits cimport INT_MAX
from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from llk._grid.grid cimport CELL_VALUES, COLS, EMPTY, ROWS, WALL, Grid, count_kinds
from llk._support.memory cimport Arena, arena_zeros
from llk._support.rng cimport Rng, random_below, seeded
from llk._support.vectors cimport Vector, least_of, least_of_six


cdef struct Ranking:  # for the positions that follow from one grid
    BlockerTally tally
    uint16_t costs[256]  # of a pair, by its blockers
    int kind_count
    int weights[CELL_VALUES]  # by kind, what its cost is multiplied by
    int64_t work  # of the last call, for the caller's budget

cdef enum:
    MOST_OF_A_KIND = 64  # the work grows with its square
    USUAL_WEIGHT = 16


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


cdef int make_room_for_shares(BlockerTally* tally, Arena* arena, const Grid* grid) except -1 nogil:
    """Walls get shares too, which spares the tally a branch."""
    cdef int size = 32 * vectors_for(&grid.lines[tally.axis]), total = 0, offset, kind
    for offset in range(grid.size):
        tally.ends[grid.cells[offset]] += size
    for kind in range(EMPTY + 1, CELL_VALUES):
        tally.firsts[kind], total = total, total + tally.ends[kind]
    tally.shares = <uint8_t*>arena_zeros(arena, total, 1)
    return 0


cdef Ranking* new_ranking(Arena* arena, const KeyScheme* keys, int variant) except NULL nogil:
    """Any variant but 0 weighs the kinds at random."""
    cdef Ranking* ranking = <Ranking*>arena_zeros(arena, 1, sizeof(Ranking))
    cdef Rng rng = seeded(variant)
    cdef int blockers, kind
    tally_init(&ranking.tally, &keys.start)
    make_room_for_shares(&ranking.tally, arena, &keys.start)
    for blockers in range(256):
        # The power 5/8, from roots, since only those are rounded alike on every platform.
        ranking.costs[blockers] = <int>(
            <int>ONE_BLOCKER_COST * sqrt(blockers * sqrt(sqrt(blockers)))
        )
    ranking.kind_count = keys.kind_count
    for kind in range(1, keys.kind_count + 1):
        ranking.weights[kind] = USUAL_WEIGHT
        if variant:
            ranking.weights[kind] = USUAL_WEIGHT // 2 + random_below(&rng, USUAL_WEIGHT + 1)
    return ranking


cdef inline int cost_of_pair(
    const Ranking* ranking, const uint8_t* shares, int near, int far, int vectors
) noexcept nogil:
    return ranking.costs[least_of(blockers_by_lane(shares, near, far, vectors))]


cdef inline int cost_of_four(
    const Ranking* ranking, const uint8_t* shares, int vectors
) noexcept nogil:
    """Take the mean of the three pairings, which ranks at least as well as the cheapest."""
    cdef Vector pairs[6]
    cdef unsigned total = 0
    cdef int count = 0, near, far, i
    for far in range(4):
        for near in range(far):
            pairs[count] = blockers_by_lane(shares, near, far, vectors)
            count += 1
    cdef uint64_t blockers = least_of_six(pairs)
    for i in range(6):
        total += ranking.costs[blockers >> 8 * i & 255]
    return total // 3


cdef inline int cost_of_two(
    const Ranking* ranking, const uint8_t* shares, int vectors
) noexcept nogil:
    """With no choice of partner, their blockers weigh half as much again."""
    return 3 * cost_of_pair(ranking, shares, 0, 1, vectors) // 2 + LAST_PAIR_COST


cdef int cost_of_many(
    const Ranking* ranking, const uint8_t* shares, int count, int vectors
) noexcept nogil:
    """There are too many pairings to try, so each tile pays half for its nearest partner."""
    cdef int nearest[MOST_OF_A_KIND]
    cdef int total = 0, cost, near, far
    for far in range(count):
        nearest[far] = INT_MAX
        for near in range(far):
            cost = cost_of_pair(ranking, shares, near, far, vectors)
            nearest[near], nearest[far] = min(nearest[near], cost), min(nearest[far], cost)
    for far in range(count):
        total += nearest[far]
    return total // 2


cdef inline uint32_t rank_with(Ranking* ranking, const Grid* grid, int vectors) noexcept nogil:
    cdef BlockerTally* tally = &ranking.tally
    cdef int total = 0, pairs = 0, count, cost, kind
    cdef const uint8_t* shares
    find_shares(tally, grid, vectors)
    for kind in range(1, ranking.kind_count + 1):
        shares = tally.shares + tally.firsts[kind]
        count = <uint32_t>(tally.ends[kind] - tally.firsts[kind]) // (32 * vectors)
        if count == 4:
            cost = cost_of_four(ranking, shares, vectors)
        elif count == 2:
            cost = cost_of_two(ranking, shares, vectors)
        else:
            cost = cost_of_many(ranking, shares, count, vectors) if count else 0
            pairs += count * count
        total += ranking.weights[kind] * cost
    ranking.work = (grid.size + 6 * grid.tiles + pairs) * (1 + vectors) // 2
    return total // USUAL_WEIGHT


cdef uint32_t rank_position(Ranking* ranking, const Grid* grid) noexcept nogil:
    """Lower is better."""
    cdef int vectors = vectors_for(&grid.lines[ranking.tally.axis])
    if vectors == 1:  # the boards of real games: a constant keeps the vectors in registers
        return rank_with(ranking, grid, 1)
    return rank_with(ranking, grid, vectors)
