# Making room in the store, between two steps of the search.
#
# Tables double while the memory allows. After that, the nodes that are still needed are copied to
# a new heap. Everything else is dropped: summaries and answers are worked out again when wanted.
#
# Uses store.pxi, summaries.pxi, top_row.pxi, unions.pxi

from libc.stdint cimport int64_t, uint32_t, uint64_t

from llk._support.budget cimport spend
from llk._support.memory cimport Arena, arena_resize
from llk._support.platform cimport highest_bit


cdef enum:
    FIRST_HEAP_WORDS = 1 << 13
    FIRST_STATES = 128
    HEAP_WORDS_A_MEMO = 8
    WRITES_A_MEMO = 3  # past that, answers are lost faster than they are used
    HEAP_WORDS_A_BUCKET = 16

cdef enum:  # How the diagram's memory is shared out. The memo and the buckets take the rest.
    SHARES = 16
    HEAP_SHARES = 8
    STATE_SHARES = 3
    COPY_SHARES = 2  # for the new heap, while the old one is still there


cdef int refile_nodes(Store* store, Arena* arena) except -1 nogil:
    cdef NodeId* old_buckets = store.node_buckets
    cdef size_t old_count = 0 if old_buckets == NULL else 1ULL << store.node_bucket_bits
    cdef NodeId* bucket
    cdef NodeId waiting, moving
    cdef Node* node
    store.node_buckets = NULL
    store.node_bucket_bits = highest_bit(store.heap_size // HEAP_WORDS_A_BUCKET)
    arena_resize(arena, &store.node_buckets, sizeof(NodeId) << store.node_bucket_bits)
    for waiting in old_buckets[:old_count]:
        while waiting:
            node = node_at(store, waiting)
            bucket = node_bucket(store, hash_edges(edges_of(node), node.edge_count))
            moving, waiting = waiting, node.next_in_bucket
            node.next_in_bucket, bucket[0] = bucket[0], moving
    return arena_resize(arena, &old_buckets, 0)


cdef int widen_memo(Store* store, Arena* arena) except -1 nogil:
    """A place splits in two. Each half gets its answer, though only one will be asked for it."""
    cdef int bits = highest_bit(store.heap_size // HEAP_WORDS_A_MEMO)
    cdef bint is_new = store.memos == NULL
    cdef size_t place
    arena_resize(arena, &store.memos, sizeof(Memo) << bits)
    if not is_new:
        for place in reversed(range(<size_t>1 << bits)):
            store.memos[place] = store.memos[place >> (bits - store.memo_bits)]
    store.memo_bits, store.memo_writes_left = bits, <int64_t>WRITES_A_MEMO << bits
    return 0


cdef int widen_heap(Store* store, Arena* arena, size_t words) except -1 nogil:
    arena_resize(arena, &store.heap, words * sizeof(uint64_t))
    store.heap_size, store.is_full = words, False
    refile_nodes(store, arena)
    return widen_memo(store, arena)


cdef int widen_states(Diagram* diagram, uint32_t capacity) except -1 nogil:
    cdef Store* store = &diagram.store
    cdef Arena* arena = &diagram.arena
    cdef uint32_t number
    arena_resize(arena, &diagram.waiting.nexts, capacity * sizeof(uint32_t))
    arena_resize(arena, &store.states, capacity * sizeof(StoredState))
    arena_resize(arena, &store.drafts, capacity * sizeof(Edge))
    store.state_capacity, store.state_bucket_bits = capacity, highest_bit(capacity)
    store.drafts_end = store.drafts
    arena_resize(arena, &store.state_buckets, 0)  # so that it comes back as zeros
    arena_resize(arena, &store.state_buckets, sizeof(StateKey) << store.state_bucket_bits)
    for number in range(1, store.state_count):
        file_state(store, number)
    return 0


cdef int begin_heap(Store* store, Arena* arena, size_t words) except -1 nogil:
    """The caller keeps the old heap, if there is one."""
    arena_resize(arena, &store.memos, 0)
    arena_resize(arena, &store.node_buckets, 0)
    store.heap, store.heap_used = NULL, 0
    widen_heap(store, arena, words)
    add_end_nodes(store)
    return 0


cdef NodeId copy_node(Store* store, uint64_t* old_heap, NodeId old_id) except -1 nogil:
    """An old node that has been copied has no edges, and its new place for a summary."""
    cdef Node* old = <Node*>(old_heap + old_id)
    cdef Edge* draft = store.drafts_end
    cdef Edge edge
    if old_id <= BOTTOM or store.is_halted:
        return min(old_id, <NodeId>BOTTOM)
    if old.edge_count:
        spend(store.budget, WORK_A_UNION + WORK_AN_EDGE_UNITED * old.edge_count)
        for edge in edges_of(old)[:old.edge_count]:
            append_edge(store, Edge(edge.key, copy_node(store, old_heap, edge.below)))
        old.edge_count, old.summary = 0, make_node(store, draft)
    return old.summary


cdef int drop_old_nodes(Diagram* diagram) except -1 nogil:
    """Copy those that the top row leads to into a new heap. The store halts if they do not fit."""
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
        widen_states(diagram, min(2 * <size_t>store.state_capacity, most_states))
    if store.is_full and store.heap_size < most_words:
        widen_heap(store, &diagram.arena, min(2 * store.heap_size, most_words))
    elif store.is_full:
        if not diagram.has_advanced:  # one step needs more than the whole heap
            return 0
        diagram.has_advanced = False
        drop_old_nodes(diagram)
    diagram.is_broken = store.is_halted
    return 0
