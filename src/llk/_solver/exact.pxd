# The exact search that suits a grid. It can be paused and resumed.

from .orders.best_first cimport BestFirst, best_first_init, search_best_first
from .orders.depth_first cimport DepthFirst, depth_first_init, search_depth_first
from .orders.ranking cimport can_rank
from .pairing.search cimport Pairing, pairing_init, search_pairings
from .task cimport Task


cdef enum Method:
    UNSTARTED, PAIRINGS, BEST_FIRST, DEPTH_FIRST

cdef struct Exact:
    Method method
    Pairing pairing
    BestFirst best_first
    DepthFirst depth_first


cdef inline int search_exactly(Exact* exact, Task* task) except -1 nogil:
    """From `task.grid`, as it is at the first call. Its kinds all have even counts."""
    if exact.method == UNSTARTED:
        if not task.grid.falls:
            exact.method = PAIRINGS
            pairing_init(&exact.pairing, task)
        elif can_rank(&task.grid):
            exact.method = BEST_FIRST
            best_first_init(&exact.best_first, task)
        else:
            exact.method = DEPTH_FIRST
            depth_first_init(&exact.depth_first, task)
    if exact.method == PAIRINGS:
        return search_pairings(&exact.pairing)
    if exact.method == BEST_FIRST:
        return search_best_first(&exact.best_first)
    return search_depth_first(&exact.depth_first)
