# Playing moves and taking them back. Nothing here checks that a move is legal.
#
# Given a budget, a move charges it with its own work. That can be great: the first move under
# gravity settles the whole board.

from libc.stdint cimport int16_t, uint8_t, uint32_t

from .._support.budget cimport WORK_A_STEP, Budget, spend
from .gravity cimport Slides, disturb, settle
from .grid cimport COLS, ROWS, Cell, Grid, Move, take_tile


cdef struct Turn:
    int16_t a_row, a_col, b_row, b_col  # half the size of a Move
    uint8_t kind
    uint32_t slides_before  # the length of the record; 2**32 slides would take 40 GiB

cdef struct History:  # All zeros is an empty one.
    Turn* turns
    size_t count
    size_t capacity
    Slides slides

cdef int push_move(Grid* grid, History* history, Move move, Budget* budget=*) except -1 nogil
cdef Move pop_move(Grid* grid, History* history) noexcept nogil
cdef int history_copy(History* empty_target, const History* source) except -1 nogil
cdef void history_free(History* history) noexcept nogil


cdef inline Move move_played(const History* history, size_t index) noexcept nogil:
    cdef const Turn* turn = &history.turns[index]
    return Move(Cell(turn.a_row, turn.a_col), Cell(turn.b_row, turn.b_col))


cdef inline int cost_of_a_move(const Grid* grid) noexcept nogil:
    """The usual work of playing one, or of taking it back."""
    return WORK_A_STEP + (grid.lines[ROWS].count + grid.lines[COLS].count if grid.falls else 0)


cdef inline int play_move(
    Grid* grid, Move move, Slides* record, Budget* budget=NULL
) except -1 nogil:
    take_tile(grid, move.a)
    take_tile(grid, move.b)
    if grid.falls:
        disturb(grid, move.a)
        disturb(grid, move.b)
        settle(grid, record, budget)
    return 0 if budget == NULL else spend(budget, WORK_A_STEP)
