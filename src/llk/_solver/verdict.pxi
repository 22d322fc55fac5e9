# Which methods `solve` may use on a board, and how they share the work.
#
# Greedy play and a few quick proofs come first. Then the methods that fit take turns, because each
# finds wins that the others miss. The shares grow, so that a method which needs long gets it.
#
# Uses parts.pxi, sets.pxi, task.pxi, trapped.pxi, tunables.pxi, orders/best_first.pxi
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
from llk._solver.diagram.search cimport TOO_LARGE, suits_diagram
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
    int small_shares  # a turn, on a small board
    int large_shares  # a turn, on any other
    int restarts  # after the memory cap; one that would only go the same way again has none

# The last three are exact searches, and the two before them are provers: they go through every
# position more quickly. A board gets the first exact search that fits, and the first prover.
cdef Method[7] METHODS = [
    #      needs                              suits       cells    small large restarts
    Method(ONLY_CELLS_MATTER | WALLS_SEAL,    has_parts,  1 << 22, 1,    1,    0),  # parts
    Method(ONLY_CELLS_MATTER,                 any_grid,   1 << 21, 1,    16,   ANY),  # repair
    Method(ONLY_CELLS_MATTER,                 has_rows,   ANY,     40,   1,    ANY),  # diagram
    Method(ONLY_CELLS_MATTER,                 has_orders, ANY,     96,   1,    ANY),  # breadth
    Method(ONLY_CELLS_MATTER | NOTHING_FALLS, any_grid,   ANY,     16,   1,    0),  # pairings
    Method(ONLY_CELLS_MATTER,                 can_rank,   ANY,     24,   1,    ANY),  # best
    Method(ONLY_CELLS_MATTER,                 any_grid,   ANY,     16,   1,    0),  # depth
]

cdef struct Provers:  # They outlive a restart after the memory cap. All zeros is before they begin.
    SetSearch sets
    BreadthFirst breadth_first

cdef struct Searches:  # the state of each method, from one of its turns to the next
    Task* task
    const Grid* start
    bint has_begun[7]  # by method
    Provers* provers
    Trials trials
    PairingSearch pairing
    BestFirst best_first
    DepthFirst depth_first


cdef bint any_grid(const Grid* grid) noexcept nogil:
    return True


cdef bint has_parts(const Grid* grid) noexcept nogil:
    """Without gravity, the search of pairings sees a dead part as quickly."""
    return grid.falls and has_inner_wall(grid)


cdef bint has_rows(const Grid* grid) noexcept nogil:
    return suits_diagram(grid)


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


cdef int prover_for(const Task* task, const Grid* grid) noexcept nogil:
    if method_fits(DIAGRAM, task, grid):
        return DIAGRAM
    return BREADTH_FIRST if method_fits(BREADTH_FIRST, task, grid) else NO_METHOD


cdef inline bint has_given_up(const Provers* provers) noexcept nogil:
    return provers.sets.progress == TOO_LARGE or provers.breadth_first.has_given_up


cdef void provers_free(Provers* provers) noexcept nogil:
    set_search_free(&provers.sets)
    breadth_first_free(&provers.breadth_first)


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
    searches.task, searches.start, searches.provers = task, start, NULL
    memset(searches.has_begun, 0, sizeof(searches.has_begun))
    return 0


cdef inline bint runs_side_by_side(const Searches* searches) noexcept nogil:
    """Whether the diagram has a thread in the turns of the best-first search, and none itself."""
    return (
        searches.task.workers > 1 and is_hard(searches.task) and searches.has_begun[<int>BEST_FIRST]
        and searches.provers != NULL and searches.provers.sets.diagram != NULL
    )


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
    if method == DIAGRAM:
        begin_sets(&searches.provers.sets, task, searches.start)
        return search_sets(
            &searches.provers.sets, task,
            &searches.best_first if searches.has_begun[<int>BEST_FIRST] else NULL,
        )
    if method == BREADTH_FIRST:
        return search_breadth_first(&searches.provers.breadth_first, task, searches.start)
    if method == PAIRINGS:
        if is_new:
            pairing_init(&searches.pairing, task)
        return search_pairings(&searches.pairing)
    if method == BEST_FIRST:
        if is_new:
            best_first_init(&searches.best_first, task)
        if runs_side_by_side(searches):
            return search_side_by_side(&searches.provers.sets, &searches.best_first)
        return search_best_first(&searches.best_first)
    if is_new:
        depth_first_init(&searches.depth_first, task)
    return search_depth_first(&searches.depth_first)


cdef int redo_endgame(Task* task, const Grid* start, int64_t least_work=0) except -1 nogil:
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
        work = max(<int64_t>ENDGAME_STEPS * WORK_A_STEP * task.grid.tiles, least_work)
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


