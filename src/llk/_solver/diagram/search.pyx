"""The search over sets of positions. The files that it includes go from the parts to the whole."""

from libc.stdint cimport SIZE_MAX, int32_t, int64_t
from libc.stdlib cimport free

from llk._grid.grid cimport (
    ONLY_CELLS_MATTER, STACKS_ARE_KEPT, TWO_TURNS_AT_MOST, Grid, Move, grid_in_arena, holds
)
from llk._grid.sequence cimport Sequence, write_move
from llk._paths.movelist cimport list_moves, movelist_free
from llk._support.budget cimport Budget, work_done
from llk._support.memory cimport allocate_zeros, arena_free, arena_zeros

include "rows.pxi"
include "store.pxi"
include "unions.pxi"
include "summaries.pxi"
include "moves.pxi"
include "top_row.pxi"
include "room.pxi"
include "deepest.pxi"
include "listing.pxi"


cdef bint suits_diagram(const Grid* grid) noexcept nogil:
    cdef int needs = ONLY_CELLS_MATTER | STACKS_ARE_KEPT | TWO_TURNS_AT_MOST
    if grid.pull_count != 1 or not holds(grid, needs):
        return False
    cdef int axis = grid.pulls[0].axis
    return grid.lines[axis].count - 2 <= MOST_ROWS and grid.lines[axis].length - 2 <= MOST_COLUMNS


cdef Diagram* new_diagram(const Grid* start, bint is_a_part, size_t memory) except NULL nogil:
    cdef Diagram* diagram = <Diagram*>allocate_zeros(sizeof(Diagram))
    diagram.start, diagram.memory, diagram.fewest_tiles = start, memory, start.tiles
    diagram.is_a_part = is_a_part
    return diagram


cdef void free_diagram(Diagram* diagram) noexcept nogil:
    if diagram != NULL:
        arena_free(&diagram.arena)
        movelist_free(&diagram.first_moves)
        free(diagram)


cdef bint would_fall(Store* store, const Row* row) noexcept nogil:
    cdef const RowState* settled = state_at(store, make_state(store, row, row.tiles))
    return settled.empty != row.open & ~row.tiles


cdef int set_up(Diagram* diagram) except -1 nogil:
    cdef Store* store = &diagram.store
    cdef int number
    diagram.is_broken = True
    read_rows(&store.board, &diagram.arena, diagram.start)
    store.state_count = 1
    widen_states(diagram, FIRST_STATES)
    begin_heap(store, &diagram.arena, FIRST_HEAP_WORDS)
    for number in range(store.board.count):
        diagram.is_in_mid_air |= would_fall(store, &store.board.rows[number])
    if diagram.is_in_mid_air:
        list_moves(&diagram.first_moves, diagram.start, SIZE_MAX, store.budget)
    diagram.seeds = diagram.first_moves.count + (diagram.is_a_part or not diagram.is_in_mid_air)
    diagram.is_broken = False
    return 0


cdef int grow_diagram(Diagram* diagram, Budget* budget, int64_t work) except -1 nogil:
    cdef Store* store = &diagram.store
    store.budget, store.halt_at = budget, work_done(budget) + work
    if store.heap == NULL and not diagram.is_broken:
        set_up(diagram)
    while not diagram.is_broken:
        if not diagram.fewest_tiles:
            return HOLDS_A_WIN
        if is_closed(diagram):
            return CLOSED
        if work_done(budget) >= store.halt_at:
            return GROWING
        store.is_halted, store.drafts_end = False, store.drafts
        if store.is_full or store.state_count == store.state_capacity:
            find_room(diagram)
        else:
            take_step(diagram)
    return TOO_LARGE


cdef const Sequence* deepest_line(Diagram* diagram, Budget* budget) except NULL nogil:
    cdef size_t length = (diagram.start.tiles - diagram.fewest_tiles) // 2, turn
    cdef Sequence* line = &diagram.line
    cdef Move move
    cdef Walk walk
    if length == line.length:
        return line
    if line.numbers == NULL:
        grid_in_arena(&diagram.grid, &diagram.arena, diagram.start)
        line.capacity = diagram.start.tiles // 2
        line.numbers = <int32_t*>arena_zeros(&diagram.arena, 4 * line.capacity, sizeof(int32_t))
    diagram.store.budget = budget
    walk.store, walk.grid = &diagram.store, &diagram.grid
    go_to_fewest(&walk, diagram.deepest)
    line.length = 0  # until it is whole, since a limit may raise
    for turn in reversed(range(length)):
        step_back(&walk, turn == 0, &move)
        write_move(line, turn, move)
    line.length = length
    return line
