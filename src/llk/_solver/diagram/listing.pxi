# A closed diagram as plain lists, for a proof. Only the nodes that the top row leads to are listed.
#
# Uses store.pxi, top_row.pxi

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t


cdef list listed_edge(const Store* store, Edge edge, dict numbers_below):
    """The nodes of the next row are numbered as they are met."""
    return [
        state_at(store, edge.key).tiles >> 1,  # without the ring
        numbers_below.setdefault(edge.below, len(numbers_below)),
    ]


cdef object rows_for_proof(Diagram* diagram, size_t most_edges):
    cdef const Store* store = &diagram.store
    cdef dict numbers_below = {}
    cdef list top = [], rows = [[top]], listed_nodes, edges
    cdef const Node* node
    cdef Edge edge
    cdef uint32_t number
    for number in range(1, store.state_count):
        edge = Edge(key_of(&store.states[number].state, number), store.states[number].below)
        if edge.below != NOTHING:
            top.append(listed_edge(store, edge, numbers_below))
    cdef size_t edge_count = len(top)
    while len(rows) < store.board.count:
        nodes, numbers_below, listed_nodes = numbers_below, {}, []
        rows.append(listed_nodes)
        for node_id in nodes:
            node = node_at(store, node_id)
            edge_count += node.edge_count
            if edge_count > most_edges:
                return None
            PyErr_CheckSignals()
            edges = []
            for edge in edges_of(node)[:node.edge_count]:
                edges.append(listed_edge(store, edge, numbers_below))
            listed_nodes.append(edges)
    return rows
