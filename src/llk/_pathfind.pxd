# Any-move detection: a sweep over the board that resumes where it last found a move.

from libc.stdint cimport int16_t

from ._budget cimport Budget
from ._changes cimport Changes
from ._flood cimport Flood
from ._grid cimport Grid, Move


cdef struct Ray:  # a line of sight from the segment being swept
    int16_t axis
    int16_t line
    int16_t tip  # the position that it has got to
    int16_t step

cdef struct Sweep:
    int stage  # of the round; see `start_stage`
    int quiet_stages  # finished, from their start, since the grid last changed
    int tiles  # on the grid at the last call, to notice removals
    Move found  # by the last call that found any
    int found_with  # how many tiles were on the grid then
    int touching_from  # the offset where the scan for touching pairs resumes
    int axis
    int line
    int segment_first
    int segment_last  # the position of the segment's last cell; 0 before the line's first
    int next_sideways[2]  # for each side of the segment, the next position to look from
    int flood_from  # the offset where the search for longer routes resumes, or 0
    int pending_count
    int stamp  # of the current segment; never 0
    int16_t stamps[256]  # a kind is waiting while it has the current stamp
    Ray waiting[256]  # for each kind, a tile in sight that has no partner yet
    Ray pending[258]  # rays to follow; with the waiting ones, never more than a kind each and two
    Changes changes

# Call before the first search, and after any change to the grid other than playing a move.
cdef void sweep_reset(Sweep* sweep, const Grid* grid) noexcept nogil

# 1 with a legal move, or 0 when there is none. Until the grid changes, the move is the same.
cdef int find_move(
    Sweep* sweep, Flood* flood, const Grid* grid, Budget* budget, Move* move
) except -1 nogil
