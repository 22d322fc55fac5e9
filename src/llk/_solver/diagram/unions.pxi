# The union of two sets of positions, and adding positions to a node that is being made.
#
# Uses store.pxi

from libc.stdint cimport uint64_t
from libc.string cimport memmove

from llk._support.budget cimport note_work
from llk._support.platform cimport debug_assert


cdef enum:
    WORK_A_UNION = 150
    WORK_AN_EDGE_UNITED = 6


cdef inline void append_edge(Store* store, Edge edge) noexcept nogil:
    debug_assert(store.drafts_end < store.drafts + store.state_capacity)
    store.drafts_end[0] = edge
    store.drafts_end += 1


cdef inline NodeId unite(Store* store, NodeId one, NodeId other) noexcept nogil:
    cdef NodeId older = min(one, other), newer = max(one, other)
    if older == NOTHING or older == newer:
        return newer
    cdef uint64_t topic = topic_of(older, UNITE)
    cdef NodeId both = recall(store, topic, newer)
    if both != UNKNOWN:
        return both
    return remember(store, topic, newer, merge_nodes(store, older, newer))


cdef NodeId merge_nodes(Store* store, NodeId one, NodeId other) noexcept nogil:
    """Most often one set holds the other, and then no node need be looked up."""
    if store.is_halted:
        return NOTHING
    cdef const Edge* a = edges_of(node_at(store, one))
    cdef const Edge* b = edges_of(node_at(store, other))
    cdef const Edge* a_end = a + node_at(store, one).edge_count
    cdef const Edge* b_end = b + node_at(store, other).edge_count
    cdef Edge* draft = store.drafts_end
    cdef bint one_holds_all = True, other_holds_all = True
    cdef Edge edge
    note_work(store.budget, WORK_A_UNION + WORK_AN_EDGE_UNITED * ((a_end - a) + (b_end - b)))
    while a < a_end or b < b_end:
        if b == b_end or (a < a_end and a.key < b.key):
            edge, other_holds_all = a[0], False
            a += 1
        elif a == a_end or b.key < a.key:
            edge, one_holds_all = b[0], False
            b += 1
        else:
            edge = Edge(a.key, unite(store, a.below, b.below))
            one_holds_all &= edge.below == a.below
            other_holds_all &= edge.below == b.below
            a, b = a + 1, b + 1
        append_edge(store, edge)
    if one_holds_all or other_holds_all:
        store.drafts_end = draft
        return one if one_holds_all else other
    return make_node(store, draft)


cdef inline Edge* first_from(const Edge* first, const Edge* end, StateKey key) noexcept nogil:
    """The first edge whose key is not less, or `end`."""
    cdef size_t count = end - first, half
    while count > 1:
        half = count // 2
        first += half if first[half - 1].key < key else 0
        count -= half
    return <Edge*>(first + 1 if count and first.key < key else first)


cdef void add_positions(Store* store, Edge* draft, StateKey key, NodeId below) noexcept nogil:
    """Add them to the last list on the stack of drafts."""
    if below == NOTHING:
        return
    cdef Edge* end = store.drafts_end
    cdef Edge* place = first_from(draft, end, key)
    if place < end and place.key == key:
        place.below = unite(store, place.below, below)
        return
    append_edge(store, Edge(key, below))
    if place < end:
        memmove(place + 1, place, (end - place) * sizeof(Edge))
        place[0] = Edge(key, below)
