# The pairing search's view of a grid: every pair of equal tiles, with a variable that says
# whether the pairing has it.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from ..._grid.grid cimport Cell, put_tile, take_tile
from ..._paths.cellset cimport CellSet, bit_for, remove_bit, add_bit, intersect
from ..._paths.flood cimport flood_between
from ..._paths.lanes cimport joined_unless
from ..._support.budget cimport spend
from ..task cimport Task
from .clauses cimport Clauses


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
    CellSet blockers  # as of its last test: it stays closed while none of these is gone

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
    CellSet gone  # the cells of the taken tiles
    int gone_with_bit[256]
    int test_cost  # what a pair test is charged to the budget

cdef int pairs_init(Pairs* pairs, Task* task) except -1 nogil


cdef inline bint may_be_open(const Pairs* pairs, const Pair* pair) noexcept nogil:
    return intersect(&pair.blockers, &pairs.gone)


cdef inline int is_open(Pairs* pairs, Pair* pair) except -1 nogil:
    """Whether a route joins the two cells, whether or not their tiles are still there."""
    cdef Task* task = pairs.task
    spend(&task.budget, pairs.test_cost)
    memset(&pair.blockers, 0, sizeof(CellSet))
    if joined_unless(&task.grid, pair.a.cell, pair.b.cell, &pair.blockers):
        add_bit(&pair.blockers, ALWAYS_GONE)
        return True
    if task.grid.max_turns <= 2:
        return False
    add_bit(&pair.blockers, ALWAYS_GONE)
    return flood_between(&task.flood, &task.grid, pair.a.cell, pair.b.cell, &task.budget)


cdef inline void take(Pairs* pairs, Tile* tile) noexcept nogil:
    cdef int bit = bit_for(&pairs.task.grid, tile.cell)
    pairs.gone_with_bit[bit] += 1
    add_bit(&pairs.gone, bit)
    tile.present = False
    take_tile(&pairs.task.grid, tile.cell)
    pairs.taken[pairs.taken_count] = tile
    pairs.taken_count += 1


cdef inline void put_back(Pairs* pairs, int keep) noexcept nogil:
    """Return all but the first `keep` tiles taken."""
    cdef Tile* tile
    cdef int bit
    while pairs.taken_count > keep:
        pairs.taken_count -= 1
        tile = pairs.taken[pairs.taken_count]
        bit = bit_for(&pairs.task.grid, tile.cell)
        pairs.gone_with_bit[bit] -= 1
        if not pairs.gone_with_bit[bit]:
            remove_bit(&pairs.gone, bit)
        tile.present = True
        put_tile(&pairs.task.grid, tile.cell, tile.kind)
