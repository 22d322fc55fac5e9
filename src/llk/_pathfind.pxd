# Any-move detection: a sweep over the board that resumes where it last found a move.

from libc.stdint cimport int16_t, uint64_t

from ._budget cimport Budget
from ._flood cimport Flood
from ._grid cimport Cell, Grid, Move


cdef struct Ray:  # a line of sight from the segment being swept
    Cell tip  # where it has got to
    int16_t axis
    int16_t step

cdef struct Sweep:
    int turn  # which line is being swept; see `start_line`
    int axis
    int line
    int quiet_lines  # swept from end to end since the grid last changed
    int tiles  # on the grid at the last call, to notice removals
    int touching_from  # the offset where this row's scan for touching pairs resumes
    int segment_last  # the position of the segment's last cell
    int next_side  # twice a position on the segment, plus 1 for its second side
    int flood_from  # the offset where the search for longer routes resumes, or 0
    int pending_count
    uint64_t is_waiting[4]  # a bit a kind
    Ray waiting[256]  # for each kind, a tile in sight that has no partner yet
    Ray pending[258]  # rays to follow; with the waiting ones, never more than a kind each and two

# Call before the first search, and after any change to the grid other than playing a move.
cdef void sweep_reset(Sweep* sweep, const Grid* grid) noexcept nogil

# 1 with a legal move, or 0 when there is none. Until the grid changes, the move is the same.
cdef int find_move(
    Sweep* sweep, Flood* flood, const Grid* grid, Budget* budget, Move* move
) except -1 nogil
