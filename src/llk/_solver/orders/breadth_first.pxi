# The proof under gravity: visit every position, one depth after another, until none is left.
#
# Every move takes two tiles, so a position can recur only at its own depth. This search therefore
# keeps two depths and forgets the rest, and it ranks nothing and records no lines. That makes it
# several times quicker than the best-first search at running out of positions, and useless for
# finding a win. It gives up when a depth is too wide for its memory, or if it clears the board.
#
# Each worker keeps the positions whose hash falls in its shard. In one round every worker expands
# some of its own, and posts the children to their shards. In the next round, each reads its post.
#
# Uses expanding.pxi, keys.pxi, keyset.pxi, ../task.pxi, ../team.pxi, ../tunables.pxi

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from llk._support.budget cimport WORK_A_STEP, work_done
from llk._support.memory cimport Arena, arena_free, arena_resize, arena_zeros


cdef struct Outbox:  # positions on their way to one shard, each a hash and then a key
    uint64_t* words
    size_t size
    size_t capacity

cdef struct Shard:  # one worker's own
    Arena arena
    Expander expander
    uint64_t* current  # the keys of this depth
    uint32_t current_count
    uint32_t expanded  # of those
    KeySet following  # the keys of the next depth
    Outbox* outboxes  # by shard

cdef struct BreadthFirst:  # All zeros is one that has not begun.
    Arena arena
    KeyScheme keys
    Shard* shards
    int shard_count
    int moves_left  # from this depth to a cleared board
    int64_t width  # how many positions this depth has
    int64_t last_width
    bint has_post
    bint is_in_round
    bint has_given_up

cdef enum:
    LOOK_AHEAD = 8  # positions, whose slots are fetched while earlier ones are added


cdef inline int shard_of(const BreadthFirst* search, uint64_t hash) noexcept nogil:
    """It uses bits of the hash that a KeySet does not."""
    return (hash >> 32 & 0xFFFF) * search.shard_count >> 16


cdef inline int post_children(const BreadthFirst* search, Shard* shard) except -1 nogil:
    cdef int words = search.keys.words, i
    cdef const uint64_t* key
    cdef uint64_t hash
    cdef Outbox* box
    for i in range(shard.expander.count):
        key = shard.expander.children + <size_t>i * words
        hash = hash_of(key, words)
        box = &shard.outboxes[shard_of(search, hash)]
        if box.size == box.capacity:
            box.capacity = max(2 * box.capacity, <size_t>LOOK_AHEAD * (1 + words))
            arena_resize(&shard.arena, &box.words, box.capacity * sizeof(uint64_t))
        box.words[box.size] = hash
        copy_key(box.words + box.size + 1, key, words)
        box.size += 1 + words
    return 0


cdef int expand_some(void* context, Worker* worker) except -1 nogil:
    cdef BreadthFirst* search = <BreadthFirst*>context
    cdef Shard* shard = &search.shards[worker.number]
    cdef int64_t round_ends = work_done(worker.budget) + <int64_t>ROUND_STEPS * WORK_A_STEP
    cdef int other
    for other in range(search.shard_count):
        shard.outboxes[other].size = 0
    while shard.expanded < shard.current_count and work_done(worker.budget) < round_ends:
        lay_out(&shard.expander, shard.current + <size_t>shard.expanded * search.keys.words)
        shard.expanded += 1
        expand(&shard.expander, worker)
        post_children(search, shard)
    return 0


