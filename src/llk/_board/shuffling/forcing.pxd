# Forcing moves: swapping tiles that are still on the board, so that two chosen cells hold a pair.

from ..._grid.grid cimport CELL_VALUES, Grid, Move
from ..._grid.history cimport History
from ..._paths.flood cimport Flood
from ..._support.budget cimport Budget
from ..._support.rng cimport Rng


cdef enum:
    SMALL_BOARD = 4096  # cells; up to here a flood or a sweep costs little

cdef struct Dealer:
    Grid grid
    History history
    Flood flood
    Budget budget
    Rng rng
    int cursor  # the offset of the next tile to force a move for
    int kind_cursors[CELL_VALUES]  # where the search for a tile of each kind resumes

cdef bint has_walled_in_tile(const Grid* grid) noexcept nogil  # which no swap can help

# Plays two tiles of any kinds, which a route must join.
cdef int force_pair(Dealer* dealer, Move move) except -1 nogil

# Goes through the tiles in reading order from the cursor, and pairs each that has at least so many
# walls around it with a random one that it reaches. Returns the moves made.
cdef int force_moves(Dealer* dealer, int most, int least_walls) except -1 nogil

# Forces every move that it can. Among walls that strands fewer tiles than greedy play does.
cdef int force_nooks_first(Dealer* dealer) except -1 nogil

# Carries the swaps to the starting cells.
cdef int take_all_back(Dealer* dealer) except -1 nogil
