# The search over sets of positions. docs/solver.md explains it, with a worked example.

from libc.stdint cimport int64_t

from llk._grid.grid cimport Grid
from llk._grid.sequence cimport Sequence
from llk._support.budget cimport Budget


cdef enum Progress:
    GROWING
    HOLDS_A_WIN
    CLOSED  # it holds every position that play can reach
    TOO_LARGE

cdef struct Diagram  # top_row.pxi has its fields

cdef bint suits_diagram(const Grid* grid) noexcept nogil

# The start must outlive it. It takes at most `memory` bytes. That of a sealed part has no lines.
cdef Diagram* new_diagram(const Grid* start, bint is_a_part, size_t memory) except NULL nogil
cdef void free_diagram(Diagram* diagram) noexcept nogil  # or NULL

# Does about so much work, and returns the Progress. It can go on after it has raised.
cdef int grow_diagram(Diagram* diagram, Budget* budget, int64_t work) except -1 nogil

# The moves to a position of the set with the fewest tiles. It must not be TOO_LARGE.
cdef const Sequence* deepest_line(Diagram* diagram, Budget* budget) except NULL nogil

# The rows of a closed diagram, as docs/proofs.md gives them, or None if it has too many edges.
cdef object rows_for_proof(Diagram* diagram, size_t most_edges)
