# The diagram's states and nodes, each stored once, and the answers that are remembered about them.
#
# A node stands for a set of positions of the rows from its own down. Each of its edges is a state
# of its row, with the node for all that the rows below may then be.
#
# Nothing is allocated while a set is worked out, so pointers stay good. A full table, or the end of
# the search's turn, *halts* the store instead: every call then returns quickly, with an answer that
# means nothing and is not remembered. The search asks again later, and finds what had been
# finished in the memo.
#
# Uses rows.pxi

from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from llk._solver.words cimport hash_with, scrambled
from llk._support.budget cimport Budget
from llk._support.platform cimport debug_assert


ctypedef int NodeId  # where the node starts in the heap

# A state's number, under the count of tiles that it has lost. So a move leads to a greater key.
ctypedef uint32_t StateKey

cdef enum:
    NOTHING = 0  # the node for no position at all
    BOTTOM = 2  # the node under the last row
    STATE_BITS = 24
    ANSWER_BITS = 26  # enough for a NodeId
    UNKNOWN = -1  # in place of an answer

cdef enum:  # What the memo is asked. A seek's operation is the number of the kind that it wants.
    UNITE = 256
    JOIN
    FORK
    OPERATION_BITS = 9

cdef struct Edge:
    StateKey key
    NodeId below

cdef struct Node:  # Its edges follow it in the heap, in the order of their keys.
    uint32_t edge_count
    uint16_t fewest_tiles  # in any of its positions
    uint16_t hash_bits  # that its bucket does not tell
    NodeId next_in_bucket
    int summary  # where that starts in the heap, or 0 until it is needed

cdef struct StoredState:
    RowState state
    StateKey without[MOST_COLUMNS + 1]  # by tile: the state once that has gone, or 0 until needed
    StateKey next_in_bucket
    # The top row changes at every step, so it has no node. Its states hold their own edges.
    NodeId below
    bint is_waiting  # to have its moves played, since `below` has grown

cdef struct Memo:  # one remembered answer
    uint64_t question  # a probe, or the other node of a union
    uint64_t topic_and_answer  # the node that was asked and the operation; then the node that came

cdef struct Store:
    Rows board
    Budget* budget  # that of the present turn
    int64_t halt_at  # so much work on the budget
    bint is_halted
    bint is_full  # the heap, or the memo
    uint64_t* heap  # of nodes and their summaries
    size_t heap_used, heap_size  # in words
    NodeId* node_buckets  # by hash, the first of a chain
    int node_bucket_bits
    Memo* memos  # A new one overwrites whatever has its place.
    int memo_bits
    int64_t memo_writes_left  # until it has forgotten so much that it counts as full
    StoredState* states  # from number 1
    uint32_t state_count, state_capacity
    StateKey* state_buckets
    int state_bucket_bits
    # The edges of the nodes that are being made, as a stack of lists. A row has one such list at a
    # time, with no state in it twice, so the stack needs no more room than the states do.
    Edge* drafts
    Edge* drafts_end


cdef inline uint32_t number_of(StateKey key) noexcept nogil:
    return key & ((1U << STATE_BITS) - 1)


cdef inline const RowState* state_at(const Store* store, StateKey key) noexcept nogil:
    debug_assert(0 < number_of(key) < store.state_count)
    return &store.states[number_of(key)].state


cdef inline int count_tiles(TileSet tiles) noexcept nogil:
    cdef int count = 0
    while tiles:
        count, tiles = count + 1, tiles & (tiles - 1)
    return count


cdef inline StateKey key_of(const RowState* state, uint32_t number) noexcept nogil:
    return <StateKey>(MOST_COLUMNS - count_tiles(state.tiles)) << STATE_BITS | number


cdef inline StateKey* state_bucket(
    const Store* store, const Row* row, TileSet tiles
) noexcept nogil:
    cdef uint64_t hash = scrambled(<uint64_t>row.number << 32 | tiles)
    return &store.state_buckets[hash >> (64 - store.state_bucket_bits)]


cdef StateKey find_state(const Store* store, const Row* row, TileSet tiles) noexcept nogil:
    """Returns 0 if play has not reached it."""
    cdef StateKey key = state_bucket(store, row, tiles)[0]
    while key and (state_at(store, key).tiles != tiles or state_at(store, key).row != row):
        key = store.states[number_of(key)].next_in_bucket
    return key


cdef StateKey file_state(Store* store, uint32_t number) noexcept nogil:
    cdef StoredState* stored = &store.states[number]
    cdef StateKey* bucket = state_bucket(store, stored.state.row, stored.state.tiles)
    stored.next_in_bucket, bucket[0] = bucket[0], key_of(&stored.state, number)
    return bucket[0]


