# The search for a win under gravity: at each depth in turn, expand the most promising position.
#
# Only positions of one depth are compared, since fewer tiles always look better. The first pass is
# a narrow dive to the end of the game, and each later pass widens it. No position is ever dropped,
# so a search that runs out of them has proved that there is no win.
#
# Workers share out the depths in blocks. Expanding a level adds to the next, so the level just
# before another worker's block rests for that round.
#
# Uses expanding.pxi, keys.pxi, keyset.pxi, novelty.pxi, ranking.pxi, ../task.pxi, ../team.pxi
# Uses ../tunables.pxi

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from llk._grid.grid cimport Cell, Move
from llk._grid.sequence cimport Sequence, move_in, write_move
from llk._solver.queue cimport PositionQueue, dequeue, enqueue, peek, would_come_first
from llk._support.budget cimport WORK_A_STEP, spend, work_done
from llk._support.memory cimport Arena, arena_resize, arena_zeros
from llk._support.vectors cimport prefetch


cdef struct Arrival:  # how a position was first reached
    uint32_t parent  # in the level before
    uint8_t a_row, a_col, b_row, b_col
    uint32_t rank  # the parent's, until IS_RANKED is set in it

cdef struct Level:  # the positions found so many moves from the start. All zeros is an empty one.
    KeySet found
    Arrival* arrivals  # by index in `found`
    PositionQueue waiting  # to be expanded
    Novelty novelty

cdef struct LevelBlock:  # the levels that one worker expands, and what it expands them with
    Expander expander
    Ranking* ranking
    int first, end  # the depths that it expands in this round

cdef struct BestFirst:
    Task* task
    KeyScheme keys
    Level* levels  # by depth
    int last  # the depth of a cleared board
    int first_open  # the least depth with a position to expand
    int deepest  # the greatest depth with any position
    size_t adopted  # the length of the longest line that another search has given it
    int64_t rounds  # how many there have been
    int64_t round_work  # for each worker
    LevelBlock* blocks  # by worker
    int block_count

cdef enum:
    IS_RANKED = 1 << 30  # above any rank
    WORK_A_PRIORITY = 20  # and one more for each slice


cdef inline Move move_of_arrival(Arrival arrival) noexcept nogil:
    return Move(Cell(arrival.a_row, arrival.a_col), Cell(arrival.b_row, arrival.b_col))


cdef inline int rank_in(const Arrival* arrival) noexcept nogil:
    return arrival.rank & (IS_RANKED - 1)


cdef inline int priority_of(const Arrival* arrival, int stale) noexcept nogil:
    return (rank_in(arrival) + stale) // PRIORITY_STEP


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
        keyset_widen(&level.found, arena, capacity, search.keys.words)
        arena_resize(arena, &level.arrivals, capacity * sizeof(Arrival))
        arena_resize(arena, &level.waiting.nexts, capacity * sizeof(uint32_t))
    return make_room_to_note(&level.novelty, arena, &search.keys)


cdef int add_children(
    BestFirst* search, const Expander* expander, Level* level, uint32_t parent, int guess
) except -1 nogil:
    """Queue those that are new, under their parent's rank. Returns the work that it took."""
    cdef int words = search.keys.words, work = 0, stale, i
    cdef const uint64_t* key
    cdef uint32_t index
    cdef Arrival* arrival
    cdef Move move
    make_room_in(level, search, expander.count)
    for i in range(expander.count):
        prefetch_slot(&level.found, hash_of(expander.children + <size_t>i * words, words))
    for i in range(expander.count):
        key, index = expander.children + <size_t>i * words, level.found.count
        if add_if_new(&level.found, key, hash_of(key, words), words):
            move, arrival = expander.moves[i], &level.arrivals[index]
            arrival[0] = Arrival(parent, move.a.row, move.a.col, move.b.row, move.b.col, guess)
            stale = staleness_at(search, level, index)
            enqueue(&level.waiting, &search.task.arena, priority_of(arrival, stale), index)
            work += work_of_priority(search)
    return work


cdef inline void prefetch_first(const BestFirst* search, const Level* level) noexcept nogil:
    """A level has left the cache by the time that its turn comes again."""
    if not level.waiting.count:
        return
    cdef uint32_t index = peek(&level.waiting)
    prefetch(key_at(&level.found, index, search.keys.words))
    prefetch(&level.arrivals[index])
    prefetch(&level.waiting.nexts[index])


