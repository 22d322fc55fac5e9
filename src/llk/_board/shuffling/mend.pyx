"""Shuffling tiles, and mending a shuffle until it can be cleared.

Mending plays the board greedily. Whenever play sticks it swaps two of the remaining tiles so
that a move appears, and makes the same swap among the starting cells. Where walls leave tiles
stranded all the same, it starts again and forces every move, a line at a time.
The last resort is to pair the cells as dominoes.
"""

cimport cython
from libc.limits cimport INT_MAX
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free

from llk._board.position cimport Position
from llk._grid.grid cimport (
    ROWS, SIDES, WALL, WALLS_SEAL, Grid, cell_at, grid_free, has_odd_kind, holds, is_tile
)
from llk._grid.play cimport history_free, move_played
from llk._grid.sequence cimport Sequence, append_move, sequence_in
from llk._pathfind cimport unpadded
from llk._paths.flood cimport flood_free
from llk._support.budget cimport Budget, spend, unlimited, work_done
from llk._support.memory cimport ArrayBytes, bytes_in
from llk._support.rng cimport Rng, random_below, seeded

from llk._support.errors import BoardError

include "origins.pxi"
include "dealer.pxi"
include "forcing.pxi"
include "greedy.pxi"
include "rescuing.pxi"
include "rematching.pxi"


cdef enum:
    GAMES_OF_RESCUE = 4  # rescues may cost so many times the greedy game, and some spare work
    SPARE_WORK_A_TILE = 1 << 12
    MOST_SPARE_WORK = 1 << 26
    FEWEST_ATTEMPTS = 3
    MOST_ATTEMPTS = 200


