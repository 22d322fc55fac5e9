"""Laying out a key's position, and finding the keys one move on."""

from libc.stdint cimport SIZE_MAX, uint8_t
from libc.string cimport memcpy

from ..._grid.gravity cimport disturb, forget_settled_lines, settle
from ..._grid.grid cimport (
    EMPTY, ROWS, Cell, cell_at, grid_copy, grid_in_arena, note_occupancy, offset_of, width_of
)
from ..._grid.history cimport play_move
from ..._paths.movelist cimport list_moves
from ..._paths.quicklist cimport list_quickly, quicklist_init, suits_quicklist
from ..._support.budget cimport spend
from ..._support.memory cimport arena_resize, arena_zeros
from ..._support.platform cimport lowest_bit
from ..._support.vectors cimport equal_bytes, filled_with, vector_at
from ..task cimport may_use
from ..tunables cimport QUICK_LIST
from .keys cimport KEY_SLACK, Pile, copy_key, flip_tile, write_cells, write_first_key


cdef enum:
    WORK_A_CHILD = 12
    WORK_A_WORD = 2  # of a child's key


cdef void number_cells(Bench* bench) noexcept nogil:
    """Note each tile's number at its cell. The grid must hold every tile."""
    cdef int number = 0, index, place, offset
    cdef Pile pile
    for index in range(bench.keys.pile_count):
        pile = bench.keys.piles[index]
        bench.heights[index] = pile.count
        for place in range(pile.stack.size):
            offset = pile.stack.floor + place * pile.stack.step
            if bench.grid.cells[offset] != EMPTY:
                bench.numbers[offset] = number
                number += 1


cdef void set_out_start(Bench* bench) noexcept nogil:
    if bench.keys.is_by_tile:
        write_first_key(bench.keys, bench.key)
        number_cells(bench)


cdef int settle_stacks(Bench* bench) except -1 nogil:
    """From here on, `lay_out` keeps every stack packed."""
    if bench.keys.is_by_tile:
        settle(&bench.grid, NULL, NULL)
        number_cells(bench)
    return 0


cdef int bench_init(
    Bench* bench, Arena* arena, const Keys* keys, const Task* task
) except -1 nogil:
    cdef const Grid* start = &keys.start
    bench.keys, bench.arena = keys, arena
    bench.children, bench.most_children = NULL, 0
    grid_in_arena(&bench.grid, arena, start)
    if keys.is_by_tile:
        bench.key = <uint64_t*>arena_zeros(arena, keys.words, sizeof(uint64_t))
        bench.numbers = <uint16_t*>arena_zeros(arena, start.size, sizeof(uint16_t))
        bench.heights = <int*>arena_zeros(arena, keys.pile_count, sizeof(int))
    else:
        grid_in_arena(&bench.child, arena, start)
    bench.is_quick = suits_quicklist(start) and may_use(task, QUICK_LIST)
    if bench.is_quick:
        quicklist_init(&bench.quick, arena, start)
    set_out_start(bench)
    return settle_stacks(bench)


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


cdef inline void lay_out_pile(Bench* bench, int index, const uint64_t* key) noexcept nogil:
    cdef Pile pile = bench.keys.piles[index]
    cdef const uint8_t* kinds = bench.keys.kinds
    cdef uint16_t* numbers = bench.numbers
    cdef uint8_t* cells = bench.grid.cells
    cdef int floor = pile.stack.floor, step = pile.stack.step, height = 0, number, place
    for number in range(pile.first, pile.first + pile.count):
        # The next tile overwrites one that has gone.
        cells[floor + height * step], numbers[floor + height * step] = kinds[number], number
        height += key[number >> 6] >> (number & 63) & 1
    if height < pile.count:
        cells[floor + height * step] = EMPTY
    for place in range(bench.heights[index], height):
        note_occupancy(&bench.grid, cell_at(&bench.grid, floor + place * step), 1)
    for place in range(height, bench.heights[index]):
        note_occupancy(&bench.grid, cell_at(&bench.grid, floor + place * step), -1)
        cells[floor + place * step] = EMPTY
    bench.heights[index] = height


cdef void lay_out(Bench* bench, const uint64_t* key) noexcept nogil:
    cdef const Keys* keys = bench.keys
    cdef int done = -1, word, index
    cdef uint64_t changed
    if not keys.is_by_tile:
        lay_out_cells(&bench.grid, <const uint8_t*>key)
        return
    for word in range(keys.words):
        changed, bench.key[word] = bench.key[word] ^ key[word], key[word]
        while changed:
            index, changed = keys.pile_of[64 * word + lowest_bit(changed)], changed & (changed - 1)
            if index != done:
                lay_out_pile(bench, index, key)
                done = index


cdef int find_moves(Bench* bench, Worker* worker) except -1 nogil:
    cdef size_t key_size = bench.keys.words * sizeof(uint64_t)
    if bench.is_quick:
        list_quickly(&bench.quick, &bench.grid)
        spend(worker.budget, bench.quick.work)
        bench.moves, bench.count = bench.quick.moves, bench.quick.count
    else:
        worker.moves.count = 0
        list_moves(worker.moves, &bench.grid, SIZE_MAX, worker.budget)
        bench.moves, bench.count = worker.moves.moves, worker.moves.count
    if bench.count > bench.most_children:
        arena_resize(bench.arena, &bench.children, 2 * bench.count * key_size + KEY_SLACK)
        bench.most_children = 2 * bench.count
    return spend(worker.budget, bench.count * (WORK_A_CHILD + WORK_A_WORD * bench.keys.words))


cdef int play_each_move(Bench* bench, Worker* worker) except -1 nogil:
    cdef int i
    for i in range(bench.count):
        grid_copy(&bench.child, &bench.grid)
        play_move(&bench.child, bench.moves[i], NULL, worker.budget)
        write_cells(&bench.child, bench.children + <size_t>i * bench.keys.words)
    return 0


cdef void drop_each_pair(Bench* bench) noexcept nogil:
    cdef int words = bench.keys.words, i
    cdef uint64_t* child
    for i in range(bench.count):
        child = bench.children + <size_t>i * words
        copy_key(child, bench.key, words)
        flip_tile(child, bench.numbers[offset_of(&bench.grid, bench.moves[i].a)])
        flip_tile(child, bench.numbers[offset_of(&bench.grid, bench.moves[i].b)])


cdef int expand(Bench* bench, Worker* worker) except -1 nogil:
    find_moves(bench, worker)
    if bench.keys.is_by_tile:
        drop_each_pair(bench)
    else:
        play_each_move(bench, worker)
    return spend(worker.budget, bench.grid.size // 2)


cdef int expand_start(Bench* bench, Worker* worker) except -1 nogil:
    grid_copy(&bench.grid, &bench.keys.start)
    set_out_start(bench)
    expand(bench, worker)
    return settle_stacks(bench)
