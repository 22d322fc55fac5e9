# A small clause-learning SAT core that knows nothing of tiles. Its caller makes the decisions.

from libc.stdint cimport uint8_t

from ..._support.memory cimport Arena


cdef enum:
    CONSISTENT = 0
    BACKJUMPED = 1  # a conflict undid some decisions
    REFUTED = 2  # no assignment satisfies the clauses

cdef struct Clause:
    Clause* next_watcher[2]  # in the lists of literals[0] and literals[1]
    Clause* next_learnt
    int size
    int literals[1]  # and the rest after it

cdef struct Variable:
    int level
    int rival  # the true variable that ruled this one out, or -1
    Clause* reason  # or the clause that implied its value; neither, for a decision
    Clause* groups[2]  # the exactly-one groups that it is in
    bint seen

cdef struct Clauses:
    Arena* arena
    Variable* variables
    uint8_t* holds  # by literal
    Clause** watchers  # by literal
    int* trail  # the true literals, oldest first
    int assigned
    int propagated
    int* level_starts  # where on the trail each level's decision is
    int level
    int* learnt
    Clause* first_learnt
    Clause** after_last_learnt
    size_t work  # for the caller's budget; it may reset this

cdef int clauses_init(Clauses* clauses, Arena* arena, size_t variable_count) except -1 nogil
cdef int require_exactly_one(Clauses* clauses, const int* literals, int size) except -1 nogil

# These propagate, learn from any conflict, and return CONSISTENT, BACKJUMPED or REFUTED.
cdef int decide(Clauses* clauses, int literal) except -1 nogil
cdef int add_violated(Clauses* clauses, const int* literals, int size) except -1 nogil


cdef inline int chosen(int variable) noexcept nogil:
    return 2 * variable


cdef inline int ruled_out(int variable) noexcept nogil:
    return 2 * variable + 1
