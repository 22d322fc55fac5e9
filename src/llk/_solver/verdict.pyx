"""The order in which `solve` tries its methods, and how they share the work."""

from libc.stdint cimport int64_t

from .._grid.grid cimport count_pairs, grid_copy, has_odd_kind
from .._grid.history cimport play_move
from .._grid.sequence cimport move_in
from .._pathfind cimport greedy_play
from .._support.budget cimport WORK_A_STEP, spend, work_done
from .exact cimport UNSTARTED, Exact, search_exactly
from .orders.ranking cimport can_rank
from .parts cimport search_parts
from .repair.annealing cimport Annealing, anneal, annealing_init
from .task cimport CLEARED, IMPOSSIBLE, PAUSED, free_scratch
from .trapped cimport has_trapped_tiles


cdef enum:
    SMALL_BOARD = 256  # tiles; up to here the exact search decides more boards than repair does
    LARGE_BOARD = 1 << 14  # cells; from here a trial of repair costs more than a short endgame
    HUGE_BOARD = 1 << 21  # cells; from here repair does not fit in memory
    SHORTEST_ENDGAME = 8  # moves
    LONGEST_QUICK_ENDGAME = 128
    ENDGAME_STEPS = 1000  # a tile
    FIRST_SHARE_STEPS = 32  # a tile
    LONGEST_WAIT = 1 << 18  # steps in a share
    LION = 16  # times the work of the other method


cdef inline void allow(Task* task, int64_t work) noexcept nogil:
    task.pause_at = work_done(&task.budget) + work


cdef int go_to(Task* task, const Grid* start, size_t opening) except -1 nogil:
    """Start afresh from the position that the best line reaches after so many moves."""
    cdef size_t i
    free_scratch(task)
    spend(&task.budget, start.size // 8)
    grid_copy(&task.grid, start)
    for i in range(opening):
        play_move(&task.grid, move_in(&task.best, i), NULL, &task.budget)
    task.opening = opening
    return 0


cdef int redo_endgame(Task* task, const Grid* start) except -1 nogil:
    """Greedy play on a large board goes wrong near the end. Search ever more of that."""
    cdef size_t moves = SHORTEST_ENDGAME
    cdef Exact exact
    while moves < task.best.length and (moves <= LONGEST_QUICK_ENDGAME or start.size >= HUGE_BOARD):
        go_to(task, start, task.best.length - moves)
        allow(task, <int64_t>ENDGAME_STEPS * WORK_A_STEP * task.grid.tiles)
        exact.method = UNSTARTED
        if search_exactly(&exact, task) == CLEARED:
            return True
        moves *= 4
    return False


cdef int take_turns(Task* task, const Grid* start, bint with_exact) except -1 nogil:
    """Each method finds wins that the other misses. The shares grow, so that none ends early."""
    cdef int64_t share = <int64_t>FIRST_SHARE_STEPS * WORK_A_STEP * start.tiles
    cdef bint is_small = start.tiles <= SMALL_BOARD, has_annealed = False
    cdef bint with_parts = start.falls and not task.overflows
    cdef bint with_repair = start.size < HUGE_BOARD and not task.exact_only
    cdef int64_t least_share = 0  # for the exact search, whose set-up may take a step a pair
    cdef int outcome
    cdef Annealing annealing
    cdef Exact exact
    exact.method = UNSTARTED
    if not (is_small or start.falls):
        least_share = WORK_A_STEP * min(count_pairs(start), <int64_t>LONGEST_WAIT)
    go_to(task, start, 0)
    if is_small and not start.falls and with_exact:  # the standard game, which rarely needs more
        allow(task, 64 * share)
        outcome = search_exactly(&exact, task)
        if outcome != PAUSED:
            return SOLVED if outcome == CLEARED else EXHAUSTED
    while with_exact or with_repair:
        if with_parts:
            outcome = search_parts(task, start, share)
            if outcome == IMPOSSIBLE:
                return SEALED_OFF
            with_parts = outcome == PAUSED
        if with_repair:
            if not has_annealed:
                annealing_init(&annealing, task, start)
                has_annealed = True
            allow(task, share if is_small else LION * share)
            if anneal(&annealing) == CLEARED:
                return SOLVED
        if with_exact and (share >= least_share or not with_repair):
            allow(task, LION * share if is_small else share)
            outcome = search_exactly(&exact, task)
            if outcome != PAUSED:
                return SOLVED if outcome == CLEARED else EXHAUSTED
            # It pauses only between dead ends, which on a large board may be far apart.
            share += max(work_done(&task.budget) - task.pause_at, 0) // (LION if is_small else 1)
        share += share // 2
    return OUT_OF_MEMORY


cdef int find_verdict(Task* task, const Grid* start) except -1 nogil:
    if task.overflows:  # Of the exact searches, only best-first goes another way the next time.
        if start.falls and can_rank(start):
            return take_turns(task, start, True)
        if has_odd_kind(start):  # greedy play itself overflowed
            return ODD_KINDS
        if task.overflows > 1 or not task.best.length:
            return OUT_OF_MEMORY
        return take_turns(task, start, False)
    task.flood.arena = task.moves.flood.arena = &task.arena
    grid_copy(&task.grid, start)
    greedy_play(&task.grid, &task.flood, &task.budget, &task.best, NULL)
    if task.grid.tiles == 0:
        return SOLVED
    if has_odd_kind(&task.grid):
        return ODD_KINDS
    if task.best.length == 0:
        return NO_MOVE
    if start.tiles > SMALL_BOARD and not start.falls and has_trapped_tiles(task, start):
        return TRAPPED
    if start.size >= LARGE_BOARD and redo_endgame(task, start):
        return SOLVED
    return take_turns(task, start, True)
