"""Why a game is stuck, as a clause.

In the relaxed game a tile leaves alone once a route joins it to the cell of any partner that is
not barred, taken or not. Every real move is a relaxed one too. So if tiles stay in the relaxed
game, every solution has one of the barred pairs.

We begin with all ruled-out pairs barred and lift the bars one by one, newest first. A bar whose
lifting would unravel the deadlock goes back, and into the clause. Keeping a bar needlessly makes
the clause longer but never wrong, so the shortcuts here all err that way.
"""

from ._memory cimport Arena, arena_zeros
from ._search_clauses cimport Clauses, chosen
from ._search_pairs cimport Tile, is_open, put_back, take


# Minimal clauses cost more than they save on most deals. Both limits grow as conflicts mount.
cdef enum:
    CASCADE = 8  # a lifted bar that frees more tiles than this counts as unravelling
    TESTED_BARS = 6  # once the clause is this long, any bar that frees a tile stays


cdef int conflict_init(Conflict* conflict, Pairs* pairs) except -1 nogil:
    cdef Arena* arena = &pairs.task.arena
    conflict.clause = <int*>arena_zeros(arena, pairs.variable_count, sizeof(int))
    conflict.barred = <uint8_t*>arena_zeros(arena, pairs.variable_count, 1)
    conflict.involved = <const Pair**>arena_zeros(arena, pairs.count + 1, sizeof(Pair*))
    conflict.live = <const Pair**>arena_zeros(arena, pairs.count + 1, sizeof(Pair*))
    conflict.explained = 0
    return 0


cdef inline bint free_tile(Pairs* pairs, Tile* tile) noexcept nogil:
    """Returns whether it is a key: a tile whose leaving was seen to unravel the deadlock."""
    if not tile.present:
        return False
    take(pairs, tile)
    return tile.is_key


cdef inline bint free_ends(Pairs* pairs, const Pair* pair) noexcept nogil:
    return free_tile(pairs, pair.a) | free_tile(pairs, pair.b)


cdef inline int can_free(Pairs* pairs, const Pair* pair) except -1 nogil:
    return (pair.a.present | pair.b.present) and is_open(pairs, pair)


cdef int unravels(Conflict* conflict, Pairs* pairs) except -1 nogil:
    """Play the relaxed game on. False only if it sticks with tiles left."""
    cdef const Pair** live = conflict.live
    cdef const Pair** source = conflict.involved
    cdef const Pair* last_to_retest = pairs.all + pairs.count
    cdef const Pair* last_freeing
    cdef const Pair* pair
    cdef int64_t most_taken = pairs.taken_count + CASCADE + conflict.explained // 8
    cdef int count = conflict.involved_count, kept, i
    while pairs.task.grid.tiles:
        kept = 0
        for i in range(count):  # filtered without a branch, which would be mispredicted
            pair = live[kept] = source[i]
            kept += (pair.a.present | pair.b.present) & (1 - conflict.barred[pair.variable])
        source, count, last_freeing = live, kept, NULL
        for i in range(count):
            if last_freeing == NULL and live[i] > last_to_retest:
                break
            if can_free(pairs, live[i]):
                if free_ends(pairs, live[i]) or pairs.taken_count > most_taken:
                    return True
                last_freeing = live[i]
        if last_freeing == NULL:
            return False
        last_to_retest = last_freeing
    return True


cdef int lift_bar(Conflict* conflict, Pairs* pairs, int variable) except -1 nogil:
    cdef int before = pairs.taken_count, i
    cdef bint freed_key = False
    conflict.barred[variable] = False
    for i in range(pairs.first_of_variable[variable], pairs.first_of_variable[variable + 1]):
        if can_free(pairs, &pairs.all[i]):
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
