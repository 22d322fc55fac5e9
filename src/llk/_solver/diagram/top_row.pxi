# Building the set of all positions that play can reach, one step at a time.
#
# The search begins with the last row alone, and takes in one more whenever the set is closed. So
# the set has a *top row*, and a step plays the moves from one of its states. Those that can leave
# the fewest tiles go first, which finds a win long before the set is whole.
#
# Uses moves.pxi, rows.pxi, store.pxi, unions.pxi

from libc.stdint cimport uint32_t

from llk._grid.grid cimport Grid, Move, line_of, position_of
from llk._grid.sequence cimport Sequence
from llk._paths.movelist cimport MoveList
from llk._solver.queue cimport PositionQueue, dequeue, enqueue, peek
from llk._support.budget cimport spend
from llk._support.memory cimport Arena


cdef struct Diagram:
    const Grid* start
    size_t memory  # bytes that it may take
    Arena arena
    Store store
    # The set grows from the start. But where tiles start in mid-air, no state describes that, and
    # it grows from the position after each first move instead.
    bint is_in_mid_air
    bint is_a_part  # of a board, which a move elsewhere may settle; so it grows from that too
    MoveList first_moves
    size_t seeds, seeds_begun  # so many positions to grow from
    int top_row  # play has not yet touched the rows above it
    PositionQueue waiting  # states of the top row, by number
    Edge deepest  # the edge of the top row that leaves the fewest tiles
    int fewest_tiles  # on the whole board, by that edge
    bint has_advanced  # since the heap was last copied
    bint is_broken  # it is being set up or copied, and cannot go on if that is cut short
    Sequence line  # to the deepest position, when it was last asked for
    Grid grid  # scratch, for walking back


cdef TileSet tiles_of_seed(const Diagram* diagram, size_t seed, const Row* row) noexcept nogil:
    cdef int axis = diagram.store.board.axis
    cdef TileSet tiles = row.tiles
    cdef Move move
    if seed < diagram.first_moves.count:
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


cdef inline bint is_closed(const Diagram* diagram) noexcept nogil:
    cdef bint has_every_row = diagram.top_row == 0 and diagram.seeds_begun == diagram.seeds
    return has_every_row and not diagram.waiting.count
