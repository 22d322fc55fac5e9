# The methods that `solve` may use: which boards each one fits, and how it takes a turn.
#
# Uses parts.pxi, sets.pxi, task.pxi, tunables.pxi, orders/best_first.pxi, orders/breadth_first.pxi
# Uses orders/depth_first.pxi, orders/ranking.pxi, pairing/search.pxi, repair/annealing.pxi
# Uses repair/trial.pxi

from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t
from libc.string cimport memset

from llk._grid.grid cimport (
    NOTHING_FALLS, ONLY_CELLS_MATTER, WALLS_SEAL, Grid, grid_copy, has_inner_wall, holds
)
from llk._grid.play cimport play_move
from llk._grid.sequence cimport move_in
from llk._solver.diagram.search cimport TOO_LARGE, suits_diagram
from llk._support.budget cimport spend, work_done


cdef enum:
    NO_METHOD = -1
    METHOD_COUNT = 7
    ANY = INT_MAX

cdef struct Method:
    int needs  # traits of the grid, beside ONLY_CELLS_MATTER, which they all need
    bint (*suits)(const Grid*) noexcept nogil  # whatever else the grid must satisfy
    int most_cells  # beyond which it does not fit in memory
    int small_shares  # a turn, on a small board
    int large_shares  # a turn, on any other
    int restarts  # after the memory cap; one that would only go the same way again has none

# The last three are exact searches, and the two before them are provers: they go through every
# position more quickly. A board gets the first exact search that fits, and the first prover.
cdef Method[METHOD_COUNT] METHODS = [
    #      needs          suits          cells    small large restarts
    Method(WALLS_SEAL,    has_parts,     1 << 22, 1,    1,    0),  # SEALED_PARTS
    Method(0,             any_grid,      1 << 21, 1,    16,   ANY),  # REPAIR
    Method(0,             suits_diagram, ANY,     40,   1,    ANY),  # DIAGRAM
    Method(0,             has_orders,    ANY,     96,   1,    ANY),  # BREADTH_FIRST
    Method(NOTHING_FALLS, any_grid,      ANY,     16,   1,    0),  # PAIRINGS
    Method(0,             can_rank,      ANY,     24,   1,    ANY),  # BEST_FIRST
    Method(0,             any_grid,      ANY,     16,   1,    0),  # DEPTH_FIRST
]

cdef struct Searches:  # the state of each method, from one of its turns to the next
    Task* task
    # These live in the task's scratch space, and so they begin again whenever that is freed.
    bint has_begun[METHOD_COUNT]
    Trials trials
    PairingSearch pairing
    BestFirst best_first
    DepthFirst depth_first
    # The provers have memory of their own. All zeros is before they begin.
    SetSearch sets
    BreadthFirst breadth_first


cdef bint any_grid(const Grid* grid) noexcept nogil:
    return True


cdef bint has_parts(const Grid* grid) noexcept nogil:
    """Without gravity, the search of pairings sees a dead part as quickly."""
    return grid.falls and has_inner_wall(grid)


cdef bint has_orders(const Grid* grid) noexcept nogil:
    """Without gravity, the order of the moves does not matter."""
    return grid.falls and can_rank(grid)


cdef int first_fit(const Task* task, const Grid* grid, int first, int last) noexcept nogil:
    """The first method that fits the grid, among those rows of the table; or NO_METHOD."""
    cdef const Method* row
    cdef int method
    for method in range(first, last + 1):
        row = &METHODS[method]
        if may_use(task, method) and holds(grid, ONLY_CELLS_MATTER | row.needs):
            if grid.size < row.most_cells and row.suits(grid):
                return method
    return NO_METHOD


cdef inline bint prover_has_given_up(const Searches* searches) noexcept nogil:
    return searches.sets.progress == TOO_LARGE or searches.breadth_first.has_given_up


cdef void free_provers(Searches* searches) noexcept nogil:
    set_search_free(&searches.sets)
    breadth_first_free(&searches.breadth_first)


cdef int begin_from(Searches* searches, size_t opening) except -1 nogil:
    """Start afresh from the position that the best line reaches after so many moves."""
    cdef Task* task = searches.task
    cdef size_t i
    free_scratch(task)
    memset(searches.has_begun, 0, sizeof(searches.has_begun))
    spend(&task.budget, task.start.size // 8)
    grid_copy(&task.grid, &task.start)
    for i in range(opening):
        play_move(&task.grid, move_in(&task.best, i), NULL, &task.budget)
    task.opening = opening
    return 0


cdef inline bint runs_side_by_side(const Searches* searches) noexcept nogil:
    """Whether the diagram has a thread in the turns of the best-first search, and none itself."""
    return (
        searches.task.workers > 1 and is_hard(searches.task) and not searches.task.opening
        and searches.has_begun[<int>BEST_FIRST] and searches.sets.diagram != NULL
    )


cdef int take_turn(Searches* searches, int method, int64_t work) except -1 nogil:
    """Returns CLEARED, IMPOSSIBLE or PAUSED."""
    cdef Task* task = searches.task
    cdef BestFirst* best_first = &searches.best_first
    cdef bint is_new = not searches.has_begun[method]
    searches.has_begun[method] = True
    if method == REPAIR and is_new:  # this plays a whole game, which is no part of its turn
        trials_init(&searches.trials, task)
    task.pause_at = work_done(&task.budget) + work
    if method == SEALED_PARTS:
        return search_parts(task, work)
    if method == REPAIR:
        return anneal(&searches.trials)
    if method == DIAGRAM:
        return search_sets(
            &searches.sets, task, best_first if searches.has_begun[<int>BEST_FIRST] else NULL
        )
    if method == BREADTH_FIRST:
        return search_breadth_first(&searches.breadth_first, task)
    if method == PAIRINGS:
        if is_new:
            pairing_init(&searches.pairing, task)
        return search_pairings(&searches.pairing)
    if method == BEST_FIRST:
        if is_new:
            best_first_init(best_first, task)
        if runs_side_by_side(searches):
            return search_side_by_side(&searches.sets, best_first)
        return search_best_first(best_first)
    if is_new:
        depth_first_init(&searches.depth_first, task)
    return search_depth_first(&searches.depth_first)
