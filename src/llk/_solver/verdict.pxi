# Which methods `solve` may use on a board, and how they share the work.
#
# Greedy play and a few quick proofs come first. Then the methods that fit take turns, because each
# finds wins that the others miss. The shares grow, so that a method which needs long gets it.
#
# Uses parts.pxi, task.pxi, trapped.pxi, tunables.pxi, orders/best_first.pxi
# Uses orders/breadth_first.pxi, orders/depth_first.pxi, orders/ranking.pxi, pairing/search.pxi
# Uses repair/annealing.pxi, repair/trial.pxi

from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t
from libc.string cimport memset

from llk._grid.grid cimport (
    NOTHING_FALLS, ONLY_CELLS_MATTER, WALLS_SEAL, Grid, count_pairs, grid_copy, has_inner_wall,
    has_odd_kind, holds,
)
from llk._grid.play cimport play_move
from llk._grid.sequence cimport move_in
from llk._pathfind cimport greedy_play
from llk._support.budget cimport WORK_A_STEP, spend, work_done


cpdef enum Finding:
    SOLVED, ODD_KINDS, NO_MOVE, TRAPPED, SEALED_OFF, EXHAUSTED
    OUT_OF_TIME, OUT_OF_WORK, OUT_OF_MEMORY

cdef enum:
    NO_METHOD = -1
    UNDECIDED = -1  # in place of a Finding
    ANY = INT_MAX

cdef struct Method:
    int needs  # traits of the grid
    bint (*suits)(const Grid*) noexcept nogil  # whatever else the grid must satisfy
    int most_cells  # beyond which it does not fit in memory
    int head_start  # shares that it gets on a small board before any other method runs
    int small_shares  # a turn, on a small board
    int large_shares  # a turn, on any other
    int restarts  # after the memory cap; one that would only go the same way again has none

# The last three are exact searches. A board gets the first of them that fits.
cdef Method[6] METHODS = [
    #      needs                              suits       cells  start small large restarts
    Method(ONLY_CELLS_MATTER | WALLS_SEAL,    has_parts,  1 << 22, 0,  1,    1,    0),  # parts
    Method(ONLY_CELLS_MATTER,                 any_grid,   1 << 21, 0,  1,    16,   ANY),  # repair
    Method(ONLY_CELLS_MATTER,                 has_orders, ANY,     0,  96,   1,    ANY),  # breadth
    Method(ONLY_CELLS_MATTER | NOTHING_FALLS, any_grid,   ANY,     64, 16,   1,    0),  # pairings
    Method(ONLY_CELLS_MATTER,                 can_rank,   ANY,     0,  24,   1,    ANY),  # best
    Method(ONLY_CELLS_MATTER,                 any_grid,   ANY,     0,  16,   1,    0),  # depth
]

cdef struct Searches:  # the state of each method, from one of its turns to the next
    Task* task
    const Grid* start
    bint has_begun[6]  # by method
    BreadthFirst* breadth_first
    Trials trials
    PairingSearch pairing
    BestFirst best_first
    DepthFirst depth_first


cdef bint any_grid(const Grid* grid) noexcept nogil:
    return True


cdef bint has_parts(const Grid* grid) noexcept nogil:
    """Without gravity, the search of pairings sees a dead part as quickly."""
    return grid.falls and has_inner_wall(grid)


cdef bint has_orders(const Grid* grid) noexcept nogil:
    """Without gravity, the order of the moves does not matter."""
    return grid.falls and can_rank(grid)


cdef bint method_fits(int method, const Task* task, const Grid* grid) noexcept nogil:
    cdef const Method* row = &METHODS[method]
    return (
        may_use(task, method) and holds(grid, row.needs) and grid.size < row.most_cells
        and row.suits(grid)
    )


cdef inline bint may_start(int method, const Task* task) noexcept nogil:
    return task.overflows <= METHODS[method].restarts


