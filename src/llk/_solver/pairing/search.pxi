# The exact search without gravity.
#
# A removal never blocks a route, so the order of the moves does not matter: only which tile pairs
# with which. We play greedily, and each pair taken is a decision for the SAT core. A stuck game
# teaches it a clause, and play resumes from the decision that it jumps back to.
#
# Uses clauses.pxi, conflict.pxi, ordering.pxi, pairs.pxi, ../task.pxi

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t

from llk._grid.grid cimport Move
from llk._grid.sequence cimport append_move
from llk._pathfind cimport unpadded
from llk._support.budget cimport WORK_A_STEP, spend
from llk._support.memory cimport arena_zeros


cdef struct PairingSearch:
    Pairs pairs
    Conflict conflict
    Pair** order  # every pair, in the order in which play tries them
    Pair** playable  # scratch: those that are present and not ruled out
    int* taken_at_level  # how many tiles had gone when the next decision was made


cdef int record_lemmas(const Pairs* pairs) except -1 with gil:
    """Write every learnt clause as a lemma of the proof, oldest first.

    A clause says that one of its literals holds; a lemma, that their opposites cannot all hold. The
    search keeps its clauses anyway, so it need not know that a proof is wanted.
    """
    cdef Clause* clause = pairs.clauses.first_learnt
    cdef const Pair* pair
    cdef int literal
    while clause != NULL:
        paired, apart = [], []
        for literal in literals_of(clause)[:clause.size]:
            pair = &pairs.all[pairs.first_of_variable[literal >> 1]]
            cells = [list(unpadded(pair.a.cell)), list(unpadded(pair.b.cell))]
            (paired if literal & 1 else apart).append(cells)
        (<list>pairs.task.lemmas).append({"paired": paired, "apart": apart})
        clause = clause.next_learnt
        PyErr_CheckSignals()
    return 0


cdef inline bint may_play(const Pair* pair, const uint8_t* is_true) noexcept nogil:
    return pair.a.present & pair.b.present & (1 - is_true[ruled_out(pair.variable)])


cdef inline int play_pair(PairingSearch* search, Pair* pair) except -1 nogil:
    cdef Pairs* pairs = &search.pairs
    cdef int outcome = CONSISTENT
    if not pairs.clauses.is_true[chosen(pair.variable)]:
        search.taken_at_level[pairs.clauses.level] = pairs.taken_count
        outcome = decide(&pairs.clauses, chosen(pair.variable))
    if outcome == CONSISTENT:
        remove_tile(pairs, pair.a)
        remove_tile(pairs, pair.b)
    spend(&pairs.task.budget, pairs.clauses.work + 4 * WORK_A_STEP)
    pairs.clauses.work = 0
    return outcome


cdef int play_on(PairingSearch* search) except -1 nogil:
    """Play until no allowed pair is open, or a decision meets a conflict."""
    cdef Pairs* pairs = &search.pairs
    cdef const uint8_t* is_true = pairs.clauses.is_true
    cdef Pair** playable = search.playable
    cdef Pair** listed = search.order
    cdef int count = pairs.count, before = -1, outcome, kept, i
    while pairs.taken_count != before:
        before, kept = pairs.taken_count, 0
        for i in range(count):
            playable[kept] = listed[i]
            kept += may_play(playable[kept], is_true)
        begin_pair_tests(pairs, count)
        listed, count, i = playable, kept, next_open_pair(pairs, playable, 0, kept)
        while i < count:
            if may_play(playable[i], is_true):
                outcome = play_pair(search, playable[i])
                if outcome != CONSISTENT:
                    return outcome
            i = next_open_pair(pairs, playable, i + 1, count)
    return CONSISTENT


cdef void keep_taken_if_best(const Pairs* pairs) noexcept nogil:
    cdef Task* task = pairs.task
    cdef int i
    if task.opening + pairs.taken_count // 2 > task.best.length:
        task.best.length = task.opening
        for i in range(0, pairs.taken_count, 2):
            append_move(&task.best, Move(pairs.taken[i].cell, pairs.taken[i + 1].cell))


cdef int pairing_init(PairingSearch* search, Task* task) except -1 nogil:
    """For a grid without gravity."""
    cdef Pairs* pairs = &search.pairs
    pairs_init(pairs, task)
    search.taken_at_level = <int*>arena_zeros(&task.arena, pairs.variable_count + 1, sizeof(int))
    search.order = order_pairs(pairs)
    search.playable = <Pair**>arena_zeros(&task.arena, pairs.count, sizeof(Pair*))
    return conflict_init(&search.conflict, pairs)


cdef int search_pairings(PairingSearch* search) except -1 nogil:
    cdef Pairs* pairs = &search.pairs
    cdef Task* task = pairs.task
    cdef int outcome
    while not should_pause(task):
        outcome = play_on(search)
        if outcome == CONSISTENT:
            keep_taken_if_best(pairs)
            if pairs.taken_count == pairs.tile_count:
                return CLEARED
            explain_deadlock(&search.conflict, pairs)
            outcome = add_violated(&pairs.clauses, search.conflict.clause, search.conflict.size)
        if outcome == REFUTED:
            if task.lemmas != NULL and not task.opening:
                record_lemmas(pairs)
            return IMPOSSIBLE
        put_tiles_back(pairs, search.taken_at_level[pairs.clauses.level])
    return PAUSED
