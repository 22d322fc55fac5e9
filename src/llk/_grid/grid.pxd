# The padded buffer and its occupancy bits.
#
# Compiled code counts the ring, so the caller's (0, 0) is Cell(1, 1). A "line" is a row or a
# column, and `at` is a position along it: code written for one axis serves both.

from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from llk._grid.bits cimport flip_bit, scan_backward, scan_forward
from llk._support.memory cimport Arena
from llk._support.platform cimport debug_assert


cdef enum:
    EMPTY = 0
    WALL = 255
    MOST_KINDS = WALL - 1
    CELL_VALUES = WALL + 1  # the length of a table that any cell's value may index
    ROWS = 0
    COLS = 1
    READ_AHEAD = 16  # bytes that may be read past the last cell
    ANY_TURNS = 0x7FFFFFFF  # as a turn limit

cdef enum:  # The sides of a cell or of the board. The line along side `s` has axis `s % 2`.
    ABOVE, LEFT, BELOW, RIGHT, SIDES

cdef struct Cell:
    int row
    int col

cdef struct Move:
    Cell a
    Cell b

cdef struct Span:  # positions along a line, both included
    int first
    int last

# What may hold of a grid's rules. A fast path or a search names those that it needs, and runs
# only if `holds` says so. `_board/traits.py` works them out.
cpdef enum Trait:
    ONLY_CELLS_MATTER = 1  # the cells decide every later move, however they came to be
    WALLS_SEAL = 2  # no route and no tile crosses a wall
    NOTHING_FALLS = 4  # tiles stay put, so a removal never closes a route
    STACKS_ARE_KEPT = 8  # a tile never leaves its stack, and keeps its order there
    TWO_TURNS_LINK = 16  # every clear route of up to two turns is allowed
    TWO_TURNS_AT_MOST = 32  # no route of more turns is allowed

cdef struct Run:  # cells of a line that are pulled the same way, from one of them on
    int16_t step  # 1 towards the line's end, -1 towards its start, or 0
    int16_t ahead  # how many more cells there are

cdef struct Pull:  # one pass of gravity along one axis: a table of runs that repeats over the board
    int axis
    unsigned lines  # how many the table has before it repeats
    unsigned length  # of a line in the table
    int first_run  # where its table starts in the grid's `runs`

cdef struct Lines:  # all the rows, or all the columns
    int count  # with the ring's two
    int length  # in cells, with the ring's two
    int words  # of bits, for each line
    int line_stride  # in the buffer, from a line to the next
    int cell_stride  # and from a cell to the next along a line
    uint64_t* bits  # which cells are occupied, as bits.pxd describes
    int* tiles  # how many each line holds

cdef struct Grid:  # All zeros is a grid that owns nothing.
    uint8_t* cells  # row by row: EMPTY, WALL or a kind
    int size  # of the buffer
    int tiles  # how many are left
    int max_turns
    int traits  # the sum of each `Trait` that holds
    Lines lines[2]  # by axis
    bint falls  # whether it has gravity
    int pull_count
    int mark_words  # in `unsettled`, for each pull
    uint64_t* unsettled  # a bit for each pull and line, set where it may have work to do
    Pull* pulls  # in the order in which they act
    Run* runs  # the tables of all the pulls
    char* block  # the one allocation behind every pointer above
    size_t block_size
    size_t changing_size  # the rest of the block is the pulls and runs, which never change

# `kinds` is unpadded and contiguous. Gravity is off until `set_gravity` sets it.
cdef int grid_init(
    Grid* grid, const uint8_t* kinds, int rows, int cols, bint outside, int max_turns, int traits
) except -1 nogil
cdef int make_room_for_gravity(Grid* grid, int pull_count, size_t run_count) except -1 nogil
cdef int grid_copy(Grid* target, const Grid* source) except -1 nogil
cdef int grid_in_arena(Grid* copy, Arena* arena, const Grid* source) except -1 nogil  # never freed
cdef void grid_free(Grid* grid) noexcept nogil
cdef void count_kinds(const Grid* grid, int* counts) noexcept nogil  # CELL_VALUES of them
cdef int64_t count_pairs(const Grid* grid) noexcept nogil  # of equal tiles
cdef bint has_odd_kind(const Grid* grid) noexcept nogil
cdef bint has_inner_wall(const Grid* grid) noexcept nogil
cdef bint line_is_consistent(const Grid* grid, int axis, int line) noexcept nogil


