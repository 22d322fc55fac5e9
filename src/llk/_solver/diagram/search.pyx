"""Building the set of all positions that play can reach, one step at a time.

The search begins with the last row alone, and takes in one more whenever the set is closed. So the
set has a *top row*, and a step plays the moves from one of its states. Those that can leave the
fewest tiles go first, which finds a win long before the set is whole.
"""

from libc.stdint cimport SIZE_MAX, int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free

from llk._grid.grid cimport (
    ONLY_CELLS_MATTER, STACKS_ARE_KEPT, TWO_TURNS_AT_MOST, Grid, Move, grid_in_arena, holds,
    line_of, position_of,
)
from llk._grid.sequence cimport Sequence, write_move
from llk._paths.movelist cimport MoveList, list_moves, movelist_free
from llk._solver.queue cimport PositionQueue, dequeue, enqueue, peek
from llk._support.budget cimport Budget, spend, work_done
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
    size_t seeds, seeds_begun  # so many positions to grow from
    int top_row
    PositionQueue waiting  # states of the top row, by number
    Edge deepest  # the edge of the top row that leaves the fewest tiles
    int fewest_tiles  # on the whole board, by that edge
    bint has_advanced  # since the heap was last copied
    bint is_broken  # it is being set up or copied, and cannot go on if that is cut short
    Sequence line  # to the deepest position, when it was last asked for
    Grid grid  # scratch, for walking back


cdef bint suits_diagram(const Grid* grid) noexcept nogil:
    cdef int needs = ONLY_CELLS_MATTER | STACKS_ARE_KEPT | TWO_TURNS_AT_MOST
    if grid.pull_count != 1 or not holds(grid, needs):
        return False
    cdef int axis = grid.pulls[0].axis
    return grid.lines[axis].count - 2 <= MOST_ROWS and grid.lines[axis].length - 2 <= MOST_COLUMNS


cdef Diagram* new_diagram(const Grid* start, size_t memory, bint on_threads) except NULL nogil:
    cdef Diagram* diagram = <Diagram*>allocate_zeros(sizeof(Diagram))
    diagram.start, diagram.memory, diagram.fewest_tiles = start, memory, start.tiles
    diagram.arena.serves_threads = on_threads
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
    diagram.is_broken = False
    return 0


cdef Tiles tiles_of_seed(const Diagram* diagram, size_t seed, const Row* row) noexcept nogil:
    cdef int axis = diagram.store.board.axis
    cdef Tiles tiles = row.tiles
    cdef Move move
    if diagram.is_in_mid_air:
        move = diagram.first_moves.moves[seed]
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
    tiles += stored.state.row.tiles_above
    if tiles <= diagram.fewest_tiles and (diagram.top_row == 0 or not diagram.is_in_mid_air):
        diagram.deepest, diagram.fewest_tiles = edge, tiles
    return 0


cdef NodeId node_of_top_row(Diagram* diagram) except -1 nogil:
    cdef Store* store = &diagram.store
    cdef const StoredState* stored
    cdef uint32_t number
    spend(store.budget, store.state_count)
    for number in range(1, store.state_count):
        stored = &store.states[number]
        if stored.state.row.number == diagram.top_row:
            add_positions(store, store.drafts, key_of(&stored.state, number), stored.below)
    return make_node(store, store.drafts)


cdef int take_in_a_row(Diagram* diagram) except -1 nogil:
    """Once the set has every row, the next seed begins at the last. The first row keeps its set."""
    cdef Store* store = &diagram.store
    cdef bint is_new_seed = diagram.top_row == 0
    cdef size_t seed = diagram.seeds_begun if is_new_seed else diagram.seeds_begun - 1
    cdef const Row* row = &store.board.rows[(diagram.top_row or store.board.count) - 1]
    cdef NodeId below = BOTTOM if is_new_seed else node_of_top_row(diagram)
    cdef const Node* closed = node_at(store, below)
    cdef Edge edge
    append_edge(store, Edge(make_state(store, row, tiles_of_seed(diagram, seed, row)), below))
    unite_with_top_row(store, store.drafts)
    if store.is_halted:
        return 0
    for edge in edges_of(closed)[:closed.edge_count]:
        store.states[number_of(edge.key)].below = NOTHING
    diagram.top_row, diagram.seeds_begun = row.number, seed + 1
    return update_top_row(diagram, store.drafts[0])


cdef int play_a_top_state(Diagram* diagram) except -1 nogil:
    cdef Store* store = &diagram.store
    cdef uint32_t number = peek(&diagram.waiting)
    cdef StoredState* stored = &store.states[number]
    cdef Edge* draft = store.drafts
    cdef Edge edge
    append_edge(store, Edge(key_of(&stored.state, number), stored.below))
    play_edge(store, draft, draft)
    cdef Edge played = draft[0]
    if diagram.top_row == 0 and store.board.has_ring and store.board.max_turns == 2:
        pass_fork(store, draft, played, store.board.inside)  # the ring above is one long lane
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
        take_in_a_row(diagram)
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


cdef inline bint is_closed(const Diagram* diagram) noexcept nogil:
    cdef bint has_every_row = diagram.top_row == 0 and diagram.seeds_begun == diagram.seeds
    return has_every_row and not diagram.waiting.count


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


cdef object rows_for_proof(Diagram* diagram, size_t most_edges):
    return list_rows(&diagram.store, most_edges)
