# A line of play to a position of the set, found by walking back from it.
#
# Every position in the set was reached from another one in it. So some pair can be put back to
# give a position that is in the set, and in which that pair is a move.
#
# Uses rows.pxi, store.pxi, unions.pxi

from llk._grid.grid cimport Grid, Move, is_tile, kind_at, put_tile, take_tile
from llk._paths.lanes cimport joined_by_lane
from llk._support.budget cimport WORK_A_STEP, spend
from llk._support.platform cimport lowest_bit


cdef struct Walk:
    Store* store
    int top_row  # of the set; play has not touched the rows above
    Grid* grid  # on which a pair is tested
    TileSet tiles[MOST_ROWS]  # the position that the walk is at
    TileSet laid_out[MOST_ROWS]  # the one that the grid holds; all ones for a row that it does not


cdef void go_to_fewest(Walk* walk, Edge edge) noexcept nogil:
    """Begin at a position of this edge of the top row, with the fewest tiles."""
    cdef const Node* node
    cdef Edge other
    cdef int number
    walk.top_row = state_at(walk.store, edge.key).row.number
    for number in range(walk.store.board.count):
        walk.tiles[number], walk.laid_out[number] = walk.store.board.rows[number].tiles, ~0U
    for number in range(walk.top_row, walk.store.board.count):
        walk.tiles[number] = state_at(walk.store, edge.key).tiles
        node = node_at(walk.store, edge.below)
        for other in edges_of(node)[:node.edge_count]:
            if fewest_tiles_by(walk.store, other) == node.fewest_tiles:
                edge = other


cdef bint is_in_set(const Walk* walk) noexcept nogil:
    cdef const Store* store = walk.store
    cdef const Row* rows = store.board.rows
    cdef StateKey key = find_state(store, &rows[walk.top_row], walk.tiles[walk.top_row])
    cdef NodeId below = store.states[number_of(key)].below
    cdef const Edge* edge
    cdef const Edge* end
    cdef int number
    for number in range(walk.top_row + 1, store.board.count):
        key = find_state(store, &rows[number], walk.tiles[number])
        edge = edges_of(node_at(store, below))
        end = edge + node_at(store, below).edge_count
        edge = first_from(edge, end, key)
        if edge == end or edge.key != key:
            return False
        below = edge.below
    return below == BOTTOM


cdef inline const RowState* state_in_walk(const Walk* walk, int row) noexcept nogil:
    cdef const Store* store = walk.store
    return state_at(store, find_state(store, &store.board.rows[row], walk.tiles[row]))


cdef void lay_out_row(Walk* walk, int row) noexcept nogil:
    cdef const Rows* board = &walk.store.board
    cdef const RowState* state = state_in_walk(walk, row)
    cdef int column, tile
    for column in range(1, board.width + 1):
        if is_tile(kind_at(walk.grid, cell_of(board, row, column))):
            take_tile(walk.grid, cell_of(board, row, column))
    for tile in range(1, board.width + 1):
        if state.tiles >> tile & 1:
            put_tile(walk.grid, cell_of(board, row, state.columns[tile]), 1 + state.row.kinds[tile])
    walk.laid_out[row] = walk.tiles[row]


cdef bint put_back(
    Walk* walk, int row, int tile, int other_row, int other, bint is_first, Move* move
) noexcept nogil:
    """Step back by this pair, if play can have come that way."""
    cdef const Rows* board = &walk.store.board
    cdef int number
    walk.tiles[row] |= 1U << tile
    walk.tiles[other_row] |= 1U << other
    if is_first:  # it is played before any tile falls
        move[0] = Move(cell_of(board, row, tile), cell_of(board, other_row, other))
        return True
    if is_in_set(walk):
        for number in range(board.count):
            if walk.laid_out[number] != walk.tiles[number]:
                lay_out_row(walk, number)
        move.a = cell_of(board, row, state_in_walk(walk, row).columns[tile])
        move.b = cell_of(board, other_row, state_in_walk(walk, other_row).columns[other])
        if joined_by_lane(walk.grid, move.a, move.b):
            return True
    walk.tiles[row] ^= 1U << tile
    walk.tiles[other_row] ^= 1U << other
    return False


cdef int step_back(Walk* walk, bint is_first, Move* move) except -1 nogil:
    cdef const Rows* board = &walk.store.board
    cdef int row, other_row, tile, other, kind
    cdef TileSet gone, others
    for row in range(board.count):
        gone = board.rows[row].tiles & ~walk.tiles[row]
        while gone:
            tile, gone = lowest_bit(gone), gone & (gone - 1)
            kind = board.rows[row].kinds[tile]
            for other_row in range(row, board.count):
                others = board.rows[other_row].of_kind[kind] & ~walk.tiles[other_row]
                if other_row == row:
                    others &= gone
                while others:
                    other, others = lowest_bit(others), others & (others - 1)
                    spend(walk.store.budget, WORK_A_STEP * board.count)
                    if put_back(walk, row, tile, other_row, other, is_first, move):
                        return 0
    with gil:
        raise AssertionError("the diagram holds a position that play cannot reach")
