"""The exact search with gravity: depth first over move orders, with random restarts.

A position enters the table only once every move from it has failed. The table outlives the
restarts, so they lose no finished work, and the start entering it is a proof.
"""

from libc.stdint cimport SIZE_MAX, int64_t

from ._budget cimport spend
from ._grid cimport Move
from ._history cimport move_played, pop_move, push_move
from ._line cimport append_move
from ._memory cimport arena_charge, arena_zeros
from ._movelist cimport MoveList, list_moves
from ._rng cimport Rng, random_below, seeded
from ._search_table cimport Table, table_add, table_has, table_init
from ._search_task cimport CLEARED, GAVE_UP, IMPOSSIBLE


cdef enum:
    SHORTEST_RUN = 100  # dead ends before a restart

cdef struct Search:
    Task* task
    Table dead
    Rng rng
    size_t* first_move  # for each depth, where its untried moves start in `task.moves`
    size_t most_moves  # that the list has held, and the arena has been charged for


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


cdef int enter(Search* search) except -1 nogil:
    cdef Task* task = search.task
    search.first_move[task.history.count] = task.moves.count
    list_moves(&task.moves, &task.grid, SIZE_MAX, &task.budget)
    if task.moves.count > search.most_moves:
        arena_charge(&task.arena, (task.moves.count - search.most_moves) * sizeof(Move))
        search.most_moves = task.moves.count
    return 0


cdef Move draw_move(Search* search, size_t first) noexcept nogil:
    cdef MoveList* untried = &search.task.moves
    cdef size_t index = first + random_below(&search.rng, untried.count - first)
    cdef Move move = untried.moves[index]
    untried.count -= 1
    untried.moves[index] = untried.moves[untried.count]
    return move


cdef void keep_if_best(Task* task) noexcept nogil:
    cdef size_t i
    if task.opening + task.history.count > task.best.length:
        task.best.length = task.opening
        for i in range(task.history.count):
            append_move(&task.best, move_played(&task.history, i))


cdef int descend(Search* search, int64_t dead_ends) except -1 nogil:
    """One run from the start position, which it restores if it gives up."""
    cdef Task* task = search.task
    cdef size_t first
    task.moves.count = 0
    enter(search)
    while task.grid.tiles and dead_ends:
        spend(&task.budget, task.grid.size)
        first = search.first_move[task.history.count]
        if task.moves.count > first:
            push_move(&task.grid, &task.history, draw_move(search, first))
            if table_has(&search.dead, &task.grid):
                pop_move(&task.grid, &task.history)
            else:
                enter(search)
        elif task.history.count:
            keep_if_best(task)
            table_add(&search.dead, &task.grid)
            pop_move(&task.grid, &task.history)
            dead_ends -= 1
            task.patience -= 1
        else:
            return IMPOSSIBLE
    if not task.grid.tiles:
        keep_if_best(task)
        return CLEARED
    while task.history.count:
        pop_move(&task.grid, &task.history)
    return GAVE_UP


cdef int search_orders(Task* task) except -1 nogil:
    cdef Search search
    cdef int64_t run = 0
    cdef int outcome = GAVE_UP
    search.task, search.rng, search.most_moves = task, seeded(0), 0
    search.first_move = <size_t*>arena_zeros(&task.arena, task.grid.tiles // 2 + 1, sizeof(size_t))
    table_init(&search.dead, &task.arena, &task.grid)
    while outcome == GAVE_UP and task.patience > 0:
        run += 1
        outcome = descend(&search, SHORTEST_RUN * luby(run))
    return outcome
