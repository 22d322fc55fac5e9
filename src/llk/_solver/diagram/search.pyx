"""Building the set of all positions that play can reach, one step at a time.

The first steps close the start under all play in its last row, then in its last two, and so on
up. Each later step plays the moves of one state of the top row. Those that can leave the fewest
tiles go first, which finds a win long before the set is whole.
"""

from libc.stdint cimport SIZE_MAX, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free

from llk._grid.grid cimport (
    ONLY_CELLS_MATTER, STACKS_ARE_KEPT, TWO_TURNS_AT_MOST, Grid, Move, grid_in_arena, holds,
    line_of, position_of,
)
from llk._grid.sequence cimport Sequence, append_move
from llk._paths.movelist cimport MoveList, list_moves, movelist_free
from llk._solver.queue cimport PositionQueue, dequeue, enqueue, peek
from llk._support.budget cimport Budget, work_done
from llk._support.memory cimport Arena, allocate_zeros, arena_free, arena_resize, arena_zeros

include "rows.pxi"
include "store.pxi"
include "unions.pxi"
include "summaries.pxi"
include "moves.pxi"
include "room.pxi"
include "deepest.pxi"
include "listing.pxi"


cdef struct Diagram:
    const Grid* start
    size_t memory
    Arena arena
    Store store
    # The set grows from the start. But where tiles start in mid-air, no state describes that, and
    # it grows from the position after each first move instead.
    bint is_in_mid_air
    MoveList first_moves
    size_t seeds, seeds_done  # so many positions to grow from
    int open_row  # of the seed that is being closed: the lowest that is not yet
    NodeId closed_rows  # the node for those under it
    PositionQueue waiting  # states of the top row, by number
    Edge deepest  # of the top row, with the fewest tiles; its key is 0 until there is one
    bint has_advanced  # since the heap was last copied
    bint is_broken  # it is being set up or copied, and cannot go on if that is cut short
    Grid grid  # scratch, for walking back
    Move* line


cdef bint suits_diagram(const Grid* grid) noexcept nogil:
    cdef int needs = ONLY_CELLS_MATTER | STACKS_ARE_KEPT | TWO_TURNS_AT_MOST
    if grid.pull_count != 1 or not holds(grid, needs):
        return False
    cdef int axis = grid.pulls[0].axis
    return grid.lines[axis].count - 2 <= MOST_ROWS and grid.lines[axis].length - 2 <= MOST_COLUMNS


cdef Diagram* new_diagram(const Grid* start, size_t memory) except NULL nogil:
    cdef Diagram* diagram = <Diagram*>allocate_zeros(sizeof(Diagram))
    diagram.start, diagram.memory = start, memory
    return diagram


cdef void free_diagram(Diagram* diagram) noexcept nogil:
    if diagram != NULL:
        arena_free(&diagram.arena)
        movelist_free(&diagram.first_moves)
        free(diagram)


cdef int widen_top_row(Diagram* diagram, uint32_t capacity) except -1 nogil:
    arena_resize(&diagram.arena, &diagram.waiting.nexts, capacity * sizeof(uint32_t))
    return widen_states(&diagram.store, &diagram.arena, capacity)


cdef bint would_fall(Store* store, const Row* row) noexcept nogil:
    cdef const RowState* settled = state_at(store, make_state(store, row, row.tiles))
    return settled.empty != row.open & ~row.tiles


cdef int set_up(Diagram* diagram) except -1 nogil:
    cdef Store* store = &diagram.store
    cdef int number
    diagram.is_broken = True
    read_rows(&store.board, &diagram.arena, diagram.start)
    store.state_count = 1
    widen_top_row(diagram, FIRST_STATES)
    begin_heap(store, &diagram.arena, FIRST_HEAP_WORDS)
    for number in range(store.board.count):
        diagram.is_in_mid_air |= would_fall(store, &store.board.rows[number])
    if diagram.is_in_mid_air:
        list_moves(&diagram.first_moves, diagram.start, SIZE_MAX, store.budget)
    diagram.seeds = diagram.first_moves.count if diagram.is_in_mid_air else 1
    diagram.open_row, diagram.closed_rows = store.board.count - 1, BOTTOM
    diagram.is_broken = False
    return 0


