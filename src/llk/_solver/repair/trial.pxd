# One line of play, and trials of other endings for it.

from ..._grid.grid cimport Grid, Move
from ..._paths.quicklist cimport QuickList
from ..._support.rng cimport Rng
from ..task cimport Task
from .layout cimport Couple, Layout


cdef struct Trials:
    Task* task
    Rng rng
    Couple* line
    int length
    int* turn_of  # by name, for the tiles that the line takes
    Layout start
    Layout end
    Layout fork  # where the next trial leaves the line
    int fork_depth

    Layout trial
    Couple* played  # by the trial
    int played_count
    Couple* wishes  # what it plays as soon as it can
    int wish_count

    bint is_quick
    QuickList quick

cdef struct Legal:  # moves, until the next are listed
    const Move* moves
    int count

# The line starts as `task.best`.
cdef int trials_init(Trials* trials, Task* task, const Grid* start) except -1 nogil
cdef int list_legal(Legal* legal, Trials* trials, const Grid* grid, size_t limit) except -1 nogil
cdef int fork_at(Trials* trials, int depth) except -1 nogil

# Plays on from the fork until it is stuck: `first`, unless it is NULL; what it can of the line
# from `resume_at` on; and any other move.
cdef int run_trial(Trials* trials, const Couple* first, int resume_at) except -1 nogil
cdef int adopt_trial(Trials* trials) except -1 nogil  # as the line, and as `task.best` if it is