cdef int exact_search_for(const Task* task, const Grid* grid) noexcept nogil:
    cdef int method
    for method in range(PAIRINGS, DEPTH_FIRST + 1):
        if method_fits(method, task, grid):
            return method
    return NO_METHOD


cdef int begin_from(
    Searches* searches, Task* task, const Grid* start, size_t opening
) except -1 nogil:
    """Start afresh from the position that the best line reaches after so many moves."""
    cdef size_t i
    free_scratch(task)
    spend(&task.budget, start.size // 8)
    grid_copy(&task.grid, start)
    for i in range(opening):
        play_move(&task.grid, move_in(&task.best, i), NULL, &task.budget)
    task.opening = opening
    searches.task, searches.start = task, start
    memset(searches.has_begun, 0, sizeof(searches.has_begun))
    return 0


cdef int take_turn(Searches* searches, int method, int64_t work) except -1 nogil:
    """Returns CLEARED, IMPOSSIBLE or PAUSED."""
    cdef Task* task = searches.task
    cdef bint is_new = not searches.has_begun[method]
    searches.has_begun[method] = True
    if method == SEALED_PARTS:
        return search_parts(task, searches.start, work)
    if method == REPAIR:
        if is_new:
            trials_init(&searches.trials, task, searches.start)
        task.pause_at = work_done(&task.budget) + work
        return anneal(&searches.trials)
    task.pause_at = work_done(&task.budget) + work
    if method == BREADTH_FIRST:
        return search_breadth_first(searches.breadth_first, task, searches.start)
    if method == PAIRINGS:
        if is_new:
            pairing_init(&searches.pairing, task)
        return search_pairings(&searches.pairing)
    if method == BEST_FIRST:
        if is_new:
            best_first_init(&searches.best_first, task)
        return search_best_first(&searches.best_first)
    if is_new:
        depth_first_init(&searches.depth_first, task)
    return search_depth_first(&searches.depth_first)


cdef int redo_endgame(Task* task, const Grid* start) except -1 nogil:
    """Greedy play on a large board goes wrong near the end. Search ever more of that."""
    cdef size_t moves = SHORTEST_ENDGAME
    cdef bint leaves_rest_to_repair = start.size < METHODS[<int>REPAIR].most_cells
    cdef Searches searches
    cdef int64_t work
    cdef int exact
    while moves < task.best.length:
        if moves > LONGEST_QUICK_ENDGAME and leaves_rest_to_repair:
            break
        begin_from(&searches, task, start, task.best.length - moves)
        exact = exact_search_for(task, &task.grid)
        work = <int64_t>ENDGAME_STEPS * WORK_A_STEP * task.grid.tiles
        if exact != NO_METHOD and take_turn(&searches, exact, work) == CLEARED:
            return True
        moves *= 4
    return False


cdef inline int shares_of(int method, const Grid* start) noexcept nogil:
    if start.tiles <= SMALL_BOARD_TILES:
        return METHODS[method].small_shares
    return METHODS[method].large_shares


cdef inline int64_t repair_work(
    const Task* task, const Grid* start, int exact, int64_t share
) noexcept nogil:
    """Beside best first, repair clears a small board at once or seldom, and it uses one thread."""
    if exact == BEST_FIRST and start.tiles <= SMALL_BOARD_TILES and is_hard(task):
        return share // LATE_REPAIR_CUT
    return shares_of(REPAIR, start) * share


cdef inline int finding_of(int outcome) noexcept nogil:
    """The outcome must be that of an exact search."""
    if outcome == PAUSED:
        return UNDECIDED
    return SOLVED if outcome == CLEARED else EXHAUSTED


cdef int take_turns(
    Task* task, BreadthFirst* breadth_first, const Grid* start, int exact
) except -1 nogil:
    cdef int64_t share = <int64_t>FIRST_SHARE_STEPS * WORK_A_STEP * start.tiles
    cdef int64_t least_share = 0  # for the exact search, whose set-up may take a step a pair
    cdef bint with_parts = method_fits(SEALED_PARTS, task, start) and may_start(SEALED_PARTS, task)
    cdef bint with_repair = method_fits(REPAIR, task, start) and may_start(REPAIR, task)
    cdef bint with_breadth = (
        method_fits(BREADTH_FIRST, task, start) and not breadth_first.has_given_up
    )
    cdef bint with_exact = exact != NO_METHOD and may_start(exact, task)
    cdef int outcome, finding = UNDECIDED
    cdef Searches searches
    if exact == PAIRINGS and start.tiles > SMALL_BOARD_TILES and with_repair:
        least_share = WORK_A_STEP * min(count_pairs(start), <int64_t>LONGEST_WAIT)
    begin_from(&searches, task, start, 0)
    searches.breadth_first = breadth_first
    if with_exact and start.tiles <= SMALL_BOARD_TILES and METHODS[exact].head_start:
        finding = finding_of(take_turn(&searches, exact, METHODS[exact].head_start * share))
    while finding == UNDECIDED and (with_exact or with_repair or with_breadth):
        if with_parts:
            outcome = take_turn(&searches, SEALED_PARTS, shares_of(SEALED_PARTS, start) * share)
            if outcome == IMPOSSIBLE:
                return SEALED_OFF
            with_parts = outcome == PAUSED
        if with_repair:
            if take_turn(&searches, REPAIR, repair_work(task, start, exact, share)) == CLEARED:
                return SOLVED
        if with_exact and share >= least_share:
            finding = finding_of(take_turn(&searches, exact, shares_of(exact, start) * share))
            # It pauses only between dead ends, which on a large board may be far apart.
            share += max(work_done(&task.budget) - task.pause_at, 0) // shares_of(exact, start)
        if with_breadth and finding == UNDECIDED:
            outcome = take_turn(&searches, BREADTH_FIRST, shares_of(BREADTH_FIRST, start) * share)
            finding, with_breadth = finding_of(outcome), not breadth_first.has_given_up
        share += share * (RACING_GROWTH_PERCENT if with_breadth else GROWTH_PERCENT) // 100
    return OUT_OF_MEMORY if finding == UNDECIDED else finding


cdef int start_again(Task* task, BreadthFirst* breadth_first, const Grid* start) except -1 nogil:
    """Go on after the memory cap. Without an exact search beside it, repair gets one more try."""
    cdef int exact = exact_search_for(task, start)
    if has_odd_kind(start):  # so it was greedy play that overflowed
        return ODD_KINDS
    if not task.best.length:
        return OUT_OF_MEMORY
    if task.overflows > 1 and (exact == NO_METHOD or not may_start(exact, task)):
        return OUT_OF_MEMORY
    return take_turns(task, breadth_first, start, exact)


cdef int find_verdict(Task* task, BreadthFirst* breadth_first, const Grid* start) except -1 nogil:
    """Return a Finding. A limit raises, and leaves `task.best` a legal line.

    After OverMemoryCap, count it in `task.overflows` and call again with the same `breadth_first`,
    which the caller frees.
    """
    if task.overflows:
        return start_again(task, breadth_first, start)
    task.flood.arena = task.moves.flood.arena = &task.arena
    grid_copy(&task.grid, start)
    greedy_play(&task.grid, &task.flood, &task.budget, &task.best, NULL)
    if task.grid.tiles == 0:
        return SOLVED
    if has_odd_kind(&task.grid):
        return ODD_KINDS
    if task.best.length == 0:
        return NO_MOVE
    if start.tiles > SMALL_BOARD_TILES and holds(start, ONLY_CELLS_MATTER | NOTHING_FALLS):
        if may_use(task, TRAPPED_TILES) and has_trapped_tiles(task, start):
            return TRAPPED
    if start.size >= LARGE_BOARD_CELLS and may_use(task, ENDGAME) and redo_endgame(task, start):
        return SOLVED
    return take_turns(task, breadth_first, start, exact_search_for(task, start))