cdef Tiles tiles_of_seed(const Diagram* diagram, const Row* row) noexcept nogil:
    cdef int axis = diagram.store.board.axis
    cdef Tiles tiles = row.tiles
    cdef Move move
    if diagram.is_in_mid_air:
        move = diagram.first_moves.moves[diagram.seeds_done]
        tiles ^= (line_of(move.a, axis) == row.number + 1) << position_of(move.a, axis)
        tiles ^= (line_of(move.b, axis) == row.number + 1) << position_of(move.b, axis)
    return tiles


cdef void unite_with_top_row(Store* store, Edge* draft) noexcept nogil:
    """Add to each edge of the draft what the top row holds already. This may halt."""
    cdef Edge* edge = draft
    while edge < store.drafts_end:
        edge.below = unite(store, edge.below, store.states[number_of(edge.key)].below)
        edge += 1


cdef int update_top_row(Diagram* diagram, Edge edge) except -1 nogil:
    cdef Store* store = &diagram.store
    cdef StoredState* stored = &store.states[number_of(edge.key)]
    cdef int tiles = fewest_tiles_by(store, edge)
    if stored.below == edge.below:
        return 0
    if not stored.is_waiting:
        enqueue(&diagram.waiting, &diagram.arena, tiles, number_of(edge.key))
    stored.below, stored.is_waiting = edge.below, True
    if not diagram.deepest.key or tiles < fewest_tiles_by(store, diagram.deepest):
        diagram.deepest = edge
    return 0


cdef int close_a_row(Diagram* diagram) except -1 nogil:
    cdef Store* store = &diagram.store
    cdef const Row* row = &store.board.rows[diagram.open_row]
    cdef Edge* draft = store.drafts
    cdef NodeId closed
    cdef StateKey seed = make_state(store, row, tiles_of_seed(diagram, row))
    append_edge(store, Edge(seed, diagram.closed_rows))
    if diagram.open_row > 0:
        closed = close_draft(store, draft)
        if not store.is_halted:
            diagram.open_row, diagram.closed_rows = diagram.open_row - 1, closed
        return 0
    unite_with_top_row(store, draft)
    if not store.is_halted:
        update_top_row(diagram, draft[0])
        diagram.seeds_done += 1
        diagram.open_row, diagram.closed_rows = store.board.count - 1, BOTTOM
    return 0


cdef int play_a_top_state(Diagram* diagram) except -1 nogil:
    cdef Store* store = &diagram.store
    cdef uint32_t number = peek(&diagram.waiting)
    cdef StoredState* stored = &store.states[number]
    cdef Edge* draft = store.drafts
    cdef Edge edge
    append_edge(store, Edge(key_of(&stored.state, number), stored.below))
    play_edge(store, draft, draft)
    cdef Edge played = draft[0]
    if store.board.has_ring and store.board.max_turns == 2:  # the ring above is one long lane
        pass_fork(store, draft, played, store.board.inside)
    unite_with_top_row(store, draft)
    if store.is_halted:
        return 0
    dequeue(&diagram.waiting)
    update_top_row(diagram, played)
    stored.is_waiting = False
    for edge in draft[:store.drafts_end - draft]:
        update_top_row(diagram, edge)
    return 0


cdef int take_step(Diagram* diagram) except -1 nogil:
    """A step that halts changes nothing, and is taken again."""
    if diagram.waiting.count:
        play_a_top_state(diagram)
    else:
        close_a_row(diagram)
    diagram.has_advanced |= not diagram.store.is_halted
    return 0