cdef inline bint holds(const Grid* grid, int traits) noexcept nogil:
    return grid.traits & traits == traits


cdef inline bint is_tile(uint8_t kind) noexcept nogil:
    return <uint8_t>(kind - 1) < MOST_KINDS


cdef inline uint64_t eight_cells(const uint8_t* first) noexcept nogil:
    cdef uint64_t cells = 0
    memcpy(&cells, first, 8)
    return cells


cdef inline uint64_t nonzero_bytes(uint64_t word) noexcept nogil:
    """The top bit of each byte that is not zero."""
    return (((word & 0x7F7F7F7F7F7F7F7FULL) + 0x7F7F7F7F7F7F7F7FULL) | word) & 0x8080808080808080ULL


cdef inline uint64_t tile_bytes(uint64_t cells) noexcept nogil:
    return nonzero_bytes(cells) & nonzero_bytes(~cells)


cdef inline Cell cell_on(int axis, int line, int at) noexcept nogil:
    return Cell(line, at) if axis == ROWS else Cell(at, line)


cdef inline int line_of(Cell cell, int axis) noexcept nogil:
    return cell.row if axis == ROWS else cell.col


cdef inline int position_of(Cell cell, int axis) noexcept nogil:
    return cell.col if axis == ROWS else cell.row


cdef inline bint same_cell(Cell a, Cell b) noexcept nogil:
    return a.row == b.row and a.col == b.col


cdef inline int steps_between(Cell a, Cell b) noexcept nogil:
    return abs(a.row - b.row) + abs(a.col - b.col)


cdef inline int width_of(const Grid* grid) noexcept nogil:
    return grid.lines[ROWS].length


cdef inline int offset_of(const Grid* grid, Cell cell) noexcept nogil:
    debug_assert(0 <= cell.row < grid.lines[ROWS].count and 0 <= cell.col < width_of(grid))
    return cell.row * width_of(grid) + cell.col


cdef inline Cell cell_at(const Grid* grid, int offset) noexcept nogil:
    return Cell(offset // width_of(grid), offset % width_of(grid))


cdef inline uint8_t kind_at(const Grid* grid, Cell cell) noexcept nogil:
    return grid.cells[offset_of(grid, cell)]


cdef inline bint are_equal_tiles(const Grid* grid, Cell a, Cell b) noexcept nogil:
    cdef uint8_t kind = kind_at(grid, a)
    return kind == kind_at(grid, b) and is_tile(kind) and not same_cell(a, b)


cdef inline uint64_t* bits_of(const Grid* grid, int axis, int line) noexcept nogil:
    debug_assert(0 <= line < grid.lines[axis].count)
    return grid.lines[axis].bits + line * grid.lines[axis].words


cdef inline Span free_span(const Grid* grid, int axis, Cell cell) noexcept nogil:
    """The cell and the empty cells either side of it, along its row or its column."""
    cdef const uint64_t* bits = bits_of(grid, axis, line_of(cell, axis))
    cdef int at = position_of(cell, axis)
    return Span(scan_backward(bits, at, 0) + 1, scan_forward(bits, at, 0) - 1)


cdef inline Span span_in_sight(const Grid* grid, int axis, Cell cell) noexcept nogil:
    """The free span, with the cells that end it."""
    cdef Span span = free_span(grid, axis, cell)
    return Span(max(span.first - 1, 0), min(span.last + 1, grid.lines[axis].length - 1))


cdef inline void note_occupancy(Grid* grid, Cell cell, int tiles_added) noexcept nogil:
    """Bring the bits and counts in step with a cell that just gained or lost a tile."""
    flip_bit(bits_of(grid, ROWS, cell.row), cell.col)
    flip_bit(bits_of(grid, COLS, cell.col), cell.row)
    grid.lines[ROWS].tiles[cell.row] += tiles_added
    grid.lines[COLS].tiles[cell.col] += tiles_added
    grid.tiles += tiles_added


cdef inline void take_tile(Grid* grid, Cell cell) noexcept nogil:
    debug_assert(is_tile(kind_at(grid, cell)))
    note_occupancy(grid, cell, -1)
    grid.cells[offset_of(grid, cell)] = EMPTY


cdef inline void put_tile(Grid* grid, Cell cell, uint8_t kind) noexcept nogil:
    debug_assert(kind_at(grid, cell) == EMPTY and is_tile(kind))
    note_occupancy(grid, cell, 1)
    grid.cells[offset_of(grid, cell)] = kind
