# The positions found so many moves from the start: a set of keys, with a queue by rank.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..._support.memory cimport Arena, arena_resize
from ..._support.rng cimport mix
from ..._support.vectors cimport prefetch


cdef enum:
    INDEX_BITS = 24  # the memory cap allows fewer positions than that

cdef struct Step:  # how a position was first reached
    uint32_t parent  # in the level before
    uint8_t a_row, a_col, b_row, b_col

cdef struct Entry:
    uint32_t index
    uint32_t rank
    const uint64_t* key

cdef struct Level:  # All zeros is an empty one.
    uint32_t count
    uint32_t capacity
    Step* steps
    uint64_t* keys
    uint32_t* slots  # twice the capacity; 0, or some bits of a key's hash above its index plus 1
    uint64_t* queue  # a heap of the positions not yet expanded: a rank above an index
    uint32_t queued
    uint32_t queue_capacity


cdef inline uint64_t hash_of(const uint64_t* key, int words) noexcept nogil:
    cdef uint64_t hash = 0
    cdef int i
    for i in range(words):
        hash = (hash >> 29 ^ hash ^ key[i]) * 0x9E3779B97F4A7C15ULL
    return mix(hash)


cdef inline bint is_stored_at(
    const Level* level, size_t index, const uint64_t* key, int words
) noexcept nogil:
    cdef uint64_t difference = 0
    cdef int i
    for i in range(words):
        difference |= level.keys[index * words + i] ^ key[i]
    return not difference


cdef inline void prefetch_slot(const Level* level, const uint64_t* key, int words) noexcept nogil:
    prefetch(&level.slots[hash_of(key, words) & (2 * level.capacity - 1)])


cdef inline bint claim_slot(
    Level* level, const uint64_t* key, int words, uint32_t index
) noexcept nogil:
    """False if an equal key has one."""
    cdef uint64_t hash = hash_of(key, words)
    cdef uint32_t tag = hash >> 56 << INDEX_BITS, mask = 2 * level.capacity - 1, at = hash & mask
    cdef uint32_t other
    while level.slots[at]:
        other = level.slots[at] ^ tag
        if not other >> INDEX_BITS and is_stored_at(level, other - 1, key, words):
            return False
        at = (at + 1) & mask
    level.slots[at] = tag | (index + 1)
    return True


cdef inline int make_room_in(Level* level, Arena* arena, int words) except -1 nogil:
    """For one more position."""
    cdef size_t wider
    cdef uint32_t i
    if level.count == level.capacity:
        wider = max(<size_t>2 * level.capacity, <size_t>32)
        arena_resize(arena, &level.steps, wider * sizeof(Step))
        arena_resize(arena, &level.keys, wider * 8 * words)
        arena_resize(arena, &level.slots, 0)
        arena_resize(arena, &level.slots, wider * 8)
        level.capacity = wider
        for i in range(level.count):
            claim_slot(level, level.keys + <size_t>i * words, words, i)
    if level.queued == level.queue_capacity:
        wider = max(<size_t>2 * level.queue_capacity, <size_t>32)
        arena_resize(arena, &level.queue, wider * 8)
        level.queue_capacity = wider
    return 0


cdef inline bint add_if_new(Level* level, const uint64_t* key, int words, Step step) noexcept nogil:
    cdef int i
    if not claim_slot(level, key, words, level.count):
        return False
    for i in range(words):
        level.keys[<size_t>level.count * words + i] = key[i]
    level.steps[level.count] = step
    level.count += 1
    return True


cdef inline void enqueue_newest(Level* level, uint32_t rank) noexcept nogil:
    cdef uint64_t entry = <uint64_t>rank << 32 | (level.count - 1)
    cdef uint32_t at = level.queued
    level.queued += 1
    while at and level.queue[(at - 1) >> 1] > entry:
        level.queue[at], at = level.queue[(at - 1) >> 1], (at - 1) >> 1
    level.queue[at] = entry


cdef inline Entry dequeue_best(Level* level, int words) noexcept nogil:
    cdef uint64_t* queue = level.queue
    cdef uint32_t index = <uint32_t>queue[0], size = level.queued - 1, at = 0, child = 1
    cdef Entry best = Entry(index, queue[0] >> 32, level.keys + <size_t>index * words)
    cdef uint64_t entry = queue[size]
    while child < size:
        child += queue[child + 1] < queue[child]
        if queue[child] >= entry:
            break
        queue[at], at, child = queue[child], child, 2 * child + 1
    queue[at], level.queued = entry, size
    return best


cdef inline int retire(Level* level, Arena* arena) except -1 nogil:
    """Once it can get no more positions and has none to expand, only its steps are needed."""
    arena_resize(arena, &level.keys, 0)
    arena_resize(arena, &level.slots, 0)
    return arena_resize(arena, &level.queue, 0)
