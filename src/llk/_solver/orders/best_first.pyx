"""The search for a win under gravity: at each depth in turn, expand the most promising position.

Only positions of one depth are compared, since fewer tiles always look better. The first pass is
a narrow dive to the end of the game, and each later pass widens it. No position is ever dropped,
so a search that runs out of them has proved that there is no win.

Workers share out the depths in blocks. Expanding a level adds to the next, so the level just
before another worker's block rests for that round.
"""

from libc.stdint cimport uint64_t

from ..._grid.grid cimport Cell, Move
from ..._grid.sequence cimport append_move
from ..._support.budget cimport WORK_A_STEP, spend, work_done
from ..._support.memory cimport Arena, arena_resize, arena_zeros
from ..._support.vectors cimport prefetch
from ..task cimport CLEARED, IMPOSSIBLE, PAUSED, is_hard, may_use, share_out, should_pause
from ..team cimport Worker
from ..tunables cimport NOVELTY, OPEN_LEVELS_A_WORKER, PRIORITY_STEP, RANKING, ROUND_STEPS
from .bench cimport bench_init, expand, expand_start, lay_out
from .keys cimport keys_init
from .keyset cimport add_if_new, capacity_for, hash_of, key_at, prefetch_slot, widen
from .novelty cimport make_room_to_note, note, staleness
from .queue cimport dequeue, enqueue, peek, would_come_first
from .ranking cimport new_ranking, rank


cdef enum:
    IS_RANKED = 1 << 30  # above any rank
    WORK_A_PRIORITY = 20  # and one more for each slice


cdef inline int rank_in(const Step* step) noexcept nogil:
    return step.rank & (IS_RANKED - 1)


cdef inline int priority(const Step* step, int stale) noexcept nogil:
    return (rank_in(step) + stale) // PRIORITY_STEP


cdef inline int staleness_at(
    const BestFirst* search, const Level* level, uint32_t index
) noexcept nogil:
    if not may_use(search.task, NOVELTY):
        return 0
    return staleness(&level.novelty, &search.keys, key_at(&level.found, index, search.keys.words))


cdef inline int work_of_priority(const BestFirst* search) noexcept nogil:
    return WORK_A_PRIORITY + search.keys.slice_count


cdef inline int make_room_in(Level* level, BestFirst* search, size_t more) except -1 nogil:
    cdef Arena* arena = &search.task.arena
    cdef size_t capacity = capacity_for(&level.found, more)
    if capacity > level.found.capacity:
        widen(&level.found, arena, capacity, search.keys.words)
        arena_resize(arena, &level.steps, capacity * sizeof(Step))
        arena_resize(arena, &level.waiting.nexts, capacity * sizeof(uint32_t))
    return make_room_to_note(&level.novelty, arena, &search.keys)


cdef int add_children(
    BestFirst* search, const Bench* bench, Level* level, uint32_t parent, int guess
) except -1 nogil:
    """Queue those that are new, under their parent's rank. Returns the work that it took."""
    cdef int words = search.keys.words, work = 0, stale, i
    cdef const uint64_t* key
    cdef uint32_t index
    cdef Move move
    make_room_in(level, search, bench.count)
    for i in range(bench.count):
        prefetch_slot(&level.found, hash_of(bench.children + <size_t>i * words, words))
    for i in range(bench.count):
        key, move, index = bench.children + <size_t>i * words, bench.moves[i], level.found.count
        if add_if_new(&level.found, key, hash_of(key, words), words):
            level.steps[index] = Step(parent, move.a.row, move.a.col, move.b.row, move.b.col, guess)
            stale = staleness_at(search, level, index)
            enqueue(&level.waiting, &search.task.arena, priority(&level.steps[index], stale), index)
            work += work_of_priority(search)
    return work


cdef inline void prefetch_first(const BestFirst* search, const Level* level) noexcept nogil:
    """A level has left the cache by the time that its turn comes again."""
    if not level.waiting.count:
        return
    cdef uint32_t index = peek(&level.waiting)
    prefetch(key_at(&level.found, index, search.keys.words))
    prefetch(&level.steps[index])
    prefetch(&level.waiting.nexts[index])


