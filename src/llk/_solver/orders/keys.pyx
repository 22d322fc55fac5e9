"""Numbering the tiles, and putting a key's position on the grid."""

from libc.string cimport memcpy, memset

from ..._grid.gravity cimport disturb
from ..._grid.grid cimport (
    COLS, EMPTY, ROWS, WALL, Pull, cell_at, cell_on, has_inner_wall, note_occupancy, offset_of,
    width_of,
)
from ..._support.memory cimport arena_zeros


cdef inline int pull_at(const Grid* grid, int axis, int line, int at) noexcept nogil:
    cdef Pull pull = grid.lines[axis].pull
    return pull.first_half if (line if pull.shear else at) <= pull.half else pull.second_half


cdef void add_stacks(Keys* keys, const Grid* grid, int axis, int line, int pull) noexcept nogil:
    """Those of the line that are pulled this way, each from its floor up."""
    cdef int last = grid.lines[axis].length - 2, count, offset, at, i
    cdef Stack* stack = NULL
    for i in range(last):
        at = last - i if pull > 0 else 1 + i
        offset = offset_of(grid, cell_on(axis, line, at))
        if grid.cells[offset] == WALL or pull_at(grid, axis, line, at) != pull:
            stack = NULL
            continue
        if stack == NULL:
            count = keys.stacks[keys.stack_count - 1].end if keys.stack_count else 0
            stack = &keys.stacks[keys.stack_count]
            stack[0] = Stack(offset, -pull * grid.lines[axis].cell_stride, count, 0)
            keys.stack_count += 1
        if grid.cells[offset] != EMPTY:
            keys.kinds[stack.end], keys.numbers[offset] = grid.cells[offset], stack.end
            stack.end += 1
            stack.height += 1


cdef int keys_init(Keys* keys, Arena* arena, const Grid* grid) except -1 nogil:
    cdef int axis = ROWS if grid.lines[ROWS].pull.first_half else COLS, line
    memset(keys, 0, sizeof(Keys))
    if grid.lines[1 - axis].pull.first_half:
        keys.words = ((grid.lines[ROWS].count - 2) * (width_of(grid) - 2) + 7) >> 3
        keys.has_ledges = has_inner_wall(grid)
        return 0
    keys.words = (grid.tiles + 63) >> 6
    keys.stacks = <Stack*>arena_zeros(arena, grid.size, sizeof(Stack))
    keys.kinds = <uint8_t*>arena_zeros(arena, grid.tiles, 1)
    keys.numbers = <uint16_t*>arena_zeros(arena, grid.size, sizeof(uint16_t))
    for line in range(1, grid.lines[axis].count - 1):
        add_stacks(keys, grid, axis, line, -1)
        add_stacks(keys, grid, axis, line, 1)
    return 0


cdef void write_first_key(const Keys* keys, const Grid* grid, uint64_t* key) noexcept nogil:
    if keys.stacks == NULL:
        write_cells(grid, key)
    else:
        memset(key, 255, 8 * keys.words)


cdef void write_cells(const Grid* grid, uint64_t* key) noexcept nogil:
    cdef int cols = width_of(grid) - 2, row
    for row in range(grid.lines[ROWS].count - 2):
        memcpy(<uint8_t*>key + row * cols, grid.cells + offset_of(grid, Cell(row + 1, 1)), cols)


cdef void load_cells(const Keys* keys, Grid* grid, const uint8_t* cells) noexcept nogil:
    cdef int cols = width_of(grid) - 2, row, col
    cdef uint8_t* old
    for row in range(1, grid.lines[ROWS].count - 1):
        old = grid.cells + offset_of(grid, Cell(row, 1))
        for col in range(cols):
            if (old[col] == EMPTY) != (cells[col] == EMPTY):
                note_occupancy(grid, Cell(row, col + 1), 1 if old[col] == EMPTY else -1)
                if keys.has_ledges:
                    disturb(grid, Cell(row, col + 1))
        memcpy(old, cells, cols)
        cells += cols


cdef void load_stacks(Keys* keys, Grid* grid, const uint64_t* key) noexcept nogil:
    cdef const uint8_t* kinds = keys.kinds
    cdef uint16_t* numbers = keys.numbers
    cdef uint8_t* cells = grid.cells
    cdef int first = 0, number, top, old_top, step, i
    cdef Stack* stack
    for i in range(keys.stack_count):
        stack = &keys.stacks[i]
        top, step, old_top = stack.floor, stack.step, stack.floor + stack.height * stack.step
        for number in range(first, stack.end):  # the next tile overwrites one that has gone
            cells[top], numbers[top] = kinds[number], number
            top += step * <int>(key[number >> 6] >> (number & 63) & 1)
        if (top - stack.floor) * step < (stack.end - first) * step * step:
            cells[top] = EMPTY
        while (top - old_top) * step > 0:
            note_occupancy(grid, cell_at(grid, old_top), 1)
            old_top, stack.height = old_top + step, stack.height + 1
        while old_top != top:
            old_top, stack.height = old_top - step, stack.height - 1
            note_occupancy(grid, cell_at(grid, old_top), -1)
            cells[old_top] = EMPTY
        first = stack.end


cdef void load_key(Keys* keys, Grid* grid, const uint64_t* key) noexcept nogil:
    if keys.stacks == NULL:
        load_cells(keys, grid, <const uint8_t*>key)
    else:
        load_stacks(keys, grid, key)
