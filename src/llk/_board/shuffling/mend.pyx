"""Shuffling tiles, and mending a shuffle until it can be cleared.

Mending plays the board greedily. Whenever play sticks it swaps two of the remaining tiles so
that a move appears. Taking every move back then carries the swaps to the starting cells.
Where walls leave tiles stranded all the same, it repairs that line of play and plays it again.
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int64_t, uint8_t, uint64_t

from llk._board.position cimport Position
from llk._grid.grid cimport Grid, grid_free, has_odd_kind
from llk._grid.play cimport history_free, move_played
from llk._grid.sequence cimport Sequence, append_move, sequence_in
from llk._pathfind cimport WORK_A_GREEDY_MOVE, greedy_play
from llk._paths.flood cimport flood_free
from llk._support.budget cimport Budget, spend, unlimited, work_done
from llk._support.rng cimport Rng, random_below, seeded

include "forcing.pxi"
include "rematching.pxi"


cdef enum:
    FREE_WORK = 1 << 23  # that greedy play may waste before its swaps are rationed by time
    PATIENCE = 8  # work a cell that each later spell of it may waste
    CELLS_TO_TRY = 1 << 21  # summed over the times that the board is played
    FEWEST_ATTEMPTS = 3
    MOST_PLAYS = 2000
    REPAIRS_IN_VAIN = 12  # in a row, before a fresh attempt


def shuffle(kinds: object, uint64_t seed) -> None:
    """Shuffle a contiguous uint8 array in place. A seed's order must never change.

    In a 2-D array, each row is shuffled with the seed after that of the row before.
    """
    cdef Py_buffer view
    cdef Budget budget = unlimited()
    cdef Py_ssize_t count = kinds.shape[kinds.ndim - 1], row
    PyObject_GetBuffer(kinds, &view, PyBUF_WRITABLE)
    try:
        with nogil:
            for row in range(view.len // max(count, 1)):
                shuffle_row(<uint8_t*>view.buf + row * count, count, seeded(seed + row), &budget)
    finally:
        PyBuffer_Release(&view)


cdef int shuffle_row(uint8_t* tiles, Py_ssize_t count, Rng rng, Budget* budget) except -1 nogil:
    cdef Py_ssize_t i, other
    for i in range(count - 1, 0, -1):
        other = random_below(&rng, i + 1)
        tiles[i], tiles[other] = tiles[other], tiles[i]
        spend(budget, 1)
    return 0


cdef int64_t play_greedily(Dealer* dealer, int64_t free_until) except -1 nogil:
    """Returns how many moves it is short of paying for its work."""
    cdef Grid* grid = &dealer.grid
    cdef int64_t start = max(work_done(&dealer.budget), free_until)
    cdef int64_t patience = start - work_done(&dealer.budget) + PATIENCE * <int64_t>grid.size
    cdef int tiles = grid.tiles
    greedy_play(grid, &dealer.flood, &dealer.budget, NULL, &dealer.history, patience)
    return max((work_done(&dealer.budget) - start) // WORK_A_GREEDY_MOVE - (tiles - grid.tiles), 0)


cdef int clear_with_few_swaps(Dealer* dealer) except -1 nogil:
    # Finding that play is stuck costs a sweep of the board. So that it happens only so often,
    # the number of moves forced at once keeps doubling, and makes up for what greedy play wasted.
    cdef int times_stuck = 0, times_per_doubling = 4 if dealer.grid.size <= SMALL_BOARD_CELLS else 1
    cdef int64_t free_until = work_done(&dealer.budget) + FREE_WORK, moves
    while True:
        moves = min(play_greedily(dealer, free_until), dealer.grid.tiles)
        times_stuck += 1
        moves = max(moves, 1 << min(times_stuck // times_per_doubling, 30))
        dealer.cursor = random_below(&dealer.rng, dealer.grid.size)
        if not dealer.grid.tiles or not force_moves(dealer, moves, 0):
            return 0


cdef int clear_at_random(Dealer* dealer) except -1 nogil:
    """The one way that can come upon any order of moves, which a few falling tiles may need."""
    dealer.cursor = random_below(&dealer.rng, dealer.grid.size)
    while force_moves(dealer, 1, 0):
        dealer.cursor = random_below(&dealer.rng, dealer.grid.size)
    return 0


cdef int play_afresh(Dealer* dealer, Matching* matching, int attempt) except -1 nogil:
    """The ways take turns. Few swaps leave a deal closest to chance, so that one goes first."""
    cdef int turn = attempt % 4
    take_all_back(dealer)
    if turn == 0:
        return clear_with_few_swaps(dealer)
    if turn == 2 and dealer.grid.falls:
        return play_as_dominoes(dealer, matching)
    if turn == 1 or dealer.grid.size > SMALL_BOARD_CELLS:
        return force_nooks_first(dealer)
    return clear_at_random(dealer)


cdef int replay_while_it_helps(Dealer* dealer, Matching* matching) except -1 nogil:
    """Play again for as long as that strands ever fewer tiles. Returns how often it did."""
    cdef int repairs = 0, in_vain = 0, fewest = dealer.grid.tiles
    while dealer.grid.tiles and in_vain < REPAIRS_IN_VAIN:
        if dealer.grid.falls:
            replay_loosened(dealer, matching)
        else:
            replay_rematched(dealer, matching, repairs == 0)
        in_vain = 0 if dealer.grid.tiles < fewest else in_vain + 1
        repairs, fewest = repairs + 1, min(fewest, dealer.grid.tiles)
    return repairs


cdef int clear_by_swaps(Dealer* dealer, Matching* matching) except -1 nogil:
    """Whether some swaps let it clear the board, which it then leaves played."""
    cdef Grid* grid = &dealer.grid
    cdef int most_plays = min(CELLS_TO_TRY // grid.size, <int>MOST_PLAYS)
    cdef int attempt = 0, repairs = 0
    if has_odd_kind(grid) or has_walled_in_tile(grid):
        return False
    while grid.tiles and (attempt < FEWEST_ATTEMPTS or attempt + repairs < most_plays):
        play_afresh(dealer, matching, attempt)
        attempt += 1
        repairs += replay_while_it_helps(dealer, matching)
    return grid.tiles == 0


@cython.final
@cython.internal
cdef class DealerOwner:
    """Frees a dealer's memory, however its work ends."""

    cdef Dealer dealer
    cdef Matching matching

    def __dealloc__(self):
        grid_free(&self.dealer.grid)
        history_free(&self.dealer.history)
        flood_free(&self.dealer.flood)
        matching_free(&self.matching)


def mend_into(
    Position target not None, Position shuffled not None, uint64_t seed, line: object = None
) -> bool:
    """Load a new board with a solvable arrangement of the shuffled one, if any is found.

    `line`, an int32 (tiles // 2, 2, 2) array, gets moves that clear it.
    """
    cdef DealerOwner owner = DealerOwner()
    cdef Dealer* dealer = &owner.dealer
    cdef Sequence moves = Sequence(NULL, 0, 0) if line is None else sequence_in(line)
    shuffled.snapshot(&dealer.grid)
    dealer.rng, dealer.budget = seeded(~seed), unlimited()
    with nogil:
        if not clear_by_swaps(dealer, &owner.matching):
            with gil:
                return False
        while moves.length < min(moves.capacity, dealer.history.count):
            append_move(&moves, move_played(&dealer.history, moves.length))
        take_all_back(dealer)
    target.adopt(&dealer.grid)
    return True
