# The pairing search's view of a grid: every pair of equal tiles, with a variable that says
# whether the pairing has it.

from libc.stdint cimport uint8_t

from ..._grid.grid cimport Cell, put_tile, take_tile
from ..._paths.cellset cimport CellSet, bit_for, remove_bit, add_bit, intersect
from ..._support.budget cimport WORK_A_STEP, spend
from ..task cimport Task
from .clauses cimport Clauses
from .sight cimport Probe, Sight, refresh, sees, sight_flip


cdef enum:
    ALWAYS_GONE = 0  # the bit of a corner of the ring; among a pair's blockers, it means "test me"

cdef struct Tile:
    Cell cell
    uint8_t kind
    uint8_t present
    uint8_t is_key  # see conflict.pyx

cdef struct Pair:
    Tile* a
    Tile* b
    int variable
    Probe probe

cdef struct Pairs:
    Task* task
    Clauses clauses  # at first, only that each tile has exactly one partner
    Tile* tiles  # kind by kind
    int tile_count
    Pair* all  # in the order of their variables
    int count
    int* first_of_variable  # an index into `all`; one more entry marks the end
    int variable_count
    Tile** taken  # oldest first
    int taken_count
    Sight* sight  # if it suits the grid. Otherwise the grid itself is played on, with these:
    CellSet* blockers  # by pair, as of its last test: it stays closed while none of them is gone
    CellSet gone  # the cells of the taken tiles
    int gone_with_bit[256]
    int test_cost  # what a pair test is charged to the budget

cdef int pairs_init(Pairs* pairs, Task* task) except -1 nogil
cdef int test_on_grid(Pairs* pairs, const Pair* pair) except -1 nogil


cdef inline int next_open(Pairs* pairs, Pair** listed, int first, int end) except -1 nogil:
    """The index of the first listed pair from `first` on whose cells a route joins, or `end`.

    Their tiles need not be there. Routes opened since `begin_round` may be missed.
    """
    cdef const Sight* sight = pairs.sight
    if sight != NULL:
        while first < end and not sees(sight, &listed[first].probe):
            first += 1
        return first
    while first < end and not (
        intersect(&pairs.blockers[listed[first] - pairs.all], &pairs.gone)
        and test_on_grid(pairs, listed[first])
    ):
        first += 1
    return first


cdef inline int begin_round(Pairs* pairs, int tests) except -1 nogil:
    if pairs.sight != NULL:
        refresh(pairs.sight)
    return spend(&pairs.task.budget, WORK_A_STEP + 2 * tests)


cdef inline void take(Pairs* pairs, Tile* tile) noexcept nogil:
    cdef int bit
    tile.present = False
    pairs.taken[pairs.taken_count] = tile
    pairs.taken_count += 1
    if pairs.sight != NULL:
        sight_flip(pairs.sight, tile.cell)
    else:
        bit = bit_for(&pairs.task.grid, tile.cell)
        pairs.gone_with_bit[bit] += 1
        add_bit(&pairs.gone, bit)
        take_tile(&pairs.task.grid, tile.cell)


cdef inline void put_back(Pairs* pairs, int keep) noexcept nogil:
    """Return all but the first `keep` tiles taken."""
    cdef Tile* tile
    cdef int bit
    while pairs.taken_count > keep:
        pairs.taken_count -= 1
        tile = pairs.taken[pairs.taken_count]
        tile.present = True
        if pairs.sight != NULL:
            sight_flip(pairs.sight, tile.cell)
            continue
        bit = bit_for(&pairs.task.grid, tile.cell)
        pairs.gone_with_bit[bit] -= 1
        if not pairs.gone_with_bit[bit]:
            remove_bit(&pairs.gone, bit)
        put_tile(&pairs.task.grid, tile.cell, tile.kind)
