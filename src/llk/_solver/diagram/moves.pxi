# Playing every move on a whole set of positions at once.
#
# A move is played from the highest row that its route touches, and followed down from there. What
# is left of the route at each row is one of three things:
#
#   seek  One tile is taken, and a probe looks for its partner.
#   join  Both are taken, and their columns must go on down to a lane between them.
#   fork  Neither is taken yet. The route's lane is above, and two columns go down from it.
#
# Every node that is made here is *closed*: no move within its own rows leads out of it.
#
# Uses rows.pxi, store.pxi, summaries.pxi, unions.pxi

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from llk._solver.words cimport first_run
from llk._support.budget cimport note_work, spend, work_done
from llk._support.platform cimport highest_bit, lowest_bit


cdef enum:
    WORK_A_FOLLOW = 300
    WORK_AN_EDGE_FOLLOWED = 20
    WORK_A_PLAY = 60


cdef inline NodeId follow(Store* store, NodeId node, int operation, Probe probe) except -1 nogil:
    """The positions after the route is finished in any way, and after all play in these rows."""
    cdef uint64_t topic = topic_of(node, operation)
    cdef NodeId after = recall(store, topic, probe)
    if after != UNKNOWN:
        return after
    return remember(store, topic, probe, follow_edges(store, node, operation, probe))


cdef inline NodeId seek(Store* store, NodeId node, int kind, Probe probe) except -1 nogil:
    probe &= probes_by_kind(summary_of(store, node))[kind]
    return follow(store, node, kind, probe) if probe else NOTHING


cdef inline NodeId join(Store* store, NodeId node, Columns ends) except -1 nogil:
    if ends & ~summary_of(store, node).empty:
        return NOTHING
    return BOTTOM if node == BOTTOM else follow(store, node, JOIN, ends)


cdef inline NodeId fork_into(Store* store, NodeId node, Columns lane) except -1 nogil:
    lane &= summary_of(store, node).paired
    return follow(store, node, FORK, lane) if has_two(lane) else NOTHING


cdef inline void add_without(
    Store* store, Edge* draft, StateKey key, int tile, NodeId below
) noexcept nogil:
    if below != NOTHING:
        add_positions(store, draft, without(store, key, tile), below)


cdef inline int pass_seek(
    Store* store, Edge* draft, Edge edge, int kind, Probe probe
) except -1 nogil:
    cdef const RowState* state = state_at(store, edge.key)
    cdef TileSet partners = state.tiles & state.row.of_kind[kind]
    cdef Probe onward = probe & state.lets_through
    cdef Columns own = onward >> TWO_TURNS & store.board.inside  # the column with two turns left
    cdef NodeId below
    cdef int tile
    while partners:
        tile, partners = lowest_bit(partners), partners & (partners - 1)
        if probe & probes_that_find(state, tile):
            add_without(store, draft, edge.key, tile, edge.below)
        elif own:
            below = join(store, edge.below, own | column_bit(state, tile))
            add_without(store, draft, edge.key, tile, below)
    if own:
        onward |= run_around(state.empty, lowest_bit(own)) & store.board.inside
    add_positions(store, draft, edge.key, seek(store, edge.below, kind, onward))
    return 0


cdef inline int pass_join(Store* store, Edge* draft, Edge edge, Columns ends) except -1 nogil:
    cdef Columns empty = state_at(store, edge.key).empty
    cdef Columns lane = (2U << highest_bit(ends)) - (1U << lowest_bit(ends))
    if not lane & ~empty:
        add_positions(store, draft, edge.key, edge.below)
    elif not ends & ~empty:
        add_positions(store, draft, edge.key, join(store, edge.below, ends))
    return 0


cdef int take_under_lane(Store* store, Edge* draft, Edge edge, Columns lane) except -1 nogil:
    """Play the forks that end on a tile of this row."""
    cdef const RowState* state = state_at(store, edge.key)
    cdef TileSet tiles = state.tiles, others
    cdef Columns far_gaps
    cdef NodeId below
    cdef int tile, other
    while tiles:
        tile, tiles = lowest_bit(tiles), tiles & (tiles - 1)
        if not lane & column_bit(state, tile):
            continue
        others = earlier_twins(state, tile)
        while others:
            other, others = lowest_bit(others), others & (others - 1)
            if lane & column_bit(state, other):
                add_without(store, draft, without(store, edge.key, tile), other, edge.below)
        far_gaps = lane & state.empty & ~state.reaches[tile]  # the near ones need no lane above
        below = seek(store, edge.below, state.row.kinds[tile], far_gaps)
        add_without(store, draft, edge.key, tile, below)
    return 0


