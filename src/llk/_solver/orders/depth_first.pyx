"""The exact search with gravity on boards too large to rank: depth first, with random restarts.

A position enters the table only once every move from it has failed. The table outlives the
restarts, so they lose no finished work, and the start entering it is a proof.
"""

from libc.limits cimport INT_MAX
from libc.stdint cimport SIZE_MAX

from ..._grid.grid cimport COLS, ROWS, Grid, Move, count_kinds, kind_at
from ..._grid.history cimport move_played, pop_move, push_move
from ..._grid.sequence cimport append_move
from ..._paths.movelist cimport MoveList, list_moves
from ..._support.budget cimport spend
from ..._support.memory cimport arena_zeros
from ..._support.rng cimport random_below, seeded
from ..task cimport CLEARED, IMPOSSIBLE, PAUSED, may_use, should_pause
from ..tunables cimport (
    CROWDING, CROWDING_A_NEIGHBOUR, CROWDING_AN_EQUAL, CROWDING_NOISE, SHORTEST_RUN
)
from .table cimport table_add, table_has, table_init


cdef int64_t luby(int64_t run) noexcept nogil:
    """1 1 2 1 1 2 4 1 1 2 ...: within a logarithm of the best restart schedule, whatever it is."""
    cdef int64_t size = 1
    while size < run:
        size = 2 * size + 1
    while size != run:
        size //= 2
        if run > size:
            run -= size
    return (size + 1) // 2


cdef int enter(DepthFirst* search) except -1 nogil:
    cdef Task* task = search.task
    search.first_move[task.history.count] = task.moves.count
    list_moves(&task.moves, &task.grid, SIZE_MAX, &task.budget)
    return 0


cdef inline int crowding(const DepthFirst* search, Move move) noexcept nogil:
    """It is low for a move that finishes a kind, or that opens routes by thinning short lines."""
    cdef const Grid* grid = &search.task.grid
    cdef const int* in_row = grid.lines[ROWS].tiles
    cdef const int* in_col = grid.lines[COLS].tiles
    cdef int in_lines = in_row[move.a.row] + in_row[move.b.row]
    in_lines += in_col[move.a.col] + in_col[move.b.col]
    cdef int equals = search.counts[kind_at(grid, move.a)]
    return CROWDING_A_NEIGHBOUR * in_lines + CROWDING_AN_EQUAL * equals


cdef size_t choose(DepthFirst* search, size_t first) noexcept nogil:
    cdef MoveList* untried = &search.task.moves
    cdef size_t chosen = first, i
    cdef int lowest = INT_MAX, score
    if not search.is_biased:
        return first + random_below(&search.rng, untried.count - first)
    for i in range(first, untried.count):
        score = crowding(search, untried.moves[i])
        score += random_below(&search.rng, CROWDING_NOISE)
        if score < lowest:
            chosen, lowest = i, score
    return chosen


cdef int try_move(DepthFirst* search, size_t index) except -1 nogil:
    cdef Task* task = search.task
    cdef Move move = task.moves.moves[index]
    task.moves.count -= 1
    task.moves.moves[index] = task.moves.moves[task.moves.count]
    search.counts[kind_at(&task.grid, move.a)] -= 2
    return push_move(&task.grid, &task.history, move, &task.budget)


cdef void take_back(DepthFirst* search) noexcept nogil:
    cdef Move move = pop_move(&search.task.grid, &search.task.history)
    search.counts[kind_at(&search.task.grid, move.a)] += 2


cdef void keep_if_best(Task* task) noexcept nogil:
    cdef size_t i
    if task.opening + task.history.count > task.best.length:
        task.best.length = task.opening
        for i in range(task.history.count):
            append_move(&task.best, move_played(&task.history, i))


cdef int descend(DepthFirst* search, int64_t dead_ends) except -1 nogil:
    """One run from the start position, which it restores if it gives up."""
    cdef Task* task = search.task
    cdef size_t first
    task.moves.count = 0
    enter(search)
    while task.grid.tiles and dead_ends:
        first = search.first_move[task.history.count]
        spend(&task.budget, task.grid.size + 4 * (task.moves.count - first))
        if task.moves.count > first:
            try_move(search, choose(search, first))
            if table_has(&search.dead, &task.grid):
                take_back(search)
            else:
                enter(search)
        elif task.history.count:
            keep_if_best(task)
            table_add(&search.dead, &task.grid)
            take_back(search)
            dead_ends -= 1
        else:
            return IMPOSSIBLE
    if not task.grid.tiles:
        keep_if_best(task)
        return CLEARED
    while task.history.count:
        take_back(search)
    return PAUSED


cdef int depth_first_init(DepthFirst* search, Task* task) except -1 nogil:
    search.task, search.rng, search.runs = task, seeded(0), 0
    search.first_move = <size_t*>arena_zeros(&task.arena, task.grid.tiles // 2 + 1, sizeof(size_t))
    spend(&task.budget, task.grid.size)
    count_kinds(&task.grid, search.counts)
    return table_init(&search.dead, &task.arena, &task.grid)


cdef int search_depth_first(DepthFirst* search) except -1 nogil:
    cdef int outcome = PAUSED
    while outcome == PAUSED and not should_pause(search.task):
        search.runs += 1
        search.is_biased = random_below(&search.rng, 2) and may_use(search.task, CROWDING)
        outcome = descend(search, SHORTEST_RUN * luby(search.runs))
    return outcome
