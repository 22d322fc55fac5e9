# Playing moves, letting the tiles settle, and taking moves back. Nothing here checks a move.
#
# Gravity is a list of pulls, which act in turn. A pull cuts each line into runs of cells, and
# packs each run's tiles towards one end. Walls cut a run further, into stacks.
#
# Given a budget, a move charges it with its own work. That can be great: the first move under
# gravity settles the whole board.

from libc.stdint cimport int16_t, uint8_t, uint32_t

from llk._grid.grid cimport Cell, Grid, Move, Pull, Run, cell_on, line_of, position_of, take_tile
from llk._support.budget cimport WORK_A_STEP, Budget, spend


cdef struct Slide:  # touching tiles that moved together
    int16_t axis
    int16_t line
    int16_t head  # where the leading tile started
    int16_t count
    int16_t distance  # signed

cdef struct Slides:
    Slide* items
    size_t count
    size_t capacity

cdef struct Stack:
    int floor  # the offset where its first tile rests
    int step  # from there to the next cell's offset
    int size  # in cells

cdef struct PlayedMove:
    int16_t a_row, a_col, b_row, b_col  # half the size of a Move
    uint8_t kind
    uint32_t slides_before  # how many the history had; 2**32 slides would take 40 GiB

cdef struct History:  # All zeros is an empty one.
    PlayedMove* played  # oldest first
    size_t count
    size_t capacity
    Slides slides  # of all those moves

# Each of these is for a grid that has no gravity yet.
cdef int set_gravity(Grid* grid, tuple pulls) except -1  # from `gravity_maps.pulls_of`
cdef int crop_gravity(Grid* part, const Grid* whole, Cell corner) except -1 nogil

# Writes the stacks of one pull, and returns their number. That is at most the number of cells.
cdef int list_stacks(const Grid* grid, const Pull* pull, Stack* stacks) noexcept nogil

# `record` and `budget` may be NULL. A budget that runs out leaves some lines for the next call.
cdef int settle(Grid* grid, Slides* record, Budget* budget) except -1 nogil
cdef void unsettle(Grid* grid, Slides* record, size_t keep) noexcept nogil

# Spares later calls of `settle`, on this grid or its copies, the lines where nothing would move.
cdef void forget_settled_lines(Grid* grid) noexcept nogil

cdef int push_move(Grid* grid, History* history, Move move, Budget* budget=*) except -1 nogil
cdef Move pop_move(Grid* grid, History* history) noexcept nogil
cdef int history_copy(History* empty_target, const History* source) except -1 nogil
cdef void history_free(History* history) noexcept nogil


cdef inline void disturb(Grid* grid, Cell cell) noexcept nogil:
    """Tell the next `settle` that this cell was filled or emptied."""
    cdef int index, line
    for index in range(grid.pull_count):
        line = line_of(cell, grid.pulls[index].axis)
        grid.unsettled[index * grid.mark_words + (line >> 6)] |= 1ULL << (line & 63)


cdef inline Run run_at(const Grid* grid, const Pull* pull, int line, int at) noexcept nogil:
    """The run that starts at a cell inside the ring."""
    cdef unsigned pattern = <unsigned>(line - 1) % pull.lines
    return grid.runs[pull.first_run + pattern * pull.length + <unsigned>(at - 1) % pull.length]


cdef inline int pull_at(const Grid* grid, int axis, Cell cell) noexcept nogil:
    """The step that a tile here is first pulled along its row or its column: 1, -1 or 0."""
    cdef int index, step
    for index in range(grid.pull_count):
        if grid.pulls[index].axis == axis:
            step = run_at(
                grid, &grid.pulls[index], line_of(cell, axis), position_of(cell, axis)
            ).step
            if step:
                return step
    return 0


cdef inline Move way_in(Slide slide, int place) noexcept nogil:
    """Return where a tile of the slide starts and ends. The leading one has place 0."""
    cdef int at = slide.head - place if slide.distance > 0 else slide.head + place
    return Move(
        cell_on(slide.axis, slide.line, at), cell_on(slide.axis, slide.line, at + slide.distance)
    )


cdef inline Move move_played(const History* history, size_t index) noexcept nogil:
    cdef const PlayedMove* played = &history.played[index]
    return Move(Cell(played.a_row, played.a_col), Cell(played.b_row, played.b_col))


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
