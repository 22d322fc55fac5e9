# Any-move detection: a sweep over the board that resumes where it last found a move.

from ._grid.grid cimport Cell, Grid, Move
from ._paths.flood cimport Flood
from ._paths.segments cimport LineSweep
from ._support.budget cimport Budget


cdef struct Sweep:
    int stage  # of the round; see `start_stage`
    int quiet_stages  # finished, from their start, since the grid last changed
    int tiles  # on the grid at the last call, to notice removals
    Move found  # by the last call that found any
    int found_with  # how many tiles were on the grid then
    int touching_from  # the offset where the scan for touching pairs resumes
    int flood_from  # the offset where the search for longer routes resumes, or 0
    LineSweep lines

# Call before the first search, and after any change to the grid other than playing a move.
cdef void sweep_reset(Sweep* sweep, const Grid* grid) noexcept nogil

# 1 with a legal move, or 0 when there is none. Until the grid changes, the move is the same.
cdef int find_move(
    Sweep* sweep, Flood* flood, const Grid* grid, Budget* budget, Move* move
) except -1 nogil

# The ends and corners in the caller's coordinates, or None. Fewest turns, then fewest steps.
cdef tuple best_route(Flood* flood, const Grid* grid, Cell a, Cell b)


cdef inline tuple unpadded(Cell cell):
    return (cell.row - 1, cell.col - 1)
