# What a route from above can find in a node, in any of its positions.
#
# Most routes find nothing. A summary turns them away without a look at the node. It also cuts a
# probe down to the columns that matter, so that more questions are the same, and are remembered.
# It may promise too much, which only costs time, but never too little.
#
# Uses rows.pxi, store.pxi

from libc.stdint cimport uint64_t
from libc.string cimport memset

from llk._solver.words cimport first_run
from llk._support.budget cimport note_work
from llk._support.platform cimport lowest_bit


cdef enum:
    WORK_AN_EDGE_SUMMARISED = 40  # and one more for each kind

cdef struct Summary:  # A Probe for each kind follows it: the parts of a probe that can find one.
    Columns empty  # inside the ring, in the node's own row
    Columns paired  # where a lane above can reach a pair that nothing in the node can join


cdef inline Probe* probes_by_kind(const Summary* summary) noexcept nogil:
    return <Probe*>(summary + 1)


cdef inline size_t summary_size(const Store* store) noexcept nogil:
    return sizeof(Summary) + store.board.kind_count * sizeof(Probe)


cdef inline const Summary* summary_of(Store* store, NodeId node) noexcept nogil:
    cdef int start = node_at(store, node).summary
    if start:
        return <Summary*>(store.heap + start)
    return summarise(store, node)


cdef inline void note_routes_through(
    Summary* summary, const RowState* state, const Summary* below, int kind_count
) noexcept nogil:
    """A route goes on down its column or, with two turns left, along a lane and down another."""
    cdef Probe* finds = probes_by_kind(summary)
    cdef const Probe* finds_below = probes_by_kind(below)
    cdef Probe lets_through = state.lets_through, lane
    cdef Columns lanes = state.lanes
    cdef int kind
    while True:
        lane = first_run(lanes)
        for kind in range(kind_count):
            finds[kind] |= finds_below[kind] & lets_through | (
                lane << TWO_TURNS if finds_below[kind] & lane else 0
            )
        lanes ^= lane
        if not lanes:
            return


cdef inline void note_tiles(
    Summary* summary, const RowState* state, const Summary* below, Columns gaps
) noexcept nogil:
    cdef TileSet tiles = state.tiles
    cdef Columns own, far_gaps, partners
    cdef int tile, kind
    while tiles:
        tile, tiles = lowest_bit(tiles), tiles & (tiles - 1)
        own, kind = column_bit(state, tile), state.row.kinds[tile]
        far_gaps = gaps & ~state.reaches[tile]
        # A route may also pass this row, and come back up to the tile.
        probes_by_kind(summary)[kind] |= probes_that_find(state, tile) | (
            <Probe>(far_gaps & below.empty) << TWO_TURNS if own & below.empty else 0
        )
        partners = probes_by_kind(below)[kind] & far_gaps
        summary.paired |= own | partners if partners else 0


cdef inline void note_twins(Summary* summary, const RowState* state) noexcept nogil:
    cdef TileSet twins = state.twins, others
    cdef int tile, other
    while twins:
        tile, twins = lowest_bit(twins), twins & (twins - 1)
        others = earlier_twins(state, tile)
        while others:
            other, others = lowest_bit(others), others & (others - 1)
            if not see_each_other(state, other, tile):
                summary.paired |= column_bit(state, other) | column_bit(state, tile)


cdef const Summary* summarise(Store* store, NodeId node_id) noexcept nogil:
    cdef int start = 0 if store.is_halted else claim_heap(store, summary_size(store))
    if not start:
        return summary_of(store, NOTHING)
    cdef Summary* summary = <Summary*>(store.heap + start)
    cdef Node* node = node_at(store, node_id)
    cdef int kind_count = store.board.kind_count
    cdef const Summary* below
    cdef const RowState* state
    cdef Columns gaps
    cdef Edge edge
    memset(summary, 0, summary_size(store))
    note_work(store.budget, node.edge_count * (WORK_AN_EDGE_SUMMARISED + kind_count))
    for edge in edges_of(node)[:node.edge_count]:
        state, below = state_at(store, edge.key), summary_of(store, edge.below)
        gaps = state.empty & store.board.inside
        note_routes_through(summary, state, below, kind_count)
        note_tiles(summary, state, below, gaps)
        note_twins(summary, state)
        summary.empty |= gaps
        if gaps != first_run(gaps):  # or this row's own lane joins any pair under its gaps
            summary.paired |= below.paired & gaps
    if not store.is_halted:
        node.summary = start
    return summary


cdef void add_end_nodes(Store* store) noexcept nogil:
    """Start an empty heap with NOTHING and BOTTOM. Under the last row lies the ring, if any."""
    claim_heap(store, 2 * sizeof(Node))
    cdef int blank = claim_heap(store, summary_size(store))
    cdef int ring = claim_heap(store, summary_size(store))
    memset(store.heap, 0, store.heap_used * sizeof(uint64_t))
    node_at(store, NOTHING).summary, node_at(store, BOTTOM).summary = blank, ring
    (<Summary*>(store.heap + ring)).empty = store.board.inside if store.board.has_ring else 0
