# The order in which `solve` tries its methods, and how they share the work.
#
# Greedy play and a few quick proofs come first. Then the methods that fit take turns, because each
# finds wins that the others miss. The shares grow, so that a method which needs long gets it.
#
# Uses methods.pxi, task.pxi, trapped.pxi, tunables.pxi

from libc.stdint cimport int64_t

from llk._grid.grid cimport (
    NOTHING_FALLS, ONLY_CELLS_MATTER, count_pairs, grid_copy, has_odd_kind, holds
)
from llk._pathfind cimport greedy_play
from llk._support.budget cimport WORK_A_STEP, work_done


cpdef enum Finding:
    SOLVED, ODD_KINDS, NO_MOVE, TRAPPED, SEALED_OFF, EXHAUSTED
    OUT_OF_TIME, OUT_OF_WORK, OUT_OF_MEMORY

cdef struct Rota:  # the methods that take turns, in their order
    bint with_parts, with_repair, with_endgames
    int prover, exact  # either may be NO_METHOD
    int64_t share  # of work; a turn is some number of these
    int64_t least_share  # for the exact search, whose set-up may take a step a pair


cdef inline bint is_small(const Task* task) noexcept nogil:
    return task.start.tiles <= SMALL_BOARD_TILES


cdef inline int shares_of(int method, const Task* task) noexcept nogil:
    return METHODS[method].small_shares if is_small(task) else METHODS[method].large_shares


cdef inline bint may_start(int method, const Task* task) noexcept nogil:
    return method != NO_METHOD and task.overflows <= METHODS[method].restarts


cdef Rota draw_up_rota(const Searches* searches) noexcept nogil:
    cdef const Task* task = searches.task
    cdef int exact = first_fit(task, &task.start, PAIRINGS, DEPTH_FIRST)
    cdef int prover = first_fit(task, &task.start, DIAGRAM, BREADTH_FIRST)
    cdef Rota rota
    rota.with_parts = may_start(first_fit(task, &task.start, SEALED_PARTS, SEALED_PARTS), task)
    rota.with_repair = may_start(first_fit(task, &task.start, REPAIR, REPAIR), task)
    rota.with_endgames = (
        rota.with_repair and exact == DEPTH_FIRST and task.start.tiles > FEWEST_TILES_FOR_ENDGAMES
        and may_use(task, ENDGAME)
    )
    rota.prover = NO_METHOD if prover_has_given_up(searches) else prover
    rota.exact = exact if may_start(exact, task) else NO_METHOD
    rota.share, rota.least_share = <int64_t>FIRST_SHARE_STEPS * WORK_A_STEP * task.start.tiles, 0
    if exact == PAIRINGS and rota.with_repair and not is_small(task):
        rota.least_share = WORK_A_STEP * min(count_pairs(&task.start), <int64_t>LONGEST_WAIT)
    return rota


cdef int redo_endgame(Searches* searches, int64_t least_work) except -1 nogil:
    """Greedy play on a large board goes wrong near the end. Search ever more of that."""
    cdef Task* task = searches.task
    cdef size_t moves = SHORTEST_ENDGAME
    cdef bint leaves_rest_to_repair = task.start.size < METHODS[<int>REPAIR].most_cells
    cdef int64_t work
    cdef int exact
    while moves < task.best.length:
        if moves > LONGEST_QUICK_ENDGAME and leaves_rest_to_repair:
            break
        begin_from(searches, task.best.length - moves)
        exact = first_fit(task, &task.grid, PAIRINGS, DEPTH_FIRST)
        work = max(<int64_t>ENDGAME_STEPS * WORK_A_STEP * task.grid.tiles, least_work)
        if exact != NO_METHOD and take_turn(searches, exact, work) == CLEARED:
            return True
        moves *= 4
    return False


