"""Gravity, and the undo stack. There a move costs a few bytes, however far its tiles fell."""

from libc.stdlib cimport free
from libc.string cimport memset

from llk._grid.grid cimport COLS, ROWS, Grid, Move, kind_at, line_is_consistent, put_tile
from llk._support.budget cimport Budget
from llk._support.memory cimport duplicate, make_room
from llk._support.platform cimport debug_assert

include "gravity.pxi"


cdef bint consistent_around(const Grid* grid, Move move) noexcept nogil:
    return (
        line_is_consistent(grid, ROWS, move.a.row) and line_is_consistent(grid, COLS, move.b.col)
    )


cdef int push_move(Grid* grid, History* history, Move move, Budget* budget=NULL) except -1 nogil:
    """Running out of memory or budget part way leaves a move that `pop_move` takes back whole."""
    make_room(&history.played, history.count, &history.capacity, sizeof(PlayedMove))
    history.played[history.count] = PlayedMove(
        move.a.row, move.a.col, move.b.row, move.b.col, kind_at(grid, move.a), history.slides.count
    )
    history.count += 1
    play_move(grid, move, &history.slides, budget)
    debug_assert(consistent_around(grid, move))
    return 0


cdef Move pop_move(Grid* grid, History* history) noexcept nogil:
    debug_assert(history.count > 0)
    history.count -= 1
    cdef const PlayedMove* played = &history.played[history.count]
    cdef Move move = move_played(history, history.count)
    if grid.falls:
        unsettle(grid, &history.slides, played.slides_before)
        disturb(grid, move.a)
        disturb(grid, move.b)
    put_tile(grid, move.a, played.kind)
    put_tile(grid, move.b, played.kind)
    debug_assert(consistent_around(grid, move))
    return move


cdef int history_copy(History* empty_target, const History* source) except -1 nogil:
    cdef Slides* slides = &empty_target.slides
    if source.slides.count:
        slides.items = <Slide*>duplicate(source.slides.items, source.slides.count * sizeof(Slide))
        slides.count = slides.capacity = source.slides.count
    if source.count:
        empty_target.played = <PlayedMove*>duplicate(
            source.played, source.count * sizeof(PlayedMove)
        )
        empty_target.count = empty_target.capacity = source.count
    return 0


cdef void history_free(History* history) noexcept nogil:
    free(history.played)
    free(history.slides.items)
    memset(history, 0, sizeof(History))