cdef size_t capacity_for_post(const BreadthFirst* search, int number) noexcept nogil:
    cdef size_t size = 0
    cdef int sender
    for sender in range(search.shard_count):
        size += search.shards[sender].outboxes[number].size
    return capacity_for(&search.shards[number].following, size // (1 + search.keys.words))


cdef int read_post(void* context, Worker* worker) except -1 nogil:
    cdef BreadthFirst* search = <BreadthFirst*>context
    cdef Shard* shard = &search.shards[worker.number]
    cdef size_t capacity = capacity_for_post(search, worker.number), at
    cdef int words = search.keys.words, ahead = LOOK_AHEAD * (1 + words), sender
    cdef Outbox box
    if capacity > shard.following.capacity:
        keyset_widen(&shard.following, &shard.arena, capacity, words)
        arena_resize(&shard.arena, &shard.current, capacity * words * sizeof(uint64_t) + KEY_SLACK)
    for sender in range(search.shard_count):
        box, at = search.shards[sender].outboxes[worker.number], 0
        while at < box.size:
            if at + ahead < box.size:
                prefetch_slot(&shard.following, box.words[at + ahead])
            add_if_new(&shard.following, box.words + at + 1, box.words[at], words)
            at += 1 + words
    return 0


cdef size_t memory_for_post(const BreadthFirst* search) noexcept nogil:
    """How many bytes the search will hold, once every shard has room for its post."""
    cdef size_t position_size = 2 * search.keys.words * 8 + SLOTS_A_KEY * 4
    cdef size_t total = search.arena.charged, more
    cdef int number
    for number in range(search.shard_count):
        more = capacity_for_post(search, number) - search.shards[number].following.capacity
        total += search.shards[number].arena.charged + more * position_size
    return total


cdef bint is_depth_done(const BreadthFirst* search) noexcept nogil:
    cdef int number
    for number in range(search.shard_count):
        if search.shards[number].expanded < search.shards[number].current_count:
            return False
    return True


cdef void go_deeper(BreadthFirst* search) noexcept nogil:
    cdef Shard* shard
    cdef int number
    search.moves_left -= 1
    search.last_width, search.width = search.width, 0
    for number in range(search.shard_count):
        shard = &search.shards[number]
        shard.current, shard.following.keys = shard.following.keys, shard.current
        shard.current_count, shard.expanded = shard.following.count, 0
        search.width += shard.current_count
        keyset_clear(&shard.following)


cdef bint is_promising(const BreadthFirst* search, const Task* task) noexcept nogil:
    """Whether the end may be near, beside the work that the board has had so far.

    The widths rise ever more slowly to a peak. While they still rise fast the peak is far off,
    and a board with so much play in it is more likely to be won than to be proved lost.
    """
    cdef double growth = <double>search.width / max(search.last_width, 1)
    growth = min(max(growth, 1.0), <double><int>STEEPEST_GROWTH)
    cdef double width_to_come = search.width * growth * growth * growth
    cdef double forecast = width_to_come * (<int>FORECAST_STEPS_A_POSITION * WORK_A_STEP)
    forecast = max(forecast, <double><int>BREADTH_WAIT_STEPS * <int>WORK_A_STEP)
    return forecast < work_done(&task.budget) or not may_use(task, FORECAST)


cdef int post_first_moves(BreadthFirst* search, Task* task) except -1 nogil:
    """Post the positions after the first move."""
    cdef Shard* shard
    keys_init(&search.keys, &search.arena, &task.start)
    search.moves_left, search.width = task.start.tiles // 2, 1
    search.shards = <Shard*>arena_zeros(&search.arena, task.workers, sizeof(Shard))
    while search.shard_count < task.workers:
        shard = &search.shards[search.shard_count]
        search.shard_count += 1
        shard.arena.threads = task.workers
        shard.outboxes = <Outbox*>arena_zeros(&shard.arena, task.workers, sizeof(Outbox))
        expander_init(&shard.expander, &shard.arena, &search.keys, task)
    expand_start(&search.shards[0].expander, &task.leader)
    return post_children(search, &search.shards[0])


cdef int give_up_breadth_first(BreadthFirst* search, Task* task) except -1 nogil:
    breadth_first_free(search)
    search.has_given_up = True
    reserve_memory(task, 0)
    return PAUSED


cdef int write_post(BreadthFirst* search, Task* task) except -1 nogil:
    search.is_in_round = True
    if search.shards == NULL:
        post_first_moves(search, task)
    else:
        share_out(task, search.shard_count, expand_some, search)
    search.is_in_round, search.has_post = False, True
    return 0


cdef int deliver_post(BreadthFirst* search, Task* task) except -1 nogil:
    search.is_in_round = True
    share_out(task, search.shard_count, read_post, search)
    search.is_in_round, search.has_post = False, False
    return 0


cdef int search_breadth_first(BreadthFirst* search, Task* task) except -1 nogil:
    """For a grid with gravity that `can_rank`, until `has_given_up`: IMPOSSIBLE or PAUSED.

    Its memory is its own, so that it can go on after the task's scratch space has overflowed.
    """
    # A round that the memory cap cut short may have lost positions, and so can prove nothing.
    if search.is_in_round:
        return give_up_breadth_first(search, task)
    while is_promising(search, task) and not should_pause(task):
        if not search.has_post:
            write_post(search, task)
        if memory_for_post(search) > BREADTH_MEMORY:
            return give_up_breadth_first(search, task)
        reserve_memory(task, memory_for_post(search))
        deliver_post(search, task)
        if is_depth_done(search):
            go_deeper(search)
            if not search.width:
                return IMPOSSIBLE
            if not search.moves_left:
                return give_up_breadth_first(search, task)
    return PAUSED


cdef void breadth_first_free(BreadthFirst* search) noexcept nogil:
    cdef int number
    for number in range(search.shard_count):
        arena_free(&search.shards[number].arena)
    arena_free(&search.arena)
    memset(search, 0, sizeof(BreadthFirst))