cdef int take_head_start(Searches* searches, const Rota* rota) except -1 nogil:
    """One method decides most small boards, so it runs first."""
    cdef const Task* task = searches.task
    if rota.with_parts or not is_small(task) or not may_use(task, HEAD_START):
        return PAUSED
    if rota.exact == PAIRINGS:
        return take_turn(searches, PAIRINGS, PAIRINGS_HEAD_START * rota.share)
    if rota.exact == BEST_FIRST and rota.with_repair:
        return take_turn(searches, REPAIR, task.start.tiles // TILES_A_REPAIR_SHARE * rota.share)
    return PAUSED


cdef int take_repair_turn(Searches* searches, const Rota* rota) except -1 nogil:
    """Beside best first, repair clears a small board at once or seldom, and it uses one thread."""
    cdef int64_t work = shares_of(REPAIR, searches.task) * rota.share
    if rota.exact == BEST_FIRST and is_small(searches.task) and is_hard(searches.task):
        work = rota.share // LATE_REPAIR_CUT
    if take_turn(searches, REPAIR, work) == CLEARED:
        return CLEARED
    if rota.with_endgames:  # it costs the other methods their state, which is worth little here
        if redo_endgame(searches, min(ENDGAME_SHARES * rota.share, <int64_t>MOST_ENDGAME_WORK)):
            return CLEARED
        begin_from(searches, 0)
    return PAUSED


cdef int take_prover_turn(Searches* searches, const Rota* rota) except -1 nogil:
    """The longer a board holds out, the likelier it is lost, and the more the diagram gets."""
    cdef int64_t shares = shares_of(rota.prover, searches.task)
    cdef int64_t earned = work_done(&searches.task.budget) // (STEPS_A_DIAGRAM_SHARE * WORK_A_STEP)
    if rota.prover == DIAGRAM:
        shares = min(shares, FIRST_DIAGRAM_SHARES + earned)
    return take_turn(searches, rota.prover, shares * rota.share)


cdef int take_exact_turn(Searches* searches, Rota* rota) except -1 nogil:
    """It pauses only at a dead end, which may come late. The share grows by what it overran."""
    cdef const Task* task = searches.task
    cdef int shares = shares_of(rota.exact, task)
    cdef int outcome = take_turn(searches, rota.exact, shares * rota.share)
    rota.share += max(work_done(&task.budget) - task.pause_at, 0) // shares
    return outcome


cdef int take_turns(Searches* searches, Rota* rota) except -1 nogil:
    """Return a Finding."""
    cdef int outcome, of_parts, growth
    begin_from(searches, 0)
    outcome = take_head_start(searches, rota)
    while outcome == PAUSED:
        if not rota.with_repair and rota.prover == rota.exact == NO_METHOD:
            return OUT_OF_MEMORY
        if rota.with_parts:
            of_parts = take_turn(
                searches, SEALED_PARTS, shares_of(SEALED_PARTS, searches.task) * rota.share
            )
            if of_parts == IMPOSSIBLE:
                return SEALED_OFF
            rota.with_parts = of_parts == PAUSED
        if rota.with_repair:
            outcome = take_repair_turn(searches, rota)
        if outcome == PAUSED and rota.prover != NO_METHOD and not runs_side_by_side(searches):
            outcome = take_prover_turn(searches, rota)
        if outcome == PAUSED and rota.exact != NO_METHOD and rota.share >= rota.least_share:
            outcome = take_exact_turn(searches, rota)
        if prover_has_given_up(searches):
            rota.prover = NO_METHOD
        growth = GROWTH_PERCENT if rota.prover == NO_METHOD else RACING_GROWTH_PERCENT
        rota.share += rota.share * growth // 100
    return SOLVED if outcome == CLEARED else EXHAUSTED


cdef int start_again(Searches* searches) except -1 nogil:
    """Go on after the memory cap. Without an exact search beside it, repair gets one more try."""
    cdef const Task* task = searches.task
    cdef Rota rota = draw_up_rota(searches)
    if has_odd_kind(&task.start):  # so it was greedy play that overflowed
        return ODD_KINDS
    if not task.best.length or task.overflows > 1 and rota.exact == NO_METHOD:
        return OUT_OF_MEMORY
    return take_turns(searches, &rota)


cdef int find_verdict(Searches* searches) except -1 nogil:
    """Return a Finding. A limit raises, and leaves `task.best` a legal line.

    After OverMemoryCap, count it in `task.overflows` and call `start_again`.
    """
    cdef Task* task = searches.task
    task.flood.arena = task.moves.flood.arena = &task.arena
    grid_copy(&task.grid, &task.start)
    greedy_play(&task.grid, &task.flood, &task.budget, &task.best, NULL)
    if task.grid.tiles == 0:
        return SOLVED
    if has_odd_kind(&task.grid):
        return ODD_KINDS
    if task.best.length == 0:
        return NO_MOVE
    if not is_small(task) and holds(&task.start, ONLY_CELLS_MATTER | NOTHING_FALLS):
        if may_use(task, TRAPPED_TILES) and has_trapped_tiles(task):
            return TRAPPED
    if task.start.size >= LARGE_BOARD_CELLS and may_use(task, ENDGAME):
        if redo_endgame(searches, 0):
            return SOLVED
    cdef Rota rota = draw_up_rota(searches)
    return take_turns(searches, &rota)