cdef int drop_old_nodes(Diagram* diagram) except -1 nogil:
    """Copy the others to a new heap. The store halts if they do not fit."""
    cdef Store* store = &diagram.store
    cdef uint64_t* old_heap = store.heap
    cdef size_t full_size = store.heap_size
    cdef uint32_t number
    cdef size_t copy_size = max(full_size * COPY_SHARES // HEAP_SHARES, <size_t>FIRST_HEAP_WORDS)
    begin_heap(store, &diagram.arena, copy_size)
    diagram.closed_rows = copy_node(store, old_heap, diagram.closed_rows)
    for number in range(1, store.state_count):
        store.states[number].below = copy_node(store, old_heap, store.states[number].below)
    diagram.deepest.below = store.states[number_of(diagram.deepest.key)].below
    arena_resize(&diagram.arena, &old_heap, 0)
    return widen_heap(store, &diagram.arena, full_size)


cdef int find_room(Diagram* diagram) except -1 nogil:
    """Leaves the diagram broken if there is none to make."""
    cdef Store* store = &diagram.store
    cdef size_t share = diagram.memory // SHARES
    cdef size_t most_states = share * STATE_SHARES // sizeof(StoredState)
    cdef size_t most_words = share * HEAP_SHARES // sizeof(uint64_t)
    diagram.is_broken = True
    if store.state_count == store.state_capacity:
        if store.state_capacity >= most_states:
            return 0
        widen_top_row(diagram, min(2 * <size_t>store.state_capacity, most_states))
    if store.is_full and store.heap_size < most_words:
        widen_heap(store, &diagram.arena, min(2 * store.heap_size, most_words))
    elif store.is_full:
        if not diagram.has_advanced:  # one step needs more than the whole heap
            return 0
        diagram.has_advanced = False
        drop_old_nodes(diagram)
    diagram.is_broken = store.is_halted
    return 0


cdef inline int fewest_tiles(const Diagram* diagram) noexcept nogil:
    if diagram.is_broken or not diagram.deepest.key:
        return diagram.start.tiles
    return fewest_tiles_by(&diagram.store, diagram.deepest)


cdef int grow_diagram(Diagram* diagram, Budget* budget, int64_t work) except -1 nogil:
    cdef Store* store = &diagram.store
    store.budget, store.halt_at = budget, work_done(budget) + work
    if store.heap == NULL and not diagram.is_broken:
        set_up(diagram)
    while not diagram.is_broken:
        if not fewest_tiles(diagram):
            return HOLDS_A_WIN
        if not diagram.waiting.count and diagram.seeds_done == diagram.seeds:
            return CLOSED
        if work_done(budget) >= store.halt_at:
            return GROWING
        store.is_halted, store.drafts_end = False, store.drafts
        if store.is_full or store.state_count == store.state_capacity:
            find_room(diagram)
        else:
            take_step(diagram)
    return TOO_LARGE


cdef int lengthen_line(Diagram* diagram, Budget* budget, Sequence* best) except -1 nogil:
    cdef size_t length = (diagram.start.tiles - fewest_tiles(diagram)) // 2, turn
    cdef Walk walk
    if length <= best.length:
        return 0
    if diagram.line == NULL:
        grid_in_arena(&diagram.grid, &diagram.arena, diagram.start)
        diagram.line = <Move*>arena_zeros(&diagram.arena, diagram.start.tiles // 2, sizeof(Move))
    diagram.store.budget = budget
    walk.store, walk.grid = &diagram.store, &diagram.grid
    go_to_fewest(&walk, diagram.deepest)
    for turn in reversed(range(length)):
        step_back(&walk, turn == 0, &diagram.line[turn])
    best.length = 0
    for turn in range(length):
        append_move(best, diagram.line[turn])
    return 0


cdef object rows_for_proof(Diagram* diagram, size_t most_edges):
    return list_rows(&diagram.store, most_edges)