def shuffle(kinds: object, uint64_t seed) -> None:
    """Shuffle a contiguous uint8 array in place. A seed's order must never change.

    In a 2-D array, each row is shuffled with the seed after that of the row before.
    """
    cdef ArrayBytes tiles = bytes_in(kinds, to_write=True)
    cdef Budget budget = unlimited()
    cdef Py_ssize_t count = kinds.shape[kinds.ndim - 1], row
    with nogil:
        for row in range(<Py_ssize_t>tiles.count // max(count, 1)):
            shuffle_row(tiles.first + row * count, count, seeded(seed + row), &budget)


cdef int shuffle_row(uint8_t* tiles, Py_ssize_t count, Rng rng, Budget* budget) except -1 nogil:
    cdef Py_ssize_t i, other
    for i in range(count - 1, 0, -1):
        other = random_below(&rng, i + 1)
        tiles[i], tiles[other] = tiles[other], tiles[i]
        spend(budget, 1)
    return 0


cdef int clear_among_walls(
    Dealer* dealer, Matching* matching, const Grid* shuffled
) except -1 nogil:
    cdef int64_t spare_work = min(SPARE_WORK_A_TILE * <int64_t>shuffled.tiles, MOST_SPARE_WORK)
    cdef int attempts = min(max(MOST_SPARE_WORK // spare_work, FEWEST_ATTEMPTS), MOST_ATTEMPTS)
    cdef int64_t rescue_work = spare_work + GAMES_OF_RESCUE * work_done(&dealer.budget)
    # Along the pull, each line takes whole stacks, so the last tiles are no fringe left on walls.
    cdef int axis = shuffled.pulls[0].axis if shuffled.falls else ROWS
    cdef int attempt
    for attempt in range(attempts):
        start_afresh(dealer, shuffled)
        if attempt % 2:  # a few falling tiles may need some other first move
            dealer.cursor = random_below(&dealer.rng, shuffled.size)
            force_moves(dealer, 1, SHOWS)
        if force_the_rest(dealer, axis, rescue_work):
            return True
        axis = 1 - axis
        if attempt == 0:  # dominoes show, so the other axis gets its chance first
            continue
        if shuffled.falls:
            start_afresh(dealer, shuffled)
            play_as_dominoes(dealer, matching)
        else:
            replay_rematched(dealer, matching)
        if force_the_rest(dealer, axis, rescue_work):
            return True
    return False


cdef int fill_part(Dealer* dealer, Matching* scratch, int first) except -1 nogil:
    """Wall up every cell that walls do not part from this one, and count the tiles among them."""
    cdef Grid* grid = &dealer.grid
    cdef int tiles = 1, offset, other, side
    grid.cells[first], scratch.queued = WALL, 0
    queue_tile(scratch, first)
    while scratch.queued:
        scratch.queued -= 1
        offset = scratch.queue[scratch.queued]
        spend(&dealer.budget, SIDES)
        for side in range(SIDES):
            other = offset_beside(grid, offset, side)  # only the ring leads off the buffer's sides
            if 0 <= other < grid.size and grid.cells[other] != WALL:
                tiles += is_tile(grid.cells[other])
                grid.cells[other] = WALL
                queue_tile(scratch, other)
    return tiles


cdef int walled_in_tile(Dealer* dealer, Matching* scratch) except -1 nogil:
    """The offset of a tile in the smallest sealed part that has an odd number of them, or 0."""
    cdef int found = 0, fewest = INT_MAX, offset, tiles
    rewind(dealer)
    for offset in range(dealer.grid.size):
        if is_tile(dealer.grid.cells[offset]):
            tiles = fill_part(dealer, scratch, offset)
            if tiles % 2 and tiles < fewest:
                found, fewest = offset, tiles
    return found


cdef int stranded_tile(Dealer* dealer) except -1 nogil:
    """The offset where some tile that is left started."""
    cdef int offset = 0
    while not is_tile(dealer.grid.cells[offset]):
        offset += 1
    return start_of(dealer, cell_at(&dealer.grid, offset))


cdef int mend(Dealer* dealer, Matching* matching, const Grid* shuffled) except -1 nogil:
    cdef int offset
    if clear_with_few_swaps(dealer, shuffled):
        return 0
    if holds(shuffled, WALLS_SEAL) and (offset := walled_in_tile(dealer, matching)):
        with gil:
            raise BoardError(
                "found no arrangement of these tiles that can be cleared: the cell at "
                f"{unpadded(cell_at(shuffled, offset))} is walled in, alone or among an odd number"
            )
    if clear_among_walls(dealer, matching, shuffled):
        return 0
    offset = stranded_tile(dealer)
    with gil:
        raise BoardError(
            "found no arrangement of these tiles that can be cleared: walls or the turn limit left "
            f"the cell at {unpadded(cell_at(shuffled, offset))} without a partner"
        )


@cython.final
@cython.internal
cdef class DealerOwner:
    """Frees a dealer's memory, however its work ends."""

    cdef Dealer dealer
    cdef Matching matching

    def __dealloc__(self):
        grid_free(&self.dealer.deal)
        grid_free(&self.dealer.grid)
        history_free(&self.dealer.history)
        origins_free(&self.dealer.origins)
        free(self.dealer.undone)
        flood_free(&self.dealer.flood)
        matching_free(&self.matching)


def mend_into(
    Position target not None, Position shuffled not None, uint64_t seed, line: object = None
) -> None:
    """Load a new board with a solvable arrangement of the shuffled one, or raise BoardError.

    No other thread may see the shuffled board. `line`, an int32 (tiles // 2, 2, 2) array, gets
    moves that clear the new one.
    """
    cdef DealerOwner owner = DealerOwner()
    cdef Dealer* dealer = &owner.dealer
    cdef Sequence moves = Sequence(NULL, 0, 0) if line is None else sequence_in(line)
    shuffled.snapshot(&dealer.deal)
    if has_odd_kind(&dealer.deal):
        raise BoardError("tiles come in pairs, so a kind with an odd number cannot be mended")
    dealer.rng, dealer.budget = seeded(~seed), unlimited()
    with nogil:
        mend(dealer, &owner.matching, &shuffled.grid)
    while moves.length < min(moves.capacity, dealer.history.count):
        append_move(&moves, move_played(&dealer.history, moves.length))
    target.adopt(&dealer.deal)