cdef inline int64_t prover_work(
    const Task* task, const Grid* start, int prover, int64_t share
) noexcept nogil:
    """The longer a board holds out, the likelier it is lost, and the more the diagram gets."""
    cdef int64_t shares = shares_of(prover, start)
    cdef int64_t earned = work_done(&task.budget) // (STEPS_A_DIAGRAM_SHARE * WORK_A_STEP)
    if prover == DIAGRAM:
        shares = min(shares, FIRST_DIAGRAM_SHARES + earned)
    return shares * share


cdef inline int finding_of(int outcome) noexcept nogil:
    if outcome == PAUSED:
        return UNDECIDED
    return SOLVED if outcome == CLEARED else EXHAUSTED


cdef int take_head_start(
    Searches* searches, int exact, bint with_repair, int64_t share
) except -1 nogil:
    """One method decides most small boards, so it runs first."""
    if searches.start.tiles > SMALL_BOARD_TILES or not may_use(searches.task, HEAD_START):
        return PAUSED
    if exact == PAIRINGS:
        return take_turn(searches, PAIRINGS, PAIRINGS_HEAD_START * share)
    if exact == BEST_FIRST and with_repair:
        return take_turn(searches, REPAIR, searches.start.tiles // TILES_A_REPAIR_SHARE * share)
    return PAUSED


cdef int take_turns(Task* task, Provers* provers, const Grid* start, int exact) except -1 nogil:
    cdef int64_t share = <int64_t>FIRST_SHARE_STEPS * WORK_A_STEP * start.tiles
    cdef int64_t least_share = 0  # for the exact search, whose set-up may take a step a pair
    cdef int prover = prover_for(task, start), finding = UNDECIDED, outcome
    cdef bint with_parts = method_fits(SEALED_PARTS, task, start) and may_start(SEALED_PARTS, task)
    cdef bint with_repair = method_fits(REPAIR, task, start) and may_start(REPAIR, task)
    cdef bint with_prover = prover != NO_METHOD and not has_given_up(provers)
    cdef bint with_exact = exact != NO_METHOD and may_start(exact, task)
    cdef bint with_endgames = (
        with_repair and exact == DEPTH_FIRST and start.tiles > FEWEST_TILES_FOR_ENDGAMES
        and may_use(task, ENDGAME)
    )
    cdef Searches searches
    if exact == PAIRINGS and start.tiles > SMALL_BOARD_TILES and with_repair:
        least_share = WORK_A_STEP * min(count_pairs(start), <int64_t>LONGEST_WAIT)
    begin_from(&searches, task, start, 0)
    searches.provers = provers
    if with_exact and not with_parts:
        finding = finding_of(take_head_start(&searches, exact, with_repair, share))
    while finding == UNDECIDED and (with_exact or with_repair or with_prover):
        if with_parts:
            outcome = take_turn(&searches, SEALED_PARTS, shares_of(SEALED_PARTS, start) * share)
            if outcome == IMPOSSIBLE:
                return SEALED_OFF
            with_parts = outcome == PAUSED
        if with_repair:
            if take_turn(&searches, REPAIR, repair_work(task, start, exact, share)) == CLEARED:
                return SOLVED
        if with_endgames:  # it costs the other methods their state, which is worth little here
            if redo_endgame(task, start, min(ENDGAME_SHARES * share, <int64_t>MOST_ENDGAME_WORK)):
                return SOLVED
            begin_from(&searches, task, start, 0)
            searches.provers = provers
        if with_prover and not runs_side_by_side(&searches):
            outcome = take_turn(&searches, prover, prover_work(task, start, prover, share))
            finding = finding_of(outcome)
        if with_exact and share >= least_share and finding == UNDECIDED:
            finding = finding_of(take_turn(&searches, exact, shares_of(exact, start) * share))
            # It pauses only between dead ends, which on a large board may be far apart.
            share += max(work_done(&task.budget) - task.pause_at, 0) // shares_of(exact, start)
        with_prover &= not has_given_up(provers)
        share += share * (RACING_GROWTH_PERCENT if with_prover else GROWTH_PERCENT) // 100
    return OUT_OF_MEMORY if finding == UNDECIDED else finding


cdef int start_again(Task* task, Provers* provers, const Grid* start) except -1 nogil:
    """Go on after the memory cap. Without an exact search beside it, repair gets one more try."""
    cdef int exact = exact_search_for(task, start)
    if has_odd_kind(start):  # so it was greedy play that overflowed
        return ODD_KINDS
    if not task.best.length:
        return OUT_OF_MEMORY
    if task.overflows > 1 and (exact == NO_METHOD or not may_start(exact, task)):
        return OUT_OF_MEMORY
    return take_turns(task, provers, start, exact)


cdef int find_verdict(Task* task, Provers* provers, const Grid* start) except -1 nogil:
    """Return a Finding. A limit raises, and leaves `task.best` a legal line.

    After OverMemoryCap, count it in `task.overflows` and call again with the same `provers`,
    which the caller frees.
    """
    if task.overflows:
        return start_again(task, provers, start)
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
    return take_turns(task, provers, start, exact_search_for(task, start))
