# A small clause-learning SAT core that knows nothing of tiles. Its caller makes the decisions.
#
# It propagates on two watched literals, and learns at the first unique implication point.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from llk._support.memory cimport Arena, arena_zeros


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
    int level  # how many decisions there were when it got its value
    int rival  # the true variable that ruled this one out, or -1
    Clause* reason  # or the clause that implied its value; neither, for a decision
    Clause* groups[2]  # the exactly-one groups that it is in
    bint seen  # scratch, while a clause is learnt

cdef struct Clauses:
    Arena* arena
    Variable* variables
    uint8_t* is_true  # by literal
    Clause** watchers  # by literal, the first clause that watches it
    int* trail  # the true literals, oldest first
    int assigned  # how long the trail is
    int propagated  # how much of it has had its consequences drawn
    int* level_starts  # where on the trail each level's decision is
    int level  # how many decisions stand
    int* learnt  # scratch: the clause being learnt
    Clause* first_learnt
    Clause** after_last_learnt  # where to link the next one
    size_t work  # for the caller's budget; it may reset this


cdef inline int chosen(int variable) noexcept nogil:
    """The literal that says that the variable is true. Its lowest bit negates a literal."""
    return 2 * variable


cdef inline int ruled_out(int variable) noexcept nogil:
    return 2 * variable + 1


cdef int clauses_init(Clauses* clauses, Arena* arena, size_t variable_count) except -1 nogil:
    """They start as all zeros."""
    clauses.arena, clauses.after_last_learnt = arena, &clauses.first_learnt
    clauses.variables = <Variable*>arena_zeros(arena, variable_count, sizeof(Variable))
    clauses.is_true = <uint8_t*>arena_zeros(arena, variable_count, 2)
    clauses.watchers = <Clause**>arena_zeros(arena, variable_count, 2 * sizeof(Clause*))
    clauses.trail = <int*>arena_zeros(arena, variable_count, sizeof(int))
    clauses.level_starts = <int*>arena_zeros(arena, variable_count + 1, sizeof(int))
    clauses.learnt = <int*>arena_zeros(arena, variable_count + 1, sizeof(int))
    return 0


cdef inline Variable* variable_of(const Clauses* clauses, int literal) noexcept nogil:
    return &clauses.variables[literal >> 1]


cdef inline void make_true(Clauses* clauses, int literal, Clause* reason, int rival) noexcept nogil:
    cdef Variable* variable = variable_of(clauses, literal)
    variable.level, variable.reason, variable.rival = clauses.level, reason, rival
    clauses.is_true[literal] = True
    clauses.trail[clauses.assigned] = literal
    clauses.assigned += 1


cdef Clause* new_clause(Clauses* clauses, const int* literals, int size) except NULL nogil:
    cdef Clause* clause = <Clause*>arena_zeros(
        clauses.arena, 1, sizeof(Clause) + size * sizeof(int)
    )
    clause.size = size
    memcpy(clause.literals, literals, size * sizeof(int))
    return clause


cdef Clause* new_learnt(Clauses* clauses, const int* literals, int size) except NULL nogil:
    cdef Clause* clause = new_clause(clauses, literals, size)
    clauses.after_last_learnt[0] = clause
    clauses.after_last_learnt = &clause.next_learnt
    return clause


cdef inline int* literals_of(Clause* clause) noexcept nogil:
    return clause.literals


cdef inline void watch_literal(Clauses* clauses, Clause* clause, int which) noexcept nogil:
    cdef Clause** watchers = &clauses.watchers[literals_of(clause)[which]]
    clause.next_watcher[which] = watchers[0]
    watchers[0] = clause


cdef void watch_latest(Clauses* clauses, Clause* clause, int which) noexcept nogil:
    """Of the false literals from `which` on, watch the one that a backjump frees first."""
    cdef int* literals = literals_of(clause)
    cdef int i
    for i in range(which + 1, clause.size):
        if variable_of(clauses, literals[i]).level > variable_of(clauses, literals[which]).level:
            literals[i], literals[which] = literals[which], literals[i]
    watch_literal(clauses, clause, which)


cdef int require_exactly_one(Clauses* clauses, const int* literals, int size) except -1 nogil:
    """For set-up: two or more `chosen` literals, each in at most one other group."""
    cdef Clause* group = new_clause(clauses, literals, size)
    cdef Variable* variable
    cdef int i
    for i in range(size):
        variable = variable_of(clauses, literals[i])
        variable.groups[variable.groups[0] != NULL] = group
    watch_literal(clauses, group, 0)
    watch_literal(clauses, group, 1)
    return 0


cdef void backjump(Clauses* clauses, int level) noexcept nogil:
    if level < clauses.level:
        while clauses.assigned > clauses.level_starts[level + 1]:
            clauses.assigned -= 1
            clauses.is_true[clauses.trail[clauses.assigned]] = False
        clauses.level, clauses.propagated = level, clauses.assigned


