from libc.stdint cimport uint64_t

from ..._grid.grid cimport Grid
from ..task cimport Task
from .keys cimport Keys
from .level cimport Level
from .ranking cimport Ranking


cdef struct BestFirst:
    Task* task
    Keys keys
    Ranking* ranking
    Grid child  # scratch
    uint64_t* key  # scratch
    Level* levels  # by depth
    int depth  # whose turn it is
    int last  # the depth of a cleared board
    int first_open  # the least depth with a position to expand

# For a grid with gravity that `can_rank`. After each of the task's overflows it ranks otherwise.
cdef int best_first_init(BestFirst* search, Task* task) except -1 nogil
cdef int search_best_first(BestFirst* search) except -1 nogil
