from libc.stdint cimport int64_t, uint32_t, uint64_t

from ..._grid.grid cimport Grid
from ..._support.memory cimport Arena
from ..task cimport Task
from .bench cimport Bench
from .keys cimport Keys
from .keyset cimport KeySet


cdef struct Outbox:  # positions on their way to one shard, each a hash and then a key
    uint64_t* words
    size_t size
    size_t capacity

cdef struct Shard:  # one worker's own
    Arena arena
    Bench bench
    uint64_t* current  # the keys of this depth
    uint32_t current_count
    uint32_t expanded  # of those
    KeySet following  # the keys of the next depth
    Outbox* outboxes  # by shard

cdef struct BreadthFirst:  # All zeros is one that has not begun.
    Arena arena
    Keys keys
    Shard* shards
    int shard_count
    int moves_left  # from this depth to a cleared board
    int64_t width  # how many positions this depth has
    int64_t last_width
    bint has_post
    bint is_in_round
    bint has_given_up

# For a grid with gravity that `can_rank`, until `has_given_up`. It returns IMPOSSIBLE or PAUSED.
# Its memory is its own, so that it can go on after the task's scratch space has overflowed.
cdef int search_breadth_first(BreadthFirst* search, Task* task, const Grid* start) except -1 nogil
cdef void breadth_first_free(BreadthFirst* search) noexcept nogil
