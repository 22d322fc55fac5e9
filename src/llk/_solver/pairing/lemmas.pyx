"""Learnt clauses as the lemmas of a proof.

A clause says that one of its literals holds; a lemma, that their opposites cannot all hold. The
search keeps its clauses anyway, so it need not know that a proof is wanted.
"""

from ..._support.memory cimport make_room
from ..task cimport Condition
from .clauses cimport Clause
from .pairs cimport Pair


cdef int record_lemmas(Lemmas* lemmas, const Pairs* pairs) except -1 nogil:
    cdef Clause* clause = pairs.clauses.first_learnt
    cdef const Pair* pair
    cdef const int* literals
    cdef int i
    while clause != NULL:
        literals = clause.literals
        for i in range(clause.size):
            pair = &pairs.all[pairs.first_of_variable[literals[i] >> 1]]
            make_room(&lemmas.conditions, lemmas.size, &lemmas.capacity, sizeof(Condition))
            lemmas.conditions[lemmas.size] = Condition(
                lemmas.count, literals[i] & 1, pair.a.cell, pair.b.cell
            )
            lemmas.size += 1
        lemmas.count += 1
        clause = clause.next_learnt
    return 0
