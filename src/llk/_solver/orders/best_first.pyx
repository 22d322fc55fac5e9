"""The exact search with gravity: in rounds, the best-ranked positions at each depth in turn.

That is a beam that widens each round and repeats no work. It drops no position, so running
out of them is a proof.
"""

from libc.stdint cimport SIZE_MAX, int64_t, uint32_t

from ..._grid.gravity cimport settle
from ..._grid.grid cimport Cell, Move, grid_copy, grid_in_arena, offset_of
from ..._grid.history cimport play_move
from ..._grid.sequence cimport append_move
from ..._paths.movelist cimport list_moves
from ..._support.budget cimport WORK_A_STEP, spend, work_done
from ..._support.memory cimport arena_zeros
from ..task cimport CLEARED, IMPOSSIBLE, PAUSED, should_pause
from .keys cimport drop_tile, keys_init, load_key, write_cells, write_first_key
from .level cimport (
    Entry, Step, add_if_new, dequeue_best, enqueue_newest, make_room_in, prefetch_slot, retire
)
from .ranking cimport new_ranking, rank


cdef enum:
    STEPS_A_TURN = 400  # so that depths with few moves expand more positions
    CACHED_POSITIONS = 4096  # in a level


cdef void keep_if_best(BestFirst* search, int depth) noexcept nogil:
    """The line to the newest position at this depth."""
    cdef Task* task = search.task
    cdef uint32_t index = search.levels[depth].count - 1
    cdef Step step
    cdef Cell a, b
    cdef int i
    if task.opening + depth > task.best.length:
        for i in range(depth, 0, -1):
            step = search.levels[i].steps[index]
            task.best.length, index = task.opening + i - 1, step.parent
            a, b = Cell(step.a_row, step.a_col), Cell(step.b_row, step.b_col)
            append_move(&task.best, Move(a, b))
        task.best.length = task.opening + depth


cdef inline void write_key_after(BestFirst* search, const uint64_t* key, Move move) noexcept nogil:
    cdef int i
    for i in range(search.keys.words):
        search.key[i] = key[i]
    drop_tile(&search.keys, search.key, offset_of(&search.task.grid, move.a))
    drop_tile(&search.keys, search.key, offset_of(&search.task.grid, move.b))


cdef inline int play_on_copy(BestFirst* search, Move move) except -1 nogil:
    """That is quicker than taking the move back."""
    grid_copy(&search.child, &search.task.grid)
    return play_move(&search.child, move, NULL, &search.task.budget)


cdef inline bint takes_all_comers(const Level* level) noexcept nogil:
    """Whether its positions mostly get expanded anyway, as they do on the way to a proof."""
    return level.count > 64 and 3 * level.queued < level.count


cdef inline int try_move(BestFirst* search, int depth, Entry parent, Move move) except -1 nogil:
    """Add the position after the move to the next level, unless it is there already."""
    cdef Level* level = &search.levels[depth + 1]
    cdef Step step = Step(parent.index, move.a.row, move.a.col, move.b.row, move.b.col)
    cdef int words = search.keys.words
    cdef bint has_stacks = search.keys.stacks != NULL  # then a repeat shows without playing
    make_room_in(level, &search.task.arena, words)
    spend(&search.task.budget, 4 * WORK_A_STEP + 8 * words)
    if has_stacks:
        write_key_after(search, parent.key, move)
    else:
        play_on_copy(search, move)
        write_cells(&search.child, search.key)
    if not add_if_new(level, search.key, words, step):
        return 0
    keep_if_best(search, depth + 1)
    if takes_all_comers(level):
        enqueue_newest(level, parent.rank)
        return 0
    if has_stacks:
        play_on_copy(search, move)
    enqueue_newest(level, rank(search.ranking, &search.child))
    return spend(&search.task.budget, search.ranking.work)


cdef int expand(BestFirst* search, int depth) except -1 nogil:
    """Try every move from the best position at this depth."""
    cdef Task* task = search.task
    cdef Level* next_level = &search.levels[depth + 1]
    cdef Entry best = dequeue_best(&search.levels[depth], search.keys.words)
    cdef size_t i
    if depth:
        load_key(&search.keys, &task.grid, best.key)
    task.moves.count = 0
    list_moves(&task.moves, &task.grid, SIZE_MAX, &task.budget)
    if search.keys.stacks != NULL and next_level.count > CACHED_POSITIONS:
        for i in range(task.moves.count):
            write_key_after(search, best.key, task.moves.moves[i])
            prefetch_slot(next_level, search.key, search.keys.words)
    for i in range(task.moves.count):
        try_move(search, depth, best, task.moves.moves[i])
    if not depth:  # the start may have tiles in mid-air, which no key can
        settle(&task.grid, NULL, &task.budget)
    return spend(&task.budget, task.grid.size)


cdef int best_first_init(BestFirst* search, Task* task) except -1 nogil:
    search.task, search.last, search.first_open = task, task.grid.tiles // 2, 0
    search.ranking = new_ranking(&task.arena, &task.grid, task.overflows)
    grid_in_arena(&search.child, &task.arena, &task.grid)
    keys_init(&search.keys, &task.arena, &task.grid)
    search.levels = <Level*>arena_zeros(&task.arena, search.last + 1, sizeof(Level))
    search.key = <uint64_t*>arena_zeros(&task.arena, search.keys.words, 8)
    write_first_key(&search.keys, &task.grid, search.key)
    make_room_in(search.levels, &task.arena, search.keys.words)
    add_if_new(search.levels, search.key, search.keys.words, Step(0, 0, 0, 0, 0))
    enqueue_newest(search.levels, 0)
    search.depth = 0
    return 0


cdef int search_best_first(BestFirst* search) except -1 nogil:
    cdef Level* levels = search.levels
    cdef int64_t turn_ends
    while not should_pause(search.task):
        turn_ends = work_done(&search.task.budget) + STEPS_A_TURN * WORK_A_STEP
        while levels[search.depth].queued and work_done(&search.task.budget) < turn_ends:
            expand(search, search.depth)
        search.depth += 1
        if search.depth < search.last:
            continue
        if levels[search.last].count:
            return CLEARED
        while not levels[search.first_open].queued:
            retire(&levels[search.first_open], &search.task.arena)
            search.first_open += 1
            if search.first_open == search.last:
                return IMPOSSIBLE
        search.depth = search.first_open
    return PAUSED