cdef StateKey make_state(Store* store, const Row* row, TileSet tiles) noexcept nogil:
    """Returns 0 if there is no room for it."""
    cdef StateKey key = find_state(store, row, tiles)
    cdef StoredState* stored = &store.states[store.state_count]
    if key:
        return key
    if store.state_count == store.state_capacity:
        store.is_halted = True
        return 0
    memset(stored, 0, sizeof(StoredState))
    describe_state(&stored.state, &store.board, row, tiles)
    store.state_count += 1
    return file_state(store, store.state_count - 1)


cdef inline StateKey without(Store* store, StateKey key, int tile) noexcept nogil:
    cdef StoredState* stored = &store.states[number_of(key)]
    if not stored.without[tile]:
        stored.without[tile] = make_state(
            store, stored.state.row, stored.state.tiles & ~(1U << tile)
        )
    return stored.without[tile] if stored.without[tile] else key  # any will do, once halted


cdef inline Node* node_at(const Store* store, NodeId node) noexcept nogil:
    debug_assert(<size_t>node < store.heap_used)
    return <Node*>(store.heap + node)


cdef inline Edge* edges_of(const Node* node) noexcept nogil:
    return <Edge*>(node + 1)


cdef inline int fewest_tiles_by(const Store* store, Edge edge) noexcept nogil:
    return MOST_COLUMNS - (edge.key >> STATE_BITS) + node_at(store, edge.below).fewest_tiles


cdef inline int claim_heap(Store* store, size_t size) noexcept nogil:
    """Returns where so many bytes start, or 0 if there is no room for them."""
    cdef size_t words = size // sizeof(uint64_t)
    if store.heap_used + words > store.heap_size:
        store.is_halted = store.is_full = True
        return 0
    store.heap_used += words
    return store.heap_used - words


cdef inline uint64_t hash_edges(const Edge* edges, uint32_t count) noexcept nogil:
    cdef uint64_t hash = 0
    cdef Edge edge
    for edge in edges[:count]:
        hash = hash_with(hash, <uint64_t>edge.below << 32 | edge.key)
    return hash


cdef inline NodeId* node_bucket(const Store* store, uint64_t hash) noexcept nogil:
    return &store.node_buckets[hash >> (64 - store.node_bucket_bits)]


cdef inline uint16_t hash_bits_of(uint64_t hash) noexcept nogil:
    return <uint16_t>(hash >> 24)


cdef inline NodeId find_node(
    const Store* store, const Edge* edges, uint32_t count, uint64_t hash
) noexcept nogil:
    """Returns NOTHING if no node has these edges yet."""
    cdef NodeId found = node_bucket(store, hash)[0]
    cdef const Node* node
    while found:
        node = node_at(store, found)
        if node.hash_bits == hash_bits_of(hash) and node.edge_count == count:
            if memcmp(edges_of(node), edges, count * sizeof(Edge)) == 0:
                break
        found = node.next_in_bucket
    return found


cdef NodeId make_node(Store* store, Edge* draft) noexcept nogil:
    """Take the last list off the stack of drafts, and return the one node that has those edges."""
    cdef uint32_t count = store.drafts_end - draft
    store.drafts_end = draft
    if store.is_halted or not count:
        return NOTHING
    cdef uint64_t hash = hash_edges(draft, count)
    cdef NodeId found = find_node(store, draft, count, hash)
    if found:
        return found
    found = claim_heap(store, sizeof(Node) + count * sizeof(Edge))
    if not found:
        return NOTHING
    cdef int fewest = MOST_ROWS * MOST_COLUMNS
    cdef Edge edge
    for edge in draft[:count]:
        fewest = min(fewest, fewest_tiles_by(store, edge))
    cdef Node* node = node_at(store, found)
    cdef NodeId* bucket = node_bucket(store, hash)
    node[0], bucket[0] = Node(count, fewest, hash_bits_of(hash), bucket[0], 0), found
    memcpy(edges_of(node), draft, count * sizeof(Edge))
    return found


cdef inline uint64_t topic_of(NodeId node, int operation) noexcept nogil:
    return <uint64_t>node << OPERATION_BITS | operation


cdef inline Memo* memo_for(const Store* store, uint64_t topic, uint64_t question) noexcept nogil:
    cdef uint64_t hash = scrambled(question) + topic * 0xD6E8FEB86659FD93ULL
    return &store.memos[hash >> (64 - store.memo_bits)]


cdef inline NodeId recall(const Store* store, uint64_t topic, uint64_t question) noexcept nogil:
    cdef const Memo* memo = memo_for(store, topic, question)
    if memo.question == question and memo.topic_and_answer >> ANSWER_BITS == topic:
        return memo.topic_and_answer & ((1U << ANSWER_BITS) - 1)
    return UNKNOWN


cdef inline NodeId remember(
    Store* store, uint64_t topic, uint64_t question, NodeId answer
) noexcept nogil:
    if not store.is_halted:
        memo_for(store, topic, question)[0] = Memo(question, topic << ANSWER_BITS | answer)
        store.memo_writes_left -= 1
        store.is_full |= store.memo_writes_left == 0
        store.is_halted = store.is_full
    return answer