cdef inline int rule_out_rivals(Clauses* clauses, int literal, int* conflict) noexcept nogil:
    """Returns 2, with a violated clause in `conflict`, if a rival is chosen already; else 0."""
    cdef Clause* group
    cdef int which, i, rival
    for which in range(2):
        group = variable_of(clauses, literal).groups[which]
        if group == NULL:
            break
        clauses.work += group.size
        for i in range(group.size):
            rival = literals_of(group)[i]
            if rival == literal or clauses.is_true[rival ^ 1]:
                continue
            if clauses.is_true[rival]:
                conflict[0], conflict[1] = literal ^ 1, rival ^ 1
                return 2
            make_true(clauses, rival ^ 1, NULL, literal >> 1)
    return 0


cdef inline Clause* visit_watchers(Clauses* clauses, int false_literal) noexcept nogil:
    """Find each watcher another literal, or imply its last one. Returns a violated clause."""
    cdef Clause** link = &clauses.watchers[false_literal]
    cdef Clause* clause
    cdef int* literals
    cdef int which, i
    while link[0] != NULL:
        clause, literals = link[0], literals_of(link[0])
        which = literals[1] == false_literal
        clauses.work += 4
        if not clauses.is_true[literals[1 - which]]:
            i = 2
            while i < clause.size and clauses.is_true[literals[i] ^ 1]:
                i += 1
            if i < clause.size:
                literals[which], literals[i] = literals[i], false_literal
                link[0] = clause.next_watcher[which]
                watch_literal(clauses, clause, which)
                continue
            if clauses.is_true[literals[1 - which] ^ 1]:
                return clause
            make_true(clauses, literals[1 - which], clause, -1)
        link = &clause.next_watcher[which]
    return NULL


cdef inline int note_cause(Clauses* clauses, int literal, int* size) noexcept nogil:
    """Add a false literal to the clause being learnt, or return 1 if it must be resolved."""
    cdef Variable* variable = variable_of(clauses, literal)
    if variable.seen or variable.level == 0:
        return 0
    variable.seen = True
    if variable.level == clauses.level:
        return 1
    clauses.learnt[size[0]] = literal
    size[0] += 1
    return 0


cdef int learn_clause(Clauses* clauses, const int* violated, int violated_size) except -1 nogil:
    """Resolve until one literal of the current level is left; jump back and assert it."""
    cdef int size = 1, unresolved = 0, index = clauses.assigned, level = 0, literal, i
    cdef Variable* variable
    for i in range(violated_size):
        unresolved += note_cause(clauses, violated[i], &size)
    while True:
        index -= 1
        literal = clauses.trail[index]
        variable = variable_of(clauses, literal)
        if not variable.seen:
            continue
        if unresolved == 1:
            break
        if variable.reason == NULL:
            unresolved += note_cause(clauses, ruled_out(variable.rival), &size)
        else:
            for i in range(variable.reason.size):
                unresolved += note_cause(clauses, literals_of(variable.reason)[i], &size)
        variable.seen = False
        unresolved -= 1

    clauses.learnt[0] = literal ^ 1
    for i in range(size):
        variable = variable_of(clauses, clauses.learnt[i])
        variable.seen = False
        if i:
            level = max(level, variable.level)
    cdef Clause* clause = new_learnt(clauses, clauses.learnt, size)
    if size > 1:
        watch_literal(clauses, clause, 0)
        watch_latest(clauses, clause, 1)
    backjump(clauses, level)
    make_true(clauses, literal ^ 1, clause, -1)
    return 0


cdef int propagate(Clauses* clauses, int outcome) except -1 nogil:
    """Draw what follows, and learn from any conflict. Returns `outcome`, BACKJUMPED or REFUTED."""
    cdef int rivals[2]
    cdef const int* violated
    cdef Clause* clause
    cdef int literal, size
    while clauses.propagated < clauses.assigned:
        literal = clauses.trail[clauses.propagated]
        clauses.propagated += 1
        violated, size = rivals, 0 if literal & 1 else rule_out_rivals(clauses, literal, rivals)
        if not size:
            clause = visit_watchers(clauses, literal ^ 1)
            if clause == NULL:
                continue
            violated, size = literals_of(clause), clause.size
        if clauses.level == 0:
            return REFUTED
        learn_clause(clauses, violated, size)
        outcome = BACKJUMPED
    return outcome


cdef int decide(Clauses* clauses, int literal) except -1 nogil:
    """Make a literal true, and return what `propagate` does."""
    clauses.level += 1
    clauses.level_starts[clauses.level] = clauses.assigned
    make_true(clauses, literal, NULL, -1)
    return propagate(clauses, CONSISTENT)


cdef int add_violated(Clauses* clauses, const int* literals, int size) except -1 nogil:
    """Add a clause whose literals are all false now. Returns BACKJUMPED or REFUTED."""
    cdef int level = 0, at_that_level = 0, i
    cdef Clause* clause
    for i in range(size):
        level = max(level, variable_of(clauses, literals[i]).level)
    if level == 0:
        return REFUTED
    for i in range(size):
        at_that_level += variable_of(clauses, literals[i]).level == level
    backjump(clauses, level)
    if at_that_level > 1:  # otherwise `learn_clause` stores this very clause
        clause = new_learnt(clauses, literals, size)
        watch_latest(clauses, clause, 0)
        watch_latest(clauses, clause, 1)
    learn_clause(clauses, literals, size)
    return propagate(clauses, BACKJUMPED)
