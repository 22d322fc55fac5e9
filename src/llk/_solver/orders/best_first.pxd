from libc.stdint cimport int64_t, uint8_t, uint32_t

from ..task cimport Task
from .bench cimport Bench
from .keys cimport Keys
from .keyset cimport KeySet
from .novelty cimport Novelty
from .queue cimport Queue
from .ranking cimport Ranking


cdef struct Step:  # how a position was first reached
    uint32_t parent  # in the level before
    uint8_t a_row, a_col, b_row, b_col
    uint32_t rank  # the parent's, until IS_RANKED is set in it

cdef struct Level:  # the positions found so many moves from the start. All zeros is an empty one.
    KeySet found
    Step* steps  # by index in `found`
    Queue waiting  # to be expanded
    Novelty novelty

cdef struct Desk:  # one worker's own
    Bench bench
    Ranking* ranking
    int first, end  # the depths that it expands in this round

cdef struct BestFirst:
    Task* task
    Keys keys
    Level* levels  # by depth
    int last  # the depth of a cleared board
    int first_open  # the least depth with a position to expand
    int deepest  # with any position
    int64_t rounds
    int64_t round_work  # for each worker
    Desk* desks
    int desk_count

# For a grid with gravity that `can_rank`. After each of the task's overflows it ranks otherwise.
cdef int best_first_init(BestFirst* search, Task* task) except -1 nogil
cdef int search_best_first(BestFirst* search) except -1 nogil
