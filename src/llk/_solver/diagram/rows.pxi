# The board as rows that no tile ever leaves, and the state of one row: which of its tiles are left.
#
# In this folder a "row" is a line along which gravity pulls, and "down" is across the rows. So
# under `down` or `up`, these rows are the board's columns. A tile is named by its row and by the
# column in which it starts.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from llk._grid.grid cimport (
    CELL_VALUES, EMPTY, Cell, Grid, cell_at, cell_on, is_tile, kind_at, line_of, position_of
)
from llk._grid.play cimport Stack, list_stacks
from llk._solver.words cimport first_run
from llk._support.memory cimport Arena, arena_zeros
from llk._support.platform cimport highest_bit, lowest_bit


ctypedef uint32_t Columns  # a bit for each, where the first and the last are the ring's
ctypedef uint32_t TileSet  # of one row: a bit for each, at the column in which it starts

# The routes from a tile to its partner, where they cross from one row down into the next. It holds
# three sets of columns: those that the routes go down with no turn left to make, with one, and
# with two. Only the second can hold the ring, which is why they fit in one word.
ctypedef uint64_t Probe

cdef enum:
    MOST_COLUMNS = 20  # inside the ring
    MOST_ROWS = 64
    ONE_TURN = MOST_COLUMNS + 1  # how far a probe's second set is shifted
    TWO_TURNS = 2 * ONE_TURN

cdef struct Row:
    int number  # from 0
    TileSet tiles  # at the start
    int tiles_above  # how many the rows before it start with
    Columns open  # those that hold no wall
    uint8_t kinds[MOST_COLUMNS + 1]  # by tile
    TileSet* of_kind  # by kind
    int stack_count
    Stack stacks[MOST_COLUMNS]  # with columns for offsets

cdef struct Rows:
    int axis  # that they lie along
    int count
    int width
    int kind_count  # kinds are numbered from 0, as they first appear
    int max_turns
    bint has_ring
    Columns inside  # all but the ring's
    Row* rows

cdef struct RowState:
    const Row* row
    TileSet tiles  # that are left
    TileSet twins  # those of them that have an equal one earlier in the row
    Columns empty
    Columns lanes  # the empty cells inside the ring that have another beside them
    Probe lets_through  # the empty columns, in each of a probe's sets
    # The rest is by tile.
    Probe probes[MOST_COLUMNS + 1]  # of the routes that start there; none if the tile has gone
    Columns reaches[MOST_COLUMNS + 1]  # its column, and the empty ones that it sees along the row
    uint8_t columns[MOST_COLUMNS + 1]  # where it stands now


cdef inline bint has_two(uint32_t bits) noexcept nogil:
    return bits & (bits - 1) != 0


cdef inline Columns run_around(Columns empty, int column) noexcept nogil:
    """The column, and the empty ones on either side of it."""
    cdef Columns own = 1U << column, blocked_before = ~empty & (own - 1)
    cdef Columns too_early = (1U << highest_bit(2 * blocked_before + 1)) - 1
    return first_run((empty | own) & ~too_early)


cdef inline Columns column_bit(const RowState* state, int tile) noexcept nogil:
    return 1U << state.columns[tile]


cdef inline TileSet earlier_twins(const RowState* state, int tile) noexcept nogil:
    return state.tiles & state.row.of_kind[state.row.kinds[tile]] & ((1U << tile) - 1)


cdef inline bint see_each_other(const RowState* state, int earlier, int later) noexcept nogil:
    return state.reaches[earlier] << 1 & column_bit(state, later) != 0


cdef inline Probe probes_that_find(const RowState* state, int tile) noexcept nogil:
    """A route from above finds a tile by going straight on, or by turning into its row."""
    cdef Columns own = column_bit(state, tile)
    return own | <Probe>(state.reaches[tile] ^ own) << ONE_TURN


cdef inline Probe probe_from(const Rows* board, int column, Columns reach) noexcept nogil:
    """A route goes straight down from its tile, or spends a turn to go down another column."""
    cdef Probe own = 1U << column
    if board.max_turns == 0:
        return own
    if board.max_turns == 1:
        return own << ONE_TURN | (reach & board.inside)
    return own << TWO_TURNS | <Probe>reach << ONE_TURN | (reach & board.inside)


