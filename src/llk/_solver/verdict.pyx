"""The order in which `solve` tries its methods: the cheapest first."""

from libc.stdint cimport INT64_MAX

from .._grid.grid cimport grid_copy, has_odd_kind
from .._grid.history cimport play_move
from .._grid.sequence cimport move_in
from .._pathfind cimport greedy_play
from .orders.search cimport search_orders
from .pairing.search cimport search_pairings
from .task cimport CLEARED, IMPOSSIBLE, free_scratch
from .trapped cimport has_trapped_tiles


cdef enum:
    SMALL_BOARD = 512  # tiles; up to here the whole board is searched at once
    FIRST_ENDGAME = 8  # moves


cdef int search_after(Task* task, const Grid* start, size_t opening) except -1 nogil:
    """Search exactly from the position that the best line reaches after `opening` moves."""
    cdef size_t i
    free_scratch(task)
    grid_copy(&task.grid, start)
    for i in range(opening):
        play_move(&task.grid, move_in(&task.best, i), NULL, &task.budget)
    task.opening = opening
    task.patience = 4 * task.grid.tiles if opening else INT64_MAX
    return search_orders(task) if start.falls else search_pairings(task)


cdef int find_verdict(Task* task, const Grid* start) except -1 nogil:
    cdef size_t endgame = FIRST_ENDGAME
    task.flood.arena = task.moves.flood.arena = &task.arena
    grid_copy(&task.grid, start)
    greedy_play(&task.grid, &task.flood, &task.budget, &task.best, NULL)
    if task.grid.tiles == 0:
        return SOLVED
    if has_odd_kind(&task.grid):
        return ODD_KINDS
    if task.best.length == 0:
        return NO_MOVE
    if start.tiles > SMALL_BOARD:
        if not start.falls and has_trapped_tiles(task, start):
            return TRAPPED
        # Greedy play on a large board goes wrong near the end. Redo ever more of it.
        while endgame < task.best.length:
            if search_after(task, start, task.best.length - endgame) == CLEARED:
                return SOLVED
            endgame *= 4
    return EXHAUSTED if search_after(task, start, 0) == IMPOSSIBLE else SOLVED
