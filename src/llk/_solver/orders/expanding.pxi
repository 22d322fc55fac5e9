# Expanding a position: laying out its key on a grid, and finding the keys one move on.
#
# Uses keys.pxi, ../task.pxi, ../team.pxi, ../tunables.pxi

from libc.stdint cimport SIZE_MAX, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from llk._grid.grid cimport (
    EMPTY, ROWS, Cell, Grid, Move, cell_at, grid_copy, grid_in_arena, note_occupancy, offset_of,
    same_cell, width_of,
)
from llk._grid.play cimport disturb, forget_settled_lines, play_move, settle
from llk._paths.movelist cimport QuickList, list_moves, make_quicklist
from llk._support.budget cimport spend
from llk._support.memory cimport Arena, arena_resize, arena_zeros
from llk._support.platform cimport debug_assert, lowest_bit
from llk._support.vectors cimport equal_bytes, filled_with, vector_at


cdef struct Expander:  # one worker's grid, on which it lays out one position after another
    const KeyScheme* keys
    Arena* arena
    Grid grid
    # What `expand` finds: moves, and the key that each leads to.
    int count
    const Move* moves
    uint64_t* children
    int most_children  # that there is room for
    # For keys by tile.
    uint64_t* key  # of the position that is laid out
    uint16_t* numbers  # by offset, the number of the tile there
    int* heights  # by pile, how many tiles it has left
    # Scratch space.
    Grid child  # where a move is played, for a key that is the cells
    QuickList* quick  # or NULL

cdef enum:
    WORK_A_CHILD = 12
    WORK_A_WORD = 2  # of a child's key


cdef void number_cells(Expander* expander) noexcept nogil:
    """Note each tile's number at its cell. The grid must hold every tile."""
    cdef int number = 0, index, place, offset
    cdef Pile pile
    for index in range(expander.keys.pile_count):
        pile = expander.keys.piles[index]
        expander.heights[index] = pile.count
        for place in range(pile.stack.size):
            offset = pile.stack.floor + place * pile.stack.step
            if expander.grid.cells[offset] != EMPTY:
                expander.numbers[offset] = number
                number += 1


cdef void set_out_start(Expander* expander) noexcept nogil:
    if expander.keys.is_by_tile:
        write_first_key(expander.keys, expander.key)
        number_cells(expander)


cdef int settle_stacks(Expander* expander) except -1 nogil:
    """From here on, `lay_out` keeps every stack packed."""
    if expander.keys.is_by_tile:
        settle(&expander.grid, NULL, NULL)
        number_cells(expander)
    return 0


cdef int expander_init(
    Expander* expander, Arena* arena, const KeyScheme* keys, const Task* task
) except -1 nogil:
    cdef const Grid* start = &keys.start
    expander.keys, expander.arena = keys, arena
    expander.children, expander.most_children = NULL, 0
    grid_in_arena(&expander.grid, arena, start)
    if keys.is_by_tile:
        expander.key = <uint64_t*>arena_zeros(arena, keys.words, sizeof(uint64_t))
        expander.numbers = <uint16_t*>arena_zeros(arena, start.size, sizeof(uint16_t))
        expander.heights = <int*>arena_zeros(arena, keys.pile_count, sizeof(int))
    else:
        grid_in_arena(&expander.child, arena, start)
    expander.quick = NULL
    if may_use(task, QUICK_LIST):
        make_quicklist(&expander.quick, arena, start)
    set_out_start(expander)
    return settle_stacks(expander)


cdef inline int empty_among(const uint8_t* first) noexcept nogil:
    return equal_bytes(vector_at(first), filled_with(EMPTY))


cdef void lay_out_cells(Grid* grid, const uint8_t* cells) noexcept nogil:
    cdef int cols = width_of(grid) - 2, row, first, col, changed
    cdef uint8_t* old
    for row in range(1, grid.lines[ROWS].count - 1):
        old = grid.cells + offset_of(grid, Cell(row, 1))
        for first in range(0, cols, 16):
            changed = empty_among(old + first) ^ empty_among(cells + first)
            changed &= (1 << min(cols - first, 16)) - 1
            while changed:
                col, changed = first + lowest_bit(changed), changed & (changed - 1)
                note_occupancy(grid, Cell(row, col + 1), 1 if old[col] == EMPTY else -1)
                disturb(grid, Cell(row, col + 1))
        memcpy(old, cells, cols)
        cells += cols
    forget_settled_lines(grid)


