# The best route between two tiles, finding any move, and greedy play.

from libc.stdint cimport int64_t

from ._grid.grid cimport Cell, Grid, Move
from ._grid.history cimport History
from ._grid.sequence cimport Sequence
from ._paths.detours cimport Lap
from ._paths.flood cimport Flood
from ._paths.segments cimport LineSweep
from ._support.budget cimport Budget


cdef enum:
    WORK_A_GREEDY_MOVE = 64

cdef enum State:  # of the search for any move
    SWEEPING  # for routes of up to two turns, in rounds
    FLOODING  # for longer routes, in laps
    STUCK

cdef enum Stage:  # of a round, in order
    RING  # its four sides, which see the most
    TOUCHING
    INNER_ROWS
    INNER_COLS
    ROUND_OVER

cdef struct Place:  # in a round
    Stage stage
    int step  # how many sides are done, or which row or column this is

cdef struct Sweep:  # Owns no memory.
    State state
    int tiles  # on the grid at the last call, to notice removals
    bint has_found  # a move on that grid
    Move found  # by the last call that found any

    Place place
    Place last_change  # where the round was when the grid last changed
    bint round_is_quiet  # the grid has not changed in this round
    int touching_from  # the offset where the scan for touching pairs resumes
    LineSweep lines

    Lap lap
    bint lap_is_quiet
    int64_t flood_allowance  # the work left before sweeping is worth another try

# Call before the first search, and after any change to the grid other than playing a move.
cdef void sweep_reset(Sweep* sweep, const Grid* grid) noexcept nogil

# 1 with a legal move, or 0 when there is none. Until the grid changes, the move is the same.
cdef int find_move(
    Sweep* sweep, Flood* flood, const Grid* grid, Budget* budget, Move* move
) except -1 nogil

# Plays until the grid is stuck or clear. The moves go to `line` and `history`; either may be NULL.
# It gives up early once its work passes `patience` plus WORK_A_GREEDY_MOVE for each move.
cdef int greedy_play(
    Grid* grid, Flood* flood, Budget* budget, Sequence* line, History* history, int64_t patience=*
) except -1 nogil

# The ends and corners in the caller's coordinates, or None. Fewest turns, then fewest steps.
cdef tuple best_route(Flood* flood, const Grid* grid, Cell a, Cell b)


cdef inline tuple unpadded(Cell cell):
    return (cell.row - 1, cell.col - 1)
