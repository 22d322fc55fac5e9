# The best route between two tiles, finding any move, and greedy play.

from llk._grid.grid cimport Cell, Grid, Move
from llk._grid.play cimport History
from llk._grid.sequence cimport Sequence
from llk._paths.flood cimport Flood
from llk._paths.sweep cimport Sweep
from llk._support.budget cimport Budget


# Call before the first search, and after any change to the grid other than playing a move.
cdef void sweep_reset(Sweep* sweep, const Grid* grid) noexcept nogil

# 1 with a legal move, or 0 when there is none. Until the grid changes, the move is the same.
cdef int find_move(
    Sweep* sweep, Flood* flood, const Grid* grid, Budget* budget, Move* move
) except -1 nogil

# Plays until the grid is stuck or clear. The moves go to `line` and `history`; either may be NULL.
cdef int greedy_play(
    Grid* grid, Flood* flood, Budget* budget, Sequence* line, History* history
) except -1 nogil

# The ends and corners in the caller's coordinates, or None. Fewest turns, then fewest steps.
cdef tuple best_route(Flood* flood, const Grid* grid, Cell a, Cell b)


cdef inline tuple unpadded(Cell cell):
    return (cell.row - 1, cell.col - 1)
