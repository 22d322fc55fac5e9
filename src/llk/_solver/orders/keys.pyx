"""Numbering a board's tiles, and cutting its keys into slices."""

from libc.string cimport memcpy, memset

from ..._grid.gravity cimport list_stacks, pull_at
from ..._grid.grid cimport (
    CELL_VALUES, COLS, EMPTY, ROWS, STACKS_ARE_KEPT, Cell, cell_at, grid_in_arena, holds, is_tile,
    offset_of, width_of,
)
from ..._support.memory cimport arena_zeros
from ..._support.rng cimport mix


cdef enum:
    MOST_TILES_A_SLICE = 56  # so that they lie within eight bytes, wherever they start
    MOST_CELLS_A_SLICE = 8


cdef void renumber_kinds(Grid* grid) noexcept nogil:
    cdef uint8_t numbers[CELL_VALUES]
    cdef uint8_t kind, count = 0
    cdef int offset
    memset(numbers, 0, sizeof(numbers))
    for offset in range(grid.size):
        kind = grid.cells[offset]
        if is_tile(kind):
            if not numbers[kind]:
                count += 1
                numbers[kind] = count
            grid.cells[offset] = numbers[kind]


cdef int find_stacks(Stack* stacks, const Grid* start) noexcept nogil:
    """A tile that nothing pulls is a stack by itself."""
    cdef int count = 0, index, offset
    cdef Cell cell
    for index in range(start.pull_count):
        count += list_stacks(start, &start.pulls[index], stacks + count)
    for offset in range(start.size):
        cell = cell_at(start, offset)
        if is_tile(start.cells[offset]):
            if not pull_at(start, ROWS, cell) and not pull_at(start, COLS, cell):
                stacks[count] = Stack(offset, 1, 1)
                count += 1
    return count


cdef int number_tiles(Keys* keys, Arena* arena) except -1 nogil:
    cdef const Grid* start = &keys.start
    cdef Stack* stacks = <Stack*>arena_zeros(arena, start.size, sizeof(Stack))
    cdef int stack_count = find_stacks(stacks, start), number = 0, first, place
    cdef uint8_t kind
    cdef Stack stack
    keys.piles = <Pile*>arena_zeros(arena, stack_count, sizeof(Pile))
    keys.kinds = <uint8_t*>arena_zeros(arena, start.tiles, 1)
    keys.pile_of = <uint16_t*>arena_zeros(arena, start.tiles, sizeof(uint16_t))
    keys.pile_count = 0
    for stack in stacks[:stack_count]:
        first = number
        for place in range(stack.size):
            kind = start.cells[stack.floor + place * stack.step]
            if kind != EMPTY:
                keys.kinds[number], keys.pile_of[number] = kind, keys.pile_count
                number += 1
        if number > first:
            keys.piles[keys.pile_count] = Pile(stack, first, number - first)
            keys.pile_count += 1
    return 0


cdef void add_slice(Keys* keys, size_t first_bit, int bits) noexcept nogil:
    cdef uint64_t mask = ~0ULL >> (64 - bits) << (first_bit % 8)
    keys.slices[keys.slice_count] = Slice(first_bit // 8, mask, mix(keys.slice_count + 1) | 1)
    keys.slice_count += 1


cdef int slice_piles(Keys* keys, Arena* arena) except -1 nogil:
    cdef Pile pile
    keys.slices = <Slice*>arena_zeros(arena, keys.pile_count, sizeof(Slice))
    for pile in keys.piles[:keys.pile_count]:
        add_slice(keys, pile.first, min(pile.count, <int>MOST_TILES_A_SLICE))
    return 0


cdef int slice_rows(Keys* keys, Arena* arena, int rows, int cols) except -1 nogil:
    cdef int pieces = (cols + MOST_CELLS_A_SLICE - 1) // MOST_CELLS_A_SLICE
    cdef int row, piece, first, end
    keys.slices = <Slice*>arena_zeros(arena, rows * pieces, sizeof(Slice))
    for row in range(rows):
        for piece in range(pieces):
            first, end = cols * piece // pieces, cols * (piece + 1) // pieces
            add_slice(keys, 8 * (row * cols + first), 8 * (end - first))
    return 0


cdef int keys_init(Keys* keys, Arena* arena, const Grid* start) except -1 nogil:
    cdef int rows = start.lines[ROWS].count - 2, cols = width_of(start) - 2
    grid_in_arena(&keys.start, arena, start)
    renumber_kinds(&keys.start)
    keys.is_by_tile, keys.slice_count = holds(start, STACKS_ARE_KEPT), 0
    if not keys.is_by_tile:
        keys.words = (rows * cols + 7) // 8
        return slice_rows(keys, arena, rows, cols)
    keys.words = (start.tiles + 63) // 64
    number_tiles(keys, arena)
    return slice_piles(keys, arena)


cdef void write_first_key(const Keys* keys, uint64_t* key) noexcept nogil:
    memset(key, 255 if keys.is_by_tile else 0, keys.words * sizeof(uint64_t))
    if not keys.is_by_tile:
        write_cells(&keys.start, key)


cdef void write_cells(const Grid* grid, uint64_t* key) noexcept nogil:
    cdef int rows = grid.lines[ROWS].count - 2, cols = width_of(grid) - 2, row
    key[(rows * cols - 1) // 8] = 0  # the cells may not fill the last word
    for row in range(rows):
        memcpy(<uint8_t*>key + row * cols, grid.cells + offset_of(grid, Cell(row + 1, 1)), cols)