cdef int take_best(BestFirst* search, Desk* desk, Level* level, Worker* worker) except -1 nogil:
    """Take the best position from the queue, lay it out, and return its index.

    A queued priority is out of date, so the first position's is worked out afresh until one stays
    first. Most positions never come that far, and so are never ranked.
    """
    cdef uint32_t index
    cdef Step* step
    cdef int stale
    while True:
        index = dequeue(&level.waiting)
        prefetch_first(search, level)
        step, stale = &level.steps[index], staleness_at(search, level, index)
        spend(worker.budget, work_of_priority(search))
        if would_come_first(&level.waiting, priority(step, stale)):
            lay_out(&desk.bench, key_at(&level.found, index, search.keys.words))
            if not step.rank & IS_RANKED and may_use(search.task, RANKING):
                step.rank = IS_RANKED | rank(desk.ranking, &desk.bench.grid)
                spend(worker.budget, desk.ranking.work + desk.bench.grid.size // 2)
            if would_come_first(&level.waiting, priority(step, stale)):
                return index
        enqueue(&level.waiting, &search.task.arena, priority(step, stale), index)


cdef int expand_best(BestFirst* search, Desk* desk, Level* level, Worker* worker) except -1 nogil:
    cdef uint32_t index = take_best(search, desk, level, worker)
    cdef int guess = rank_in(&level.steps[index])
    prefetch_first(search, level + 1)
    note(&level.novelty, &search.keys, key_at(&level.found, index, search.keys.words))
    expand(&desk.bench, worker)
    return spend(worker.budget, add_children(search, &desk.bench, level + 1, index, guess))


cdef int search_block(void* context, Worker* worker) except -1 nogil:
    """One worker's round: passes down its depths, until it has done its share or run dry."""
    cdef BestFirst* search = <BestFirst*>context
    cdef Desk* desk = &search.desks[worker.number]
    cdef int64_t round_ends = work_done(worker.budget) + search.round_work
    cdef Level* level
    cdef bint has_more
    cdef int depth
    while True:
        has_more = False
        for depth in range(desk.first, desk.end):
            level = &search.levels[depth]
            if level.waiting.count:
                expand_best(search, desk, level, worker)
            has_more |= level.waiting.count > 0
        if desk.end == search.last and search.levels[search.last].found.count:
            return 0
        if not has_more or work_done(worker.budget) >= round_ends:
            return 0


cdef int add_desk(BestFirst* search) except -1 nogil:
    cdef Task* task = search.task
    cdef Desk* desk = &search.desks[search.desk_count]
    bench_init(&desk.bench, &task.arena, &search.keys, task)
    desk.ranking = new_ranking(&task.arena, &search.keys.start, task.overflows)
    search.desk_count += 1
    return 0


cdef int plan_round(BestFirst* search) except -1 nogil:
    """Give each worker a block with about as many open levels. Returns how many workers get one.

    The borders shift from round to round, so that a different level rests.
    """
    cdef int open_count = 0, passed = 0, blocks = 1, block = 1, depth
    for depth in range(search.first_open, search.last):
        open_count += search.levels[depth].waiting.count > 0
    if is_hard(search.task):
        blocks = max(1, min(search.task.workers, open_count // OPEN_LEVELS_A_WORKER))
    while search.desk_count < blocks:
        add_desk(search)
    search.desks[0].first, search.desks[blocks - 1].end = search.first_open, search.last
    for depth in range(search.first_open, search.last):
        if search.levels[depth].waiting.count and block < blocks:
            passed += 1
            if passed == open_count * block // blocks + search.rounds % 2:
                search.desks[block - 1].end, search.desks[block].first = depth, depth + 1
                block += 1
    search.rounds += 1
    search.round_work = <int64_t>ROUND_STEPS * WORK_A_STEP if blocks > 1 else 0
    return blocks


cdef void keep_best_line(BestFirst* search) noexcept nogil:
    cdef Task* task = search.task
    cdef uint32_t index = 0
    cdef Step step
    cdef int depth
    while search.deepest < search.last and search.levels[search.deepest + 1].found.count:
        search.deepest += 1
    if task.opening + search.deepest <= task.best.length:
        return
    for depth in range(search.deepest, 0, -1):  # the line is written from its end
        step = search.levels[depth].steps[index]
        task.best.length, index = task.opening + depth - 1, step.parent
        append_move(&task.best, Move(Cell(step.a_row, step.a_col), Cell(step.b_row, step.b_col)))
    task.best.length = task.opening + search.deepest


cdef int retire_levels(BestFirst* search) except -1 nogil:
    """A level that can get no more positions and has none to expand needs only its steps."""
    cdef Arena* arena = &search.task.arena
    cdef Level* level
    while search.first_open < search.last and not search.levels[search.first_open].waiting.count:
        level = &search.levels[search.first_open]
        arena_resize(arena, &level.found.keys, 0)
        arena_resize(arena, &level.found.slots, 0)
        arena_resize(arena, &level.waiting.heads, 0)
        arena_resize(arena, &level.waiting.nexts, 0)
        arena_resize(arena, &level.novelty.spent, 0)
        search.first_open += 1
    return 0


cdef int best_first_init(BestFirst* search, Task* task) except -1 nogil:
    cdef Worker alone = Worker(0, &task.budget, &task.moves)
    search.task, search.last = task, task.grid.tiles // 2
    search.first_open, search.deepest, search.rounds, search.desk_count = 1, 0, 0, 0
    keys_init(&search.keys, &task.arena, &task.grid)
    search.levels = <Level*>arena_zeros(&task.arena, search.last + 1, sizeof(Level))
    search.desks = <Desk*>arena_zeros(&task.arena, task.workers, sizeof(Desk))
    add_desk(search)
    cdef Desk* desk = &search.desks[0]
    cdef int guess = rank(desk.ranking, &search.keys.start)
    expand_start(&desk.bench, &alone)
    return spend(&task.budget, add_children(search, &desk.bench, &search.levels[1], 0, guess))


cdef int search_best_first(BestFirst* search) except -1 nogil:
    while not should_pause(search.task):
        share_out(search.task, plan_round(search), search_block, search)
        keep_best_line(search)
        if search.deepest == search.last:
            return CLEARED
        retire_levels(search)
        if search.first_open == search.last:
            return IMPOSSIBLE
    return PAUSED
