"""Numbering the tiles, and putting a key's position on the grid."""

from libc.string cimport memcpy, memset

from ..._grid.gravity cimport Stack, disturb, list_stacks, pull_at
from ..._grid.grid cimport (
    COLS, EMPTY, ROWS, STACKS_ARE_KEPT, cell_at, holds, is_tile, note_occupancy, offset_of,
    width_of,
)
from ..._support.memory cimport arena_zeros


cdef void add_pile(Keys* keys, const Grid* grid, Stack stack) noexcept nogil:
    cdef int first = keys.stacks[keys.stack_count - 1].end if keys.stack_count else 0, offset, i
    cdef Pile* pile = &keys.stacks[keys.stack_count]
    pile[0] = Pile(stack.floor, stack.step, first, 0)
    keys.stack_count += 1
    for i in range(stack.size):
        offset = stack.floor + i * stack.step
        if grid.cells[offset] != EMPTY:
            keys.kinds[pile.end], keys.numbers[offset] = grid.cells[offset], pile.end
            pile.end += 1
            pile.height += 1


cdef int keys_init(Keys* keys, Arena* arena, const Grid* grid) except -1 nogil:
    cdef int index, offset, i
    cdef Cell cell
    memset(keys, 0, sizeof(Keys))
    if not holds(grid, STACKS_ARE_KEPT):
        keys.words = ((grid.lines[ROWS].count - 2) * (width_of(grid) - 2) + 7) >> 3
        return 0
    keys.words = (grid.tiles + 63) >> 6
    keys.stacks = <Pile*>arena_zeros(arena, grid.size, sizeof(Pile))
    keys.kinds = <uint8_t*>arena_zeros(arena, grid.tiles, 1)
    keys.numbers = <uint16_t*>arena_zeros(arena, grid.size, sizeof(uint16_t))
    cdef Stack* stacks = <Stack*>arena_zeros(arena, grid.size, sizeof(Stack))
    for index in range(grid.pull_count):
        for i in range(list_stacks(grid, &grid.pulls[index], stacks)):
            add_pile(keys, grid, stacks[i])
    for offset in range(grid.size):
        cell = cell_at(grid, offset)
        if is_tile(grid.cells[offset]):
            if not pull_at(grid, ROWS, cell) and not pull_at(grid, COLS, cell):
                add_pile(keys, grid, Stack(offset, 1, 1))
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
                disturb(grid, Cell(row, col + 1))
        memcpy(old, cells, cols)
        cells += cols


cdef void load_stacks(Keys* keys, Grid* grid, const uint64_t* key) noexcept nogil:
    cdef const uint8_t* kinds = keys.kinds
    cdef uint16_t* numbers = keys.numbers
    cdef uint8_t* cells = grid.cells
    cdef int first = 0, number, top, old_top, step, i
    cdef Pile* stack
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
