# Why a game is stuck, as a clause.
#
# In the relaxed game a tile leaves alone once a route joins it to the cell of any partner that is
# not barred, taken or not. Every real move is a relaxed one too. So if tiles stay in the relaxed
# game, every solution has one of the barred pairs.
#
# We begin with all ruled-out pairs barred and lift the bars one by one, newest first. A bar whose
# lifting would unravel the deadlock goes back, and into the clause. Keeping a bar needlessly makes
# the clause longer but never wrong, so the shortcuts here all err that way.
#
# Uses clauses.pxi, pairs.pxi, ../tunables.pxi

from libc.stdint cimport int64_t

from llk._support.budget cimport WORK_A_STEP, spend
from llk._support.memory cimport Arena, arena_zeros


cdef struct Conflict:  # why play stuck
    int* clause  # "the pairing must have one of these pairs", all of them ruled out now
    int size  # of the clause
    int64_t explained  # conflicts so far
    Pair** allowed  # the pairs that are not barred, and have a tile among the stuck ones
    int allowed_count


cdef int conflict_init(Conflict* conflict, Pairs* pairs) except -1 nogil:
    cdef Arena* arena = &pairs.task.arena
    conflict.clause = <int*>arena_zeros(arena, pairs.variable_count, sizeof(int))
    conflict.allowed = <Pair**>arena_zeros(arena, pairs.count + 1, sizeof(Pair*))
    conflict.explained = 0
    return 0


cdef inline bint free_tile(Pairs* pairs, PairingTile* tile) noexcept nogil:
    """Returns whether it is a key: a tile whose leaving was seen to unravel the deadlock."""
    if not tile.present:
        return False
    remove_tile(pairs, tile)
    return tile.is_key


cdef inline bint free_ends(Pairs* pairs, Pair* pair) noexcept nogil:
    return free_tile(pairs, pair.a) | free_tile(pairs, pair.b)


cdef inline bint has_a_tile(const Pair* pair) noexcept nogil:
    return pair.a.present | pair.b.present


cdef inline void allow_pair(Conflict* conflict, Pair* pair, bint is_allowed) noexcept nogil:
    conflict.allowed[conflict.allowed_count] = pair
    conflict.allowed_count += is_allowed & has_a_tile(pair)


cdef int unravels(Conflict* conflict, Pairs* pairs) except -1 nogil:
    """Play the relaxed game on. False only if it sticks with tiles left."""
    cdef Pair** allowed = conflict.allowed
    cdef int64_t rise = conflict.explained // CONFLICTS_A_RISE
    cdef int64_t most_taken = pairs.taken_count + UNRAVELLING_TILES + rise
    cdef int before = -1, count = conflict.allowed_count, i
    while pairs.taken_count != before:
        before = pairs.taken_count
        begin_pair_tests(pairs, count)
        i = next_open_pair(pairs, allowed, 0, count)
        while i < count:
            if free_ends(pairs, allowed[i]) or pairs.taken_count > most_taken:
                return True
            i = next_open_pair(pairs, allowed, i + 1, count)
    if pairs.taken_count == pairs.tile_count:
        return True
    conflict.allowed_count = 0  # the tiles that went stay gone
    for i in range(count):
        allow_pair(conflict, allowed[i], True)
    return False


cdef int lift_bar(Conflict* conflict, Pairs* pairs, int variable) except -1 nogil:
    cdef int before = pairs.taken_count, allowed_before = conflict.allowed_count, i
    cdef bint freed_key = False
    for i in range(pairs.first_of_variable[variable], pairs.first_of_variable[variable + 1]):
        allow_pair(conflict, &pairs.all[i], True)
    begin_pair_tests(pairs, conflict.allowed_count - allowed_before)
    for i in range(allowed_before, conflict.allowed_count):
        if next_open_pair(pairs, conflict.allowed, i, i + 1) == i:
            freed_key |= free_ends(pairs, conflict.allowed[i])
    if pairs.taken_count > before and (
        freed_key
        or conflict.size >= TESTED_BARS + conflict.explained // CONFLICTS_A_RISE
        or unravels(conflict, pairs)
    ):
        pairs.taken[before].is_key = True
        put_tiles_back(pairs, before)
        conflict.allowed_count = allowed_before
        conflict.clause[conflict.size] = chosen(variable)
        conflict.size += 1
    return 0


cdef int explain_deadlock(Conflict* conflict, Pairs* pairs) except -1 nogil:
    """Fill in the clause, for a game that is stuck with tiles left.

    It may take further tiles, not in pairs, which the caller puts back.
    """
    cdef const Clauses* clauses = &pairs.clauses
    # What was ruled out before any decision holds in every solution, and stays barred.
    cdef int settled = clauses.level_starts[1] if clauses.level else clauses.assigned
    cdef int i
    conflict.allowed_count = conflict.size = 0
    for i in range(pairs.count):
        allow_pair(conflict, &pairs.all[i], not clauses.is_true[ruled_out(pairs.all[i].variable)])

    for i in range(clauses.assigned - 1, settled - 1, -1):
        if clauses.trail[i] & 1:
            lift_bar(conflict, pairs, clauses.trail[i] >> 1)

    for i in range(pairs.tile_count):
        pairs.tiles[i].is_key = False
    conflict.explained += 1
    return spend(&pairs.task.budget, 2 * WORK_A_STEP * pairs.tile_count + 4 * pairs.count)
