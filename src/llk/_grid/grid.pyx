"""Making, copying and counting grids."""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memchr, memcpy, memset

from llk._grid.bits cimport GUARD_BITS, flip_bit, next_occupied, words_for
from llk._support.memory cimport Arena, allocate_zeros, arena_zeros, duplicate, reallocate
from llk._support.platform cimport debug_assert


cdef size_t size_of_lines(const Lines* lines) noexcept nogil:
    return 8 * lines.count * lines.words + sizeof(int) * (lines.count + lines.count % 2)


cdef inline size_t size_of_cells(const Grid* grid) noexcept nogil:
    return (grid.size + READ_AHEAD + 7) & ~7  # so that words can follow them


cdef void point_into(Grid* grid, char* block) noexcept nogil:
    cdef Lines* lines
    cdef int axis
    grid.block = block
    for axis in range(2):
        lines = &grid.lines[axis]
        lines.bits = <uint64_t*>block
        lines.tiles = <int*>(lines.bits + lines.count * lines.words)
        block += size_of_lines(lines)
    grid.cells = <uint8_t*>block
    grid.unsettled = <uint64_t*>(block + size_of_cells(grid))
    grid.pulls = <Pull*>(grid.unsettled + grid.pull_count * grid.mark_words)
    grid.runs = <Run*>(grid.pulls + grid.pull_count)


cdef void describe_lines(
    Lines* lines, int count, int length, int line_stride, int cell_stride
) noexcept nogil:
    lines.count, lines.length, lines.words = count, length, words_for(length)
    lines.line_stride, lines.cell_stride = line_stride, cell_stride


cdef void fill_with_tiles(Lines* lines) noexcept nogil:
    cdef int line
    memset(lines.bits, 255, 8 * lines.count * lines.words)
    for line in range(lines.count):
        flip_bit(lines.bits + line * lines.words, -GUARD_BITS)
        flip_bit(lines.bits + line * lines.words, lines.length + GUARD_BITS - 1)
        lines.tiles[line] = lines.length


cdef int grid_init(
    Grid* grid, const uint8_t* kinds, int rows, int cols, bint outside, int max_turns, int traits
) except -1 nogil:
    cdef int height = rows + 2, width = cols + 2, row, col
    cdef uint8_t* cells
    describe_lines(&grid.lines[ROWS], height, width, width, 1)
    describe_lines(&grid.lines[COLS], width, height, 1, width)
    grid.size = grid.tiles = height * width
    grid.max_turns, grid.traits = max_turns, traits
    grid.block_size = size_of_lines(&grid.lines[ROWS]) + size_of_lines(&grid.lines[COLS])
    grid.block_size += size_of_cells(grid)
    grid.changing_size = grid.block_size
    point_into(grid, <char*>allocate_zeros(grid.block_size))

    if not outside:
        memset(grid.cells, WALL, grid.size)
    for row in range(rows):
        memcpy(grid.cells + (row + 1) * width + 1, kinds + row * cols, cols)

    # Most boards start full, so assume tiles everywhere and correct the exceptions.
    fill_with_tiles(&grid.lines[ROWS])
    fill_with_tiles(&grid.lines[COLS])
    for row in range(height):
        cells, col = grid.cells + row * width, 0
        while col < width:
            if tile_bytes(eight_cells(cells + col)) == 0x8080808080808080ULL:
                col += 8
                continue
            if cells[col] == EMPTY:
                note_occupancy(grid, Cell(row, col), -1)
            elif cells[col] == WALL:
                grid.lines[ROWS].tiles[row] -= 1
                grid.lines[COLS].tiles[col] -= 1
                grid.tiles -= 1
            col += 1
    return 0


cdef int make_room_for_gravity(Grid* grid, int pull_count, size_t run_count) except -1 nogil:
    cdef int mark_words = (max(grid.lines[ROWS].count, grid.lines[COLS].count) + 63) >> 6
    cdef size_t marks_size = 8 * pull_count * mark_words
    cdef size_t tables_size = pull_count * sizeof(Pull) + run_count * sizeof(Run)
    cdef char* block = <char*>reallocate(grid.block, grid.block_size + marks_size + tables_size)
    grid.falls, grid.pull_count, grid.mark_words = pull_count > 0, pull_count, mark_words
    grid.changing_size += marks_size
    grid.block_size += marks_size + tables_size
    point_into(grid, block)
    memset(grid.unsettled, 0, marks_size)
    return 0


cdef int grid_copy(Grid* target, const Grid* source) except -1 nogil:
    """The target owns nothing, or is an earlier copy of the same board."""
    cdef char* block = target.block
    debug_assert(block == NULL or target.block_size == source.block_size)
    if block == NULL:
        block = <char*>duplicate(source.block, source.block_size)
    else:
        memcpy(block, source.block, source.changing_size)
    target[0] = source[0]
    point_into(target, block)
    return 0


cdef int grid_in_arena(Grid* copy, Arena* arena, const Grid* source) except -1 nogil:
    copy.block = <char*>arena_zeros(arena, source.block_size, 1)
    copy.block_size = source.block_size
    memcpy(copy.block, source.block, source.block_size)
    return grid_copy(copy, source)


cdef void grid_free(Grid* grid) noexcept nogil:
    free(grid.block)
    memset(grid, 0, sizeof(Grid))


cdef void count_kinds(const Grid* grid, int* counts) noexcept nogil:
    """Only the counts of tiles are meaningful."""
    cdef int partial[4][CELL_VALUES]  # so that a run of one value need not wait on one counter
    cdef int width = width_of(grid), row, col, i
    cdef const uint8_t* cells
    memset(partial, 0, sizeof(partial))
    for row in range(grid.lines[ROWS].count):
        if grid.lines[ROWS].tiles[row]:
            cells = grid.cells + row * width
            for col in range(0, width - 3, 4):
                for i in range(4):
                    partial[i][cells[col + i]] += 1
            for col in range(width - width % 4, width):
                partial[0][cells[col]] += 1
    for i in range(CELL_VALUES):
        counts[i] = partial[0][i] + partial[1][i] + partial[2][i] + partial[3][i]


cdef int64_t count_pairs(const Grid* grid) noexcept nogil:
    cdef int counts[CELL_VALUES]
    cdef int64_t pairs = 0
    cdef int kind
    count_kinds(grid, counts)
    for kind in range(1, WALL):
        pairs += <int64_t>counts[kind] * (counts[kind] - 1) // 2
    return pairs


cdef bint has_odd_kind(const Grid* grid) noexcept nogil:
    cdef int counts[CELL_VALUES]
    cdef int kind, parities = 0
    count_kinds(grid, counts)
    for kind in range(1, WALL):
        parities |= counts[kind]
    return parities & 1


cdef bint has_inner_wall(const Grid* grid) noexcept nogil:
    cdef int row
    for row in range(1, grid.lines[ROWS].count - 1):
        if memchr(grid.cells + offset_of(grid, Cell(row, 1)), WALL, width_of(grid) - 2):
            return True
    return False


cdef bint line_is_consistent(const Grid* grid, int axis, int line) noexcept nogil:
    """Whether a line's bits and count agree with the buffer. The debug build asks."""
    cdef int at, tiles = 0
    cdef uint8_t kind
    for at in range(grid.lines[axis].length):
        kind = kind_at(grid, cell_on(axis, line, at))
        tiles += is_tile(kind)
        if (kind != EMPTY) != (next_occupied(bits_of(grid, axis, line), at - 1, 1) == at):
            return False
    return tiles == grid.lines[axis].tiles[line]
