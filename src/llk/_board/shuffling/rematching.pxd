# Pairing cells by a matching, for layouts on which play strands tiles.
#
# Two tiles that touch, a domino, are a move under any rules and at any time. So a stranded tile
# can take a neighbour for its partner, whose old partner takes another neighbour, and so on until
# the chain ends at a second stranded tile. If dominoes can cover the tiles, such a chain exists.

from libc.stdint cimport uint8_t

from ..._grid.history cimport History
from .forcing cimport Dealer


cdef struct Matching:  # Scratch space. All zeros is an unused one.
    int* partner  # by offset, or 0
    int* wanted_by  # by offset: the neighbour from which a search came to this tile, or 0
    uint8_t* loose  # by offset: whether the cell is left to chance
    int* queue  # of offsets
    size_t queued
    size_t queue_capacity
    History old_line

# Without gravity: takes back a line that stranded tiles, and plays again with them matched.
# `exact` always succeeds if dominoes can cover the tiles. Otherwise it trusts to luck on layouts
# that need longer routes: a chain may end in two tiles that meet across a third.
cdef int replay_rematched(Dealer* dealer, Matching* matching, bint exact) except -1 nogil

# Under gravity, where tiles keep no cell: plays again, with other moves around the stranded ones.
cdef int replay_loosened(Dealer* dealer, Matching* matching) except -1 nogil

# Under gravity: matches all the tiles, and plays the dominoes so that none has to fall.
cdef int play_as_dominoes(Dealer* dealer, Matching* matching) except -1 nogil

cdef void matching_free(Matching* matching) noexcept nogil