cdef void settle_row(RowState* state) noexcept nogil:
    """Work out each tile's column. One that is in no stack stays where it started."""
    cdef Stack stack
    cdef int tile, index, top, place
    for tile in range(MOST_COLUMNS + 1):
        state.columns[tile] = tile
    for index in range(state.row.stack_count):
        stack = state.row.stacks[index]
        top = stack.floor
        for place in range(stack.size):
            tile = stack.floor + place * stack.step
            if state.tiles >> tile & 1:
                state.columns[tile] = top
                top += stack.step


cdef void describe_state(
    RowState* state, const Rows* board, const Row* row, TileSet tiles
) noexcept nogil:
    """Fill in a state that is all zeros."""
    cdef int tile
    state.row, state.tiles, state.empty = row, tiles, row.open
    settle_row(state)
    for tile in range(1, board.width + 1):
        state.empty &= ~((tiles >> tile & 1) << state.columns[tile])
    while tiles:
        tile, tiles = lowest_bit(tiles), tiles & (tiles - 1)
        state.reaches[tile] = run_around(state.empty, state.columns[tile])
        state.probes[tile] = probe_from(board, state.columns[tile], state.reaches[tile])
        state.twins |= <TileSet>(earlier_twins(state, tile) != 0) << tile
    cdef Probe gaps = state.empty & board.inside
    state.lets_through = gaps << TWO_TURNS | <Probe>state.empty << ONE_TURN | gaps
    if board.max_turns == 2:  # a route that uses a lane of its own turns into it and out again
        state.lanes = gaps & (gaps << 1 | gaps >> 1)


cdef inline Cell cell_of(const Rows* board, int row, int column) noexcept nogil:
    return cell_on(board.axis, row + 1, column)


cdef int read_cells(Rows* board, Arena* arena, const Grid* grid) except -1 nogil:
    cdef int kind_numbers[CELL_VALUES]  # plus 1
    cdef int tile_count = 0, number, column
    cdef uint8_t value
    cdef Row* row
    memset(kind_numbers, 0, sizeof(kind_numbers))
    for number in range(board.count):
        row = &board.rows[number]
        row.number, row.tiles_above = number, tile_count
        for column in range(board.width + 2):
            value = kind_at(grid, cell_of(board, number, column))
            if value == EMPTY or is_tile(value):
                row.open |= 1U << column
            if is_tile(value):
                if not kind_numbers[value]:
                    board.kind_count += 1
                    kind_numbers[value] = board.kind_count
                row.tiles, tile_count = row.tiles | 1U << column, tile_count + 1
                row.kinds[column] = kind_numbers[value] - 1
    for number in range(board.count):
        row = &board.rows[number]
        row.of_kind = <TileSet*>arena_zeros(arena, board.kind_count, sizeof(TileSet))
        for column in range(1, board.width + 1):
            row.of_kind[row.kinds[column]] |= row.tiles & 1U << column
    return 0


cdef int read_stacks(Rows* board, Arena* arena, const Grid* grid) except -1 nogil:
    cdef Stack* stacks = <Stack*>arena_zeros(arena, grid.size, sizeof(Stack))
    cdef int count = list_stacks(grid, &grid.pulls[0], stacks)
    cdef Stack stack
    cdef Cell floor
    cdef Row* row
    for stack in stacks[:count]:
        floor = cell_at(grid, stack.floor)
        row = &board.rows[line_of(floor, board.axis) - 1]
        row.stacks[row.stack_count] = Stack(
            position_of(floor, board.axis), 1 if stack.step > 0 else -1, stack.size
        )
        row.stack_count += 1
    return 0


cdef int read_rows(Rows* board, Arena* arena, const Grid* grid) except -1 nogil:
    board.axis = grid.pulls[0].axis
    board.count, board.width = grid.lines[board.axis].count - 2, grid.lines[board.axis].length - 2
    board.max_turns, board.has_ring = grid.max_turns, grid.cells[0] == EMPTY
    board.inside = (2U << board.width) - 2
    board.rows = <Row*>arena_zeros(arena, board.count, sizeof(Row))
    read_cells(board, arena, grid)
    return read_stacks(board, arena, grid)
