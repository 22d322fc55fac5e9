"""Why a game is stuck, as a clause.

In the relaxed game a tile leaves alone once a route joins it to the cell of any partner that is
not barred, taken or not. Every real move is a relaxed one too. So if tiles stay in the relaxed
game, every solution has one of the barred pairs.

We begin with all ruled-out pairs barred and lift the bars one by one, newest first. A bar whose
lifting would unravel the deadlock goes back, and into the clause. Keeping a bar needlessly makes
the clause longer but never wrong, so the shortcuts here all err that way.
"""

from ..._support.budget cimport spend
from ..._support.memory cimport Arena, arena_zeros
from .clauses cimport Clauses, chosen
from .pairs cimport Tile, is_open, may_be_open, put_back, take


# Minimal clauses cost more than they save on most deals. Both limits grow as conflicts mount.
cdef enum:
    CASCADE = 8  # a lifted bar that frees more tiles than this counts as unravelling
    TESTED_BARS = 6  # once the clause is this long, any bar that frees a tile stays


cdef int conflict_init(Conflict* conflict, Pairs* pairs) except -1 nogil:
    cdef Arena* arena = &pairs.task.arena
    conflict.clause = <int*>arena_zeros(arena, pairs.variable_count, sizeof(int))
    conflict.barred = <uint8_t*>arena_zeros(arena, pairs.variable_count, 1)
    conflict.involved = <Pair**>arena_zeros(arena, pairs.count + 1, sizeof(Pair*))
    conflict.explained = 0
    return 0


cdef inline bint free_tile(Pairs* pairs, Tile* tile) noexcept nogil:
    """Returns whether it is a key: a tile whose leaving was seen to unravel the deadlock."""
    if not tile.present:
        return False
    take(pairs, tile)
    return tile.is_key


cdef inline bint free_ends(Pairs* pairs, Pair* pair) noexcept nogil:
    return free_tile(pairs, pair.a) | free_tile(pairs, pair.b)


cdef inline bint may_free(const Pairs* pairs, const Pair* pair) noexcept nogil:
    return (pair.a.present | pair.b.present) & may_be_open(pairs, pair)


cdef int unravels(Conflict* conflict, Pairs* pairs) except -1 nogil:
    """Play the relaxed game on. False only if it sticks with tiles left."""
    cdef Pair* pair
    cdef int64_t most_taken = pairs.taken_count + CASCADE + conflict.explained // 8
    cdef int before = -1, i
    while pairs.taken_count != before:
        before = pairs.taken_count
        spend(&pairs.task.budget, conflict.involved_count)
        for i in range(conflict.involved_count):
            pair = conflict.involved[i]
            if not may_free(pairs, pair) & (1 - conflict.barred[pair.variable]):
                continue
            if is_open(pairs, pair) and (free_ends(pairs, pair) or pairs.taken_count > most_taken):
                return True
    return pairs.task.grid.tiles == 0


cdef int lift_bar(Conflict* conflict, Pairs* pairs, int variable) except -1 nogil:
    cdef int before = pairs.taken_count, i
    cdef bint freed_key = False
    conflict.barred[variable] = False
    for i in range(pairs.first_of_variable[variable], pairs.first_of_variable[variable + 1]):
        if may_free(pairs, &pairs.all[i]) and is_open(pairs, &pairs.all[i]):
            freed_key |= free_ends(pairs, &pairs.all[i])
    if pairs.taken_count > before and (
        freed_key
        or conflict.size >= TESTED_BARS + conflict.explained // 8
        or unravels(conflict, pairs)
    ):
        pairs.taken[before].is_key = True
        put_back(pairs, before)
        conflict.barred[variable] = True
        conflict.clause[conflict.size] = chosen(variable)
        conflict.size += 1
    return 0


cdef int explain(Conflict* conflict, Pairs* pairs) except -1 nogil:
    cdef const Clauses* clauses = &pairs.clauses
    # What was ruled out before any decision holds in every solution, and stays barred.
    cdef int settled = clauses.level_starts[1] if clauses.level else clauses.assigned
    cdef int count = 0, i
    for i in range(pairs.count):
        conflict.involved[count] = &pairs.all[i]
        count += pairs.all[i].a.present | pairs.all[i].b.present
    conflict.involved_count, conflict.size = count, 0
    for i in range(clauses.assigned):
        conflict.barred[clauses.trail[i] >> 1] = clauses.trail[i] & 1

    for i in range(clauses.assigned - 1, settled - 1, -1):
        if clauses.trail[i] & 1:
            lift_bar(conflict, pairs, clauses.trail[i] >> 1)

    for i in range(conflict.size):
        conflict.barred[conflict.clause[i] >> 1] = False
    for i in range(pairs.tile_count):
        pairs.tiles[i].is_key = False
    conflict.explained += 1
    return 0
