# The exact search with gravity on boards too large to rank: depth first, with random restarts.
#
# A position enters the table only once every move from it has failed. The table outlives the
# restarts, so they lose no finished work, and the start entering it is a proof.
#
# Uses lost.pxi, ../task.pxi, ../tunables.pxi

from libc.limits cimport INT_MAX
from libc.stdint cimport SIZE_MAX, int64_t

from llk._grid.grid cimport CELL_VALUES, COLS, ROWS, Grid, Move, count_kinds, kind_at
from llk._grid.play cimport move_played, pop_move, push_move
from llk._grid.sequence cimport append_move
from llk._paths.movelist cimport MoveList, list_moves
from llk._support.budget cimport spend
from llk._support.memory cimport arena_zeros
from llk._support.rng cimport Rng, random_below, seeded


cdef struct DepthFirst:
    Task* task
    LostPositions lost  # the positions from which every move has failed
    Rng rng
    int64_t runs  # how many have begun
    bint is_biased  # half the runs are: a bias helps on most boards, but is hopeless on a few
    int counts[CELL_VALUES]  # of each kind
    size_t* first_move  # for each depth, where its untried moves start in `task.moves`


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


cdef int list_untried(DepthFirst* search) except -1 nogil:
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


cdef size_t choose_untried(DepthFirst* search, size_t first) noexcept nogil:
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


cdef void undo_try(DepthFirst* search) noexcept nogil:
    cdef Move move = pop_move(&search.task.grid, &search.task.history)
    search.counts[kind_at(&search.task.grid, move.a)] += 2


cdef void keep_history_if_best(Task* task) noexcept nogil:
    cdef size_t i
    if task.opening + task.history.count > task.best.length:
        task.best.length = task.opening
        for i in range(task.history.count):
            append_move(&task.best, move_played(&task.history, i))


cdef int run_once(DepthFirst* search, int64_t dead_ends) except -1 nogil:
    """One run from the start position, which it restores if it gives up."""
    cdef Task* task = search.task
    cdef size_t first
    task.moves.count = 0
    list_untried(search)
    while task.grid.tiles and dead_ends:
        first = search.first_move[task.history.count]
        spend(&task.budget, task.grid.size + 4 * (task.moves.count - first))
        if task.moves.count > first:
            try_move(search, choose_untried(search, first))
            if is_known_lost(&search.lost, &task.grid):
                undo_try(search)
            else:
                list_untried(search)
        elif task.history.count:
            keep_history_if_best(task)
            add_lost(&search.lost, &task.grid)
            undo_try(search)
            dead_ends -= 1
        else:
            return IMPOSSIBLE
    if not task.grid.tiles:
        keep_history_if_best(task)
        return CLEARED
    while task.history.count:
        undo_try(search)
    return PAUSED


cdef int depth_first_init(DepthFirst* search, Task* task) except -1 nogil:
    """For a grid with gravity, of any size."""
    search.task, search.rng, search.runs = task, seeded(0), 0
    search.first_move = <size_t*>arena_zeros(&task.arena, task.grid.tiles // 2 + 1, sizeof(size_t))
    spend(&task.budget, task.grid.size)
    count_kinds(&task.grid, search.counts)
    return lost_init(&search.lost, &task.arena, &task.grid)


cdef int search_depth_first(DepthFirst* search) except -1 nogil:
    cdef int outcome = PAUSED
    while outcome == PAUSED and not should_pause(search.task):
        search.runs += 1
        search.is_biased = random_below(&search.rng, 2) and may_use(search.task, CROWDING)
        outcome = run_once(search, SHORTEST_RUN * luby(search.runs))
    return outcome
