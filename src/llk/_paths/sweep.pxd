# What the search for any move remembers, so that it can resume. `_pathfind.pyx` does the searching.
#
# A round sweeps the whole board for routes of up to two turns: it casts rays from each segment, a
# maximal run of empty cells. A lap floods from each exposed tile, for routes of more.

from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t

from llk._grid.grid cimport CELL_VALUES, MOST_KINDS, Move


cdef enum:
    MOST_RAYS = MOST_KINDS + 2  # waiting or pending at once: one for each kind, and a move's two

cdef struct Ray:  # a line of sight from a segment
    int axis
    int line
    int tip  # the position that it has got to
    int step  # 1 or -1

cdef struct Rays:  # those of the current segment: rays.pxi
    int pending_count
    bint held_back  # some ray stopped at the edge of a band, so the segment needs another sweep
    int stamp  # a number that no earlier segment had
    int16_t stamps[CELL_VALUES]  # a kind is waiting while it has the current stamp
    Ray waiting[CELL_VALUES]  # for each kind, a tile in sight that has no partner yet
    Ray pending[MOST_RAYS]  # to be followed

cdef struct ChangeMarks:  # where removals may have made new moves: changes.pxi
    int rounds  # begun since the last change that left no marks
    int shift  # from a position to its block
    uint64_t this_round[2][64]  # by axis and block of lines; a bit for each block along them
    uint64_t last_round[2][64]

cdef struct LineSweep:  # of one row or column: segments.pxi
    int axis
    int line
    int segment_first  # the position where the current segment starts
    int segment_last  # 0 before the line's first segment
    int next_sideways[2]  # for each side of the segment, the next position to look from
    Rays rays
    ChangeMarks changes

cdef struct Lap:  # of floods: detours.pxi
    int offset  # of the tile that it has got to
    uint8_t passed[CELL_VALUES]  # for each kind, whether it has passed such a tile

cdef enum SweepState:  # of the search for any move
    SWEEPING  # for routes of up to two turns, in rounds
    FLOODING  # for longer routes, in laps
    STUCK

cdef enum RoundStage:  # in order
    RING  # its four sides, which see the most
    TOUCHING
    INNER_ROWS
    INNER_COLS
    ROUND_OVER

cdef struct RoundPlace:
    RoundStage stage
    int step  # how many sides are done, or which row or column this is

cdef struct Sweep:  # Owns no memory.
    SweepState state
    int tiles  # how many the grid had at the last call, to notice removals
    bint has_found  # whether `found` is a move on that grid
    Move found  # the latest move found

    RoundPlace place  # where the round has got to
    RoundPlace last_change  # where the round was when the grid last changed
    bint round_is_quiet  # the grid has not changed in this round
    int touching_from  # the offset where the scan for touching pairs resumes
    LineSweep lines  # the sweep of the row or column at that place

    Lap lap
    bint lap_is_quiet  # the grid has not changed in this lap
    int64_t flood_allowance  # the work left before sweeping is worth another try
