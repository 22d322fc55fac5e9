# The pairing search's view of a grid: every pair of equal tiles, with a variable that says
# whether the pairing has it.

from libc.stdint cimport uint8_t

from ._budget cimport spend
from ._flood cimport joined
from ._grid cimport Cell, put_tile, take_tile
from ._search_clauses cimport Clauses
from ._search_task cimport Task


cdef struct Tile:
    Cell cell
    uint8_t kind
    uint8_t present
    uint8_t is_key  # see _search_conflict

cdef struct Pair:
    Tile* a
    Tile* b
    int variable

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
    int test_cost  # what a pair test is charged to the budget

cdef int pairs_init(Pairs* pairs, Task* task) except -1 nogil


cdef inline int is_open(Pairs* pairs, const Pair* pair) except -1 nogil:
    """Whether a route joins the two cells, whether or not their tiles are still there."""
    cdef Task* task = pairs.task
    spend(&task.budget, pairs.test_cost + task.flood.work)
    return joined(&task.flood, &task.grid, pair.a.cell, pair.b.cell)


cdef inline void take(Pairs* pairs, Tile* tile) noexcept nogil:
    tile.present = False
    take_tile(&pairs.task.grid, tile.cell)
    pairs.taken[pairs.taken_count] = tile
    pairs.taken_count += 1


cdef inline void put_back(Pairs* pairs, int keep) noexcept nogil:
    """Return all but the first `keep` tiles taken."""
    cdef Tile* tile
    while pairs.taken_count > keep:
        pairs.taken_count -= 1
        tile = pairs.taken[pairs.taken_count]
        tile.present = True
        put_tile(&pairs.task.grid, tile.cell, tile.kind)
