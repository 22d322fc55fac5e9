from libc.stdint cimport int64_t

from ..._grid.grid cimport CELL_VALUES
from ..._support.rng cimport Rng
from ..task cimport Task
from .table cimport Table


cdef struct DepthFirst:
    Task* task
    Table dead
    Rng rng
    int64_t runs
    bint is_biased  # half the runs are: a bias helps on most boards, but is hopeless on a few
    int counts[CELL_VALUES]  # of each kind
    size_t* first_move  # for each depth, where its untried moves start in `task.moves`

# For a grid with gravity, of any size.
cdef int depth_first_init(DepthFirst* search, Task* task) except -1 nogil
cdef int search_depth_first(DepthFirst* search) except -1 nogil
