"""The exact search without gravity.

A removal never blocks a route, so the order of the moves does not matter: only which tile pairs
with which. We play greedily, and each pair taken is a decision for the SAT core. A stuck game
teaches it a clause, and play resumes from the decision that it jumps back to.
"""

from libc.stdint cimport uint8_t

from ..._grid.grid cimport Move
from ..._grid.sequence cimport append_move
from ..._support.budget cimport spend
from ..._support.memory cimport arena_zeros
from ..task cimport CLEARED, GAVE_UP, IMPOSSIBLE
from .clauses cimport CONSISTENT, REFUTED, add_violated, chosen, decide, ruled_out
from .conflict cimport Conflict, conflict_init, explain
from .lemmas cimport record_lemmas
from .pairs cimport Pair, Pairs, is_open, may_be_open, pairs_init, put_back, take


cdef struct Search:
    Pairs pairs
    Conflict conflict
    int* taken_at_level  # how many tiles had gone when the next decision was made


cdef inline bint may_play(Pair* pair, const uint8_t* holds) noexcept nogil:
    return pair.a.present & pair.b.present & (1 - holds[ruled_out(pair.variable)])


cdef int play_on(Search* search) except -1 nogil:
    """Play until no allowed pair is open, or a decision meets a conflict."""
    cdef Pairs* pairs = &search.pairs
    cdef const uint8_t* holds = pairs.clauses.holds
    cdef Pair* pair
    cdef int before = -1, outcome, i
    while pairs.taken_count != before:
        before = pairs.taken_count
        spend(&pairs.task.budget, pairs.count)
        for i in range(pairs.count):
            pair = &pairs.all[i]
            if not (may_play(pair, holds) & may_be_open(pairs, pair) and is_open(pairs, pair)):
                continue
            if not holds[chosen(pair.variable)]:
                search.taken_at_level[pairs.clauses.level] = pairs.taken_count
                outcome = decide(&pairs.clauses, chosen(pair.variable))
                spend(&pairs.task.budget, pairs.clauses.work)
                pairs.clauses.work = 0
                if outcome != CONSISTENT:
                    return outcome
            take(pairs, pair.a)
            take(pairs, pair.b)
    return CONSISTENT


cdef void keep_if_best(const Pairs* pairs) noexcept nogil:
    cdef Task* task = pairs.task
    cdef int i
    if task.opening + pairs.taken_count // 2 > task.best.length:
        task.best.length = task.opening
        for i in range(0, pairs.taken_count, 2):
            append_move(&task.best, Move(pairs.taken[i].cell, pairs.taken[i + 1].cell))


cdef int search_pairings(Task* task) except -1 nogil:
    cdef Search search
    cdef Pairs* pairs = &search.pairs
    cdef int outcome
    pairs_init(pairs, task)
    conflict_init(&search.conflict, pairs)
    search.taken_at_level = <int*>arena_zeros(&task.arena, pairs.variable_count + 1, sizeof(int))
    while task.patience > 0:
        outcome = play_on(&search)
        if outcome == CONSISTENT:
            keep_if_best(pairs)
            if task.grid.tiles == 0:
                return CLEARED
            explain(&search.conflict, pairs)
            outcome = add_violated(&pairs.clauses, search.conflict.clause, search.conflict.size)
        if outcome == REFUTED:
            if task.lemmas != NULL and not task.opening:
                record_lemmas(task.lemmas, pairs)
            return IMPOSSIBLE
        put_back(pairs, search.taken_at_level[pairs.clauses.level])
        task.patience -= 1
    return GAVE_UP
