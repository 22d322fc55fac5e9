"""The exact search without gravity.

A removal never blocks a route, so the order of the moves does not matter: only which tile pairs
with which. We play greedily, and each pair taken is a decision for the SAT core. A stuck game
teaches it a clause, and play resumes from the decision that it jumps back to.
"""

from libc.stdint cimport uint8_t

from ..._grid.grid cimport Move
from ..._grid.sequence cimport append_move
from ..._support.budget cimport WORK_A_STEP, spend
from ..._support.memory cimport arena_zeros
from ..task cimport CLEARED, IMPOSSIBLE, PAUSED, should_pause
from .clauses cimport CONSISTENT, REFUTED, add_violated, chosen, decide, ruled_out
from .conflict cimport conflict_init, explain
from .lemmas cimport record_lemmas
from .ordering cimport in_order
from .pairs cimport begin_round, next_open, pairs_init, put_back, take


cdef inline bint may_play(const Pair* pair, const uint8_t* holds) noexcept nogil:
    return pair.a.present & pair.b.present & (1 - holds[ruled_out(pair.variable)])


cdef inline int play_pair(Pairing* search, Pair* pair) except -1 nogil:
    cdef Pairs* pairs = &search.pairs
    cdef int outcome = CONSISTENT
    if not pairs.clauses.holds[chosen(pair.variable)]:
        search.taken_at_level[pairs.clauses.level] = pairs.taken_count
        outcome = decide(&pairs.clauses, chosen(pair.variable))
    if outcome == CONSISTENT:
        take(pairs, pair.a)
        take(pairs, pair.b)
    spend(&pairs.task.budget, pairs.clauses.work + 4 * WORK_A_STEP)
    pairs.clauses.work = 0
    return outcome


cdef int play_on(Pairing* search) except -1 nogil:
    """Play until no allowed pair is open, or a decision meets a conflict."""
    cdef Pairs* pairs = &search.pairs
    cdef const uint8_t* holds = pairs.clauses.holds
    cdef Pair** playable = search.playable
    cdef Pair** listed = search.order
    cdef int count = pairs.count, before = -1, outcome, kept, i
    while pairs.taken_count != before:
        before, kept = pairs.taken_count, 0
        for i in range(count):
            playable[kept] = listed[i]
            kept += may_play(playable[kept], holds)
        begin_round(pairs, count)
        listed, count, i = playable, kept, next_open(pairs, playable, 0, kept)
        while i < count:
            if may_play(playable[i], holds):
                outcome = play_pair(search, playable[i])
                if outcome != CONSISTENT:
                    return outcome
            i = next_open(pairs, playable, i + 1, count)
    return CONSISTENT


cdef void keep_if_best(const Pairs* pairs) noexcept nogil:
    cdef Task* task = pairs.task
    cdef int i
    if task.opening + pairs.taken_count // 2 > task.best.length:
        task.best.length = task.opening
        for i in range(0, pairs.taken_count, 2):
            append_move(&task.best, Move(pairs.taken[i].cell, pairs.taken[i + 1].cell))


cdef int pairing_init(Pairing* search, Task* task) except -1 nogil:
    cdef Pairs* pairs = &search.pairs
    pairs_init(pairs, task)
    search.taken_at_level = <int*>arena_zeros(&task.arena, pairs.variable_count + 1, sizeof(int))
    search.order = in_order(pairs)
    search.playable = <Pair**>arena_zeros(&task.arena, pairs.count, sizeof(Pair*))
    return conflict_init(&search.conflict, pairs)


cdef int search_pairings(Pairing* search) except -1 nogil:
    cdef Pairs* pairs = &search.pairs
    cdef Task* task = pairs.task
    cdef int outcome
    while not should_pause(task):
        outcome = play_on(search)
        if outcome == CONSISTENT:
            keep_if_best(pairs)
            if pairs.taken_count == pairs.tile_count:
                return CLEARED
            explain(&search.conflict, pairs)
            outcome = add_violated(&pairs.clauses, search.conflict.clause, search.conflict.size)
        if outcome == REFUTED:
            if task.lemmas != NULL and not task.opening:
                record_lemmas(task.lemmas, pairs)
            return IMPOSSIBLE
        put_back(pairs, search.taken_at_level[pairs.clauses.level])
    return PAUSED
