# Clearing a shuffle with few swaps: greedy play, and a forced move whenever it sticks.
#
# Uses dealer.pxi, forcing.pxi

from libc.limits cimport INT_MAX
from libc.stdint cimport INT64_MAX, int64_t

from llk._grid.grid cimport Cell, Grid, Move
from llk._pathfind cimport find_move, greedy_play, sweep_reset
from llk._paths.sweep cimport Sweep
from llk._support.budget cimport work_done
from llk._support.rng cimport random_below


cdef enum:
    SWAPS_TRIED = 16  # on a tiny board, for each that is made
    STICKS_A_DOUBLING = 16  # on a small board; a large one doubles twice at each
    TILES_A_HOPELESS_MOVE = 128  # with more moves than that to force, greedy play is given up
    WORK_A_GREEDY_MOVE = 64  # that finding one may take without counting as waste
    FREE_WORK = 1 << 23  # that greedy play may waste before moves are forced to make up for it
    PATIENCE = 4  # work a cell that each later spell of it may waste


cdef int64_t play_greedily(Dealer* dealer, int64_t patience) except -1 nogil:
    """Play until it is stuck, or has wasted so much work in searching. Return the waste."""
    cdef int64_t waste = 0, work_before
    cdef Sweep sweep
    cdef Move move
    cdef bint has_move = True
    sweep_reset(&sweep, &dealer.grid)
    while has_move and waste <= patience:
        work_before = work_done(&dealer.budget)
        has_move = find_move(&sweep, &dealer.flood, &dealer.grid, &dealer.budget, &move)
        waste += work_done(&dealer.budget) - work_before - WORK_A_GREEDY_MOVE
        if has_move:
            play_pair(dealer, move)
    return max(waste, 0)


cdef int tiles_left_by(Dealer* dealer, const Choice* choice) except -1 nogil:
    """Try the swap and greedy play after it, and take both back."""
    cdef size_t moves_before = dealer.history.count
    cdef Cell watched = choice.twin
    cdef Move move
    force(dealer, choice)
    play_greedily(dealer, INT64_MAX)
    cdef int left = dealer.grid.tiles
    while dealer.history.count > moves_before:
        take_back(dealer, &move, &watched)
    swap_tiles(dealer, choice.twin, choice.move.b)
    return left


cdef int force_best_swap(Dealer* dealer) except -1 nogil:
    """Of some hidden swaps, make the one after which play goes furthest. Say if there was any."""
    cdef int fewest = INT_MAX, left
    cdef Choice choice, best
    for _ in range(SWAPS_TRIED):
        dealer.cursor = random_below(&dealer.rng, dealer.grid.size)
        if not fewest or not choose_next(dealer, HIDDEN, &choice):
            break
        if (left := tiles_left_by(dealer, &choice)) < fewest:
            fewest, best = left, choice
    if fewest < INT_MAX:
        force(dealer, &best)
    return fewest < INT_MAX


cdef int clear_with_few_swaps(Dealer* dealer, const Grid* shuffled) except -1 nogil:
    """Say whether it cleared the board.

    Finding that play is stuck costs a sweep of the board. So that it happens only so often, the
    number of moves forced at once keeps doubling, and makes up for what greedy play wasted.
    """
    cdef Grid* grid = &dealer.grid
    cdef bint is_small = shuffled.size <= SMALL_BOARD_CELLS
    cdef int64_t free_work = FREE_WORK, owed = 0
    cdef int times_stuck = 0, doublings, moves
    start_afresh(dealer, shuffled)
    if grid.falls:  # this makes the same moves, but bounds the history
        play_greedily(dealer, INT64_MAX)
    else:
        greedy_play(grid, &dealer.flood, &dealer.budget, NULL, &dealer.history)
    while grid.tiles:
        if grid.size <= TINY_BOARD_CELLS and force_best_swap(dealer):
            play_greedily(dealer, INT64_MAX)
            continue
        doublings = times_stuck // STICKS_A_DOUBLING if is_small else 2 * times_stuck
        moves = min(max(owed, 1 << min(doublings, 30)), grid.tiles)
        if not is_small and moves > shuffled.tiles // TILES_A_HOPELESS_MOVE:
            force_moves(dealer, grid.tiles, SHOWS)  # passing tiles over would leave dear strays
            break
        dealer.cursor = random_below(&dealer.rng, grid.size)
        if not force_moves(dealer, moves, HIDDEN) and not force_moves(dealer, moves, SHOWS):
            return False
        free_work -= play_greedily(dealer, free_work + PATIENCE * <int64_t>grid.size)
        owed, free_work = -free_work // WORK_A_GREEDY_MOVE, max(free_work, 0)
        times_stuck += 1
    return grid.tiles == 0