cdef inline void lay_out_pile(Expander* expander, int index, const uint64_t* key) noexcept nogil:
    cdef Pile pile = expander.keys.piles[index]
    cdef const uint8_t* kinds = expander.keys.kinds
    cdef uint16_t* numbers = expander.numbers
    cdef uint8_t* cells = expander.grid.cells
    cdef int floor = pile.stack.floor, step = pile.stack.step, height = 0, number, place
    for number in range(pile.first, pile.first + pile.count):
        # The next tile overwrites one that has gone.
        cells[floor + height * step], numbers[floor + height * step] = kinds[number], number
        height += key[number >> 6] >> (number & 63) & 1
    if height < pile.count:
        cells[floor + height * step] = EMPTY
    for place in range(expander.heights[index], height):
        note_occupancy(&expander.grid, cell_at(&expander.grid, floor + place * step), 1)
    for place in range(height, expander.heights[index]):
        note_occupancy(&expander.grid, cell_at(&expander.grid, floor + place * step), -1)
        cells[floor + place * step] = EMPTY
    expander.heights[index] = height


cdef void lay_out(Expander* expander, const uint64_t* key) noexcept nogil:
    """Put a position on the grid. It must be a later one than the start."""
    cdef const KeyScheme* keys = expander.keys
    cdef int done = -1, word, index
    cdef uint64_t changed
    if not keys.is_by_tile:
        lay_out_cells(&expander.grid, <const uint8_t*>key)
        return
    for word in range(keys.words):
        changed, expander.key[word] = expander.key[word] ^ key[word], key[word]
        while changed:
            index, changed = keys.pile_of[64 * word + lowest_bit(changed)], changed & (changed - 1)
            if index != done:
                lay_out_pile(expander, index, key)
                done = index


cdef int list_own_moves(Expander* expander, Worker* worker) except -1 nogil:
    cdef size_t key_size = expander.keys.words * sizeof(uint64_t)
    worker.moves.count = 0
    list_moves(worker.moves, &expander.grid, SIZE_MAX, worker.budget, expander.quick)
    expander.moves, expander.count = worker.moves.moves, worker.moves.count
    if expander.count > expander.most_children:
        arena_resize(expander.arena, &expander.children, 2 * expander.count * key_size + KEY_SLACK)
        expander.most_children = 2 * expander.count
    return spend(worker.budget, expander.count * (WORK_A_CHILD + WORK_A_WORD * expander.keys.words))


cdef int play_each_move(Expander* expander, Worker* worker) except -1 nogil:
    cdef int i
    for i in range(expander.count):
        grid_copy(&expander.child, &expander.grid)
        play_move(&expander.child, expander.moves[i], NULL, worker.budget)
        write_cells(&expander.child, expander.children + <size_t>i * expander.keys.words)
    return 0


cdef void drop_each_pair(Expander* expander) noexcept nogil:
    cdef int words = expander.keys.words, i
    cdef uint64_t* child
    for i in range(expander.count):
        child = expander.children + <size_t>i * words
        copy_key(child, expander.key, words)
        flip_tile(child, expander.numbers[offset_of(&expander.grid, expander.moves[i].a)])
        flip_tile(child, expander.numbers[offset_of(&expander.grid, expander.moves[i].b)])


cdef int expand(Expander* expander, Worker* worker) except -1 nogil:
    """List the moves of the position that is laid out, and the key that each leads to."""
    list_own_moves(expander, worker)
    if expander.keys.is_by_tile:
        drop_each_pair(expander)
    else:
        play_each_move(expander, worker)
    return spend(worker.budget, expander.grid.size // 2)


cdef const uint64_t* child_after(const Expander* expander, Move move) noexcept nogil:
    """The move must be one that was found, with its ends in either order."""
    cdef int i = 0
    while not (
        same_cell(expander.moves[i].a, move.a) and same_cell(expander.moves[i].b, move.b)
        or same_cell(expander.moves[i].a, move.b) and same_cell(expander.moves[i].b, move.a)
    ):
        i += 1
        debug_assert(i < expander.count)
    return expander.children + <size_t>i * expander.keys.words


cdef int expand_start(Expander* expander, Worker* worker) except -1 nogil:
    """The start is special: only there may tiles that keep their stacks hang in mid-air."""
    grid_copy(&expander.grid, &expander.keys.start)
    set_out_start(expander)
    expand(expander, worker)
    return settle_stacks(expander)