cdef int take_best(
    BestFirst* search, LevelBlock* block, Level* level, Worker* worker
) except -1 nogil:
    """Take the best position from the queue, lay it out, and return its index.

    A queued priority is out of date, so the first position's is worked out afresh until one stays
    first. Most positions never come that far, and so are never ranked.
    """
    cdef uint32_t index
    cdef Arrival* arrival
    cdef int stale
    while True:
        index = dequeue(&level.waiting)
        prefetch_first(search, level)
        arrival, stale = &level.arrivals[index], staleness_at(search, level, index)
        spend(worker.budget, work_of_priority(search))
        if would_come_first(&level.waiting, priority_of(arrival, stale)):
            lay_out(&block.expander, key_at(&level.found, index, search.keys.words))
            if not arrival.rank & IS_RANKED and may_use(search.task, RANKING):
                arrival.rank = IS_RANKED | rank_position(block.ranking, &block.expander.grid)
                spend(worker.budget, block.ranking.work + block.expander.grid.size // 2)
            if would_come_first(&level.waiting, priority_of(arrival, stale)):
                return index
        enqueue(&level.waiting, &search.task.arena, priority_of(arrival, stale), index)


cdef int expand_best(
    BestFirst* search, LevelBlock* block, Level* level, Worker* worker
) except -1 nogil:
    cdef uint32_t index = take_best(search, block, level, worker)
    cdef int guess = rank_in(&level.arrivals[index])
    prefetch_first(search, level + 1)
    note_expanded(&level.novelty, &search.keys, key_at(&level.found, index, search.keys.words))
    expand(&block.expander, worker)
    return spend(worker.budget, add_children(search, &block.expander, level + 1, index, guess))


cdef int search_block(void* context, Worker* worker) except -1 nogil:
    """One worker's round: passes down its depths, until it has done its share or run dry."""
    cdef BestFirst* search = <BestFirst*>context
    cdef LevelBlock* block = &search.blocks[worker.number]
    cdef int64_t round_ends = work_done(worker.budget) + search.round_work
    cdef Level* level
    cdef bint has_more
    cdef int depth
    while True:
        has_more = False
        for depth in range(block.first, block.end):
            level = &search.levels[depth]
            if level.waiting.count:
                expand_best(search, block, level, worker)
            has_more |= level.waiting.count > 0
        if block.end == search.last and search.levels[search.last].found.count:
            return 0
        if not has_more or work_done(worker.budget) >= round_ends:
            return 0


cdef int add_block(BestFirst* search) except -1 nogil:
    cdef Task* task = search.task
    cdef LevelBlock* block = &search.blocks[search.block_count]
    expander_init(&block.expander, &task.arena, &search.keys, task)
    block.ranking = new_ranking(&task.arena, &search.keys, task.overflows)
    search.block_count += 1
    return 0


cdef int plan_round(BestFirst* search, int workers) except -1 nogil:
    """Give each worker a block with about as many open levels. Returns how many workers get one.

    The borders shift from round to round, so that a different level rests.
    """
    cdef int open_count = 0, passed = 0, count = 1, given = 1, depth
    for depth in range(search.first_open, search.last):
        open_count += search.levels[depth].waiting.count > 0
    if is_hard(search.task):
        count = max(1, min(workers, open_count // OPEN_LEVELS_A_WORKER))
    while search.block_count < count:
        add_block(search)
    search.blocks[0].first, search.blocks[count - 1].end = search.first_open, search.last
    for depth in range(search.first_open, search.last):
        if search.levels[depth].waiting.count and given < count:
            passed += 1
            if passed == open_count * given // count + search.rounds % 2:
                search.blocks[given - 1].end, search.blocks[given].first = depth, depth + 1
                given += 1
    search.rounds += 1
    search.round_work = <int64_t>ROUND_STEPS * WORK_A_STEP if count > 1 else 0
    return count


cdef void keep_best_line(BestFirst* search) noexcept nogil:
    cdef Task* task = search.task
    cdef uint32_t index = 0
    cdef Arrival arrival
    cdef int depth
    while search.deepest < search.last and search.levels[search.deepest + 1].found.count:
        search.deepest += 1
    if task.opening + search.deepest <= task.best.length:
        return
    for depth in range(search.deepest, 0, -1):  # the line is written from its end
        arrival = search.levels[depth].arrivals[index]
        write_move(&task.best, task.opening + depth - 1, move_of_arrival(arrival))
        index = arrival.parent
    task.best.length = task.opening + search.deepest


cdef int retire_levels(BestFirst* search) except -1 nogil:
    """A level that can get no more positions and has none to expand needs only its arrivals."""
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
    """For a grid with gravity that `can_rank`. After each overflow, it ranks another way."""
    memset(search, 0, sizeof(BestFirst))
    search.task, search.first_open, search.last = task, 1, task.grid.tiles // 2
    keys_init(&search.keys, &task.arena, &task.grid)
    search.levels = <Level*>arena_zeros(&task.arena, search.last + 1, sizeof(Level))
    search.blocks = <LevelBlock*>arena_zeros(&task.arena, task.workers, sizeof(LevelBlock))
    add_block(search)
    cdef LevelBlock* block = &search.blocks[0]
    cdef int guess = rank_position(block.ranking, &search.keys.start)
    expand_start(&block.expander, &task.leader)
    return spend(&task.budget, add_children(search, &block.expander, &search.levels[1], 0, guess))


cdef int adopt_line(BestFirst* search, const Sequence* line) except -1 nogil:
    """Take in the positions along another search's line, and those one move off it.

    The diagram often gets past a board's hard part long before it has been through the rest.
    """
    cdef Expander* expander = &search.blocks[0].expander
    cdef Task* task = search.task
    cdef const uint64_t* key
    cdef uint32_t index = 0
    cdef int depth
    if line.length <= search.adopted:
        return 0
    search.adopted = line.length
    expand_start(expander, &task.leader)
    for depth in range(1, <int>line.length + 1):
        key = child_after(expander, move_in(line, depth - 1))
        if depth >= search.first_open:
            index = index_of(&search.levels[depth].found, key, search.keys.words)
        lay_out(expander, key)
        expand(expander, &task.leader)
        if search.first_open <= depth < search.last:
            spend(&task.budget, add_children(search, expander, &search.levels[depth + 1], index, 0))
    return 0


cdef int end_round(BestFirst* search) except -1 nogil:
    keep_best_line(search)
    if search.deepest == search.last:
        return CLEARED
    retire_levels(search)
    return IMPOSSIBLE if search.first_open == search.last else PAUSED


cdef int search_best_first(BestFirst* search) except -1 nogil:
    cdef int outcome = PAUSED
    while outcome == PAUSED and not should_pause(search.task):
        share_out(search.task, plan_round(search, search.task.workers), search_block, search)
        outcome = end_round(search)
    return outcome
