# Positions as short keys that tell them apart exactly.
#
# Where each tile stays in its stack, a position is known from which tiles are left, so the key is
# a bit for each tile. Otherwise it is the cells.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from llk._grid.grid cimport (
    CELL_VALUES, COLS, EMPTY, ROWS, STACKS_ARE_KEPT, Cell, Grid, cell_at, grid_in_arena, holds,
    is_tile, offset_of, width_of,
)
from llk._grid.play cimport Stack, list_stacks, pull_at
from llk._support.memory cimport Arena, arena_zeros
from llk._support.rng cimport mix


cdef enum:
    KEY_SLACK = 16  # bytes that may be read past a key
    MOST_TILES_A_SLICE = 56  # so that they lie within eight bytes, wherever they start
    MOST_CELLS_A_SLICE = 8

cdef struct Pile:  # the tiles that start in one stack, which are numbered from its floor up
    Stack stack
    int first  # the number of its lowest tile
    int count  # of tiles

cdef struct KeySlice:  # some bits of a key: the tiles of one pile, or a few cells of one row
    size_t first_byte  # of the key
    uint64_t mask  # of the eight bytes from there
    uint64_t salt  # for hashing: odd, and its own

cdef struct KeyScheme:  # for the positions that follow from one grid
    Grid start  # with its kinds numbered as they first appear, so that their numbers do not matter
    int kind_count
    int words  # in a key
    int slice_count
    KeySlice* slices  # what novelty is counted on
    bint is_by_tile  # the rest is only for such keys
    int pile_count  # one for each stack, and for each tile that nothing pulls
    Pile* piles
    uint8_t* kinds  # by tile number
    uint16_t* pile_of  # by tile number


cdef inline void copy_key(uint64_t* target, const uint64_t* key, int words) noexcept nogil:
    cdef int i
    for i in range(words):
        target[i] = key[i]


cdef inline void flip_tile(uint64_t* key, int number) noexcept nogil:
    key[number >> 6] ^= 1ULL << (number & 63)


cdef int renumber_kinds(Grid* grid) noexcept nogil:
    """Returns how many there are."""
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
    return count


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


cdef int number_tiles(KeyScheme* keys, Arena* arena) except -1 nogil:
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


cdef void add_slice(KeyScheme* keys, size_t first_bit, int bits) noexcept nogil:
    cdef uint64_t mask = ~0ULL >> (64 - bits) << (first_bit % 8)
    keys.slices[keys.slice_count] = KeySlice(first_bit // 8, mask, mix(keys.slice_count + 1) | 1)
    keys.slice_count += 1


cdef int slice_piles(KeyScheme* keys, Arena* arena) except -1 nogil:
    cdef Pile pile
    keys.slices = <KeySlice*>arena_zeros(arena, keys.pile_count, sizeof(KeySlice))
    for pile in keys.piles[:keys.pile_count]:
        add_slice(keys, pile.first, min(pile.count, <int>MOST_TILES_A_SLICE))
    return 0


cdef int slice_rows(KeyScheme* keys, Arena* arena, int rows, int cols) except -1 nogil:
    cdef int pieces = (cols + MOST_CELLS_A_SLICE - 1) // MOST_CELLS_A_SLICE
    cdef int row, piece, first, end
    keys.slices = <KeySlice*>arena_zeros(arena, rows * pieces, sizeof(KeySlice))
    for row in range(rows):
        for piece in range(pieces):
            first, end = cols * piece // pieces, cols * (piece + 1) // pieces
            add_slice(keys, 8 * (row * cols + first), 8 * (end - first))
    return 0


cdef int keys_init(KeyScheme* keys, Arena* arena, const Grid* start) except -1 nogil:
    cdef int rows = start.lines[ROWS].count - 2, cols = width_of(start) - 2
    grid_in_arena(&keys.start, arena, start)
    keys.kind_count = renumber_kinds(&keys.start)
    keys.is_by_tile, keys.slice_count = holds(start, STACKS_ARE_KEPT), 0
    if not keys.is_by_tile:
        keys.words = (rows * cols + 7) // 8
        return slice_rows(keys, arena, rows, cols)
    keys.words = (start.tiles + 63) // 64
    number_tiles(keys, arena)
    return slice_piles(keys, arena)


cdef void write_first_key(const KeyScheme* keys, uint64_t* key) noexcept nogil:
    memset(key, 255 if keys.is_by_tile else 0, keys.words * sizeof(uint64_t))
    if not keys.is_by_tile:
        write_cells(&keys.start, key)


cdef void write_cells(const Grid* grid, uint64_t* key) noexcept nogil:
    cdef int rows = grid.lines[ROWS].count - 2, cols = width_of(grid) - 2, row
    key[(rows * cols - 1) // 8] = 0  # the cells may not fill the last word
    for row in range(rows):
        memcpy(<uint8_t*>key + row * cols, grid.cells + offset_of(grid, Cell(row + 1, 1)), cols)