cdef inline int pass_fork(Store* store, Edge* draft, Edge edge, Columns lane) except -1 nogil:
    cdef Columns empty = state_at(store, edge.key).empty, onward = lane & empty
    take_under_lane(store, draft, edge, lane)
    # Within one run of empty cells, this row's own lane has made those moves already.
    if onward and onward & ~run_around(empty, lowest_bit(onward)):
        add_positions(store, draft, edge.key, fork_into(store, edge.below, onward))
    return 0


cdef NodeId follow_edges(Store* store, NodeId node_id, int operation, Probe probe) except -1 nogil:
    if store.is_halted:
        return NOTHING
    cdef const Node* node = node_at(store, node_id)
    cdef Edge* draft = store.drafts_end
    cdef Edge edge
    note_work(store.budget, WORK_A_FOLLOW + WORK_AN_EDGE_FOLLOWED * node.edge_count)
    for edge in edges_of(node)[:node.edge_count]:
        if operation == JOIN:
            pass_join(store, draft, edge, probe)
        elif operation == FORK:
            pass_fork(store, draft, edge, probe)
        else:
            pass_seek(store, draft, edge, operation, probe)
    return close_draft(store, draft)


cdef inline NodeId play_lanes(Store* store, Columns lanes, NodeId below) except -1 nogil:
    """Forks from these lanes change only the rows below, so one may make way for another."""
    cdef NodeId before = NOTHING
    cdef Columns waiting, lane
    while below != before and not store.is_halted:
        before, waiting = below, lanes
        while waiting:
            lane = first_run(waiting)
            below, waiting = unite(store, below, fork_into(store, below, lane)), waiting ^ lane
    return below


cdef inline int play_seeks(Store* store, Edge* draft, Edge edge) except -1 nogil:
    """Most tiles have no partner in sight, and they are ruled out without a branch for each."""
    cdef const RowState* state = state_at(store, edge.key)
    cdef const Probe* finds = probes_by_kind(summary_of(store, edge.below))
    cdef const uint8_t* kinds = &state.row.kinds[0]
    cdef TileSet hopeful = 0
    cdef NodeId below
    cdef int tile
    for tile in range(store.board.width, 0, -1):
        hopeful = 2 * (hopeful + (state.probes[tile] & finds[kinds[tile]] != 0))
    while hopeful:
        tile, hopeful = lowest_bit(hopeful), hopeful & (hopeful - 1)
        below = follow(store, edge.below, kinds[tile], state.probes[tile] & finds[kinds[tile]])
        add_without(store, draft, edge.key, tile, below)
    return 0


cdef inline int play_twins(Store* store, Edge* draft, Edge edge) except -1 nogil:
    cdef const RowState* state = state_at(store, edge.key)
    cdef TileSet twins = state.twins, others
    cdef NodeId below
    cdef int tile, other
    while twins:
        tile, twins = lowest_bit(twins), twins & (twins - 1)
        others = earlier_twins(state, tile)
        while others:
            other, others = lowest_bit(others), others & (others - 1)
            if see_each_other(state, other, tile):
                below = edge.below
            elif store.board.max_turns == 2:
                below = join(store, edge.below, column_bit(state, other) | column_bit(state, tile))
            else:
                continue
            if below != NOTHING:
                add_without(store, draft, without(store, edge.key, tile), other, below)
    return 0


cdef inline int play_edge(Store* store, Edge* draft, Edge* edge) except -1 nogil:
    """Add to the draft every move that starts in this row, from one of its edges."""
    cdef Columns lanes = state_at(store, edge.key).lanes
    spend(store.budget, WORK_A_PLAY)
    store.is_halted |= work_done(store.budget) >= store.halt_at
    if lanes:
        edge.below = play_lanes(store, lanes, edge.below)
    play_seeks(store, draft, edge[0])
    return play_twins(store, draft, edge[0])


cdef NodeId close_draft(Store* store, Edge* draft) except -1 nogil:
    """A move adds to a later edge than its own, so one pass plays all that there is to play."""
    cdef uint32_t count = store.drafts_end - draft
    cdef NodeId known = find_node(store, draft, count, hash_edges(draft, count))
    if known:  # as it is nearly half the time; and every node is closed already
        store.drafts_end = draft
        return known
    cdef Edge* edge = draft
    while edge < store.drafts_end and not store.is_halted:
        play_edge(store, draft, edge)
        edge += 1
    return make_node(store, draft)
