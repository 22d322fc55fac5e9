# A set of keys, numbered in the order that they came. Each is stored whole, so a hash collision
# can never confuse two positions.
#
# Uses keys.pxi

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from llk._solver.words cimport hash_with
from llk._support.memory cimport SEARCH_MEMORY_CAP, Arena, arena_charge, arena_resize
from llk._support.rng cimport mix
from llk._support.vectors cimport prefetch


cdef enum:
    INDEX_BITS = 24  # of a slot; the other bits hold some of the key's hash
    MOST_KEYS = 1 << (INDEX_BITS - 1)
    FIRST_CAPACITY = 32
    SLOTS_A_KEY = 2

cdef struct KeySet:  # All zeros is an empty one.
    uint32_t count
    uint32_t capacity
    uint64_t* keys  # one after another
    uint32_t* slots  # 0, or hash bits above a key's index plus 1


cdef inline uint64_t hash_of(const uint64_t* key, int words) noexcept nogil:
    cdef uint64_t hash = 0
    cdef int i
    for i in range(words):
        hash = hash_with(hash, key[i])
    return mix(hash)


cdef inline const uint64_t* key_at(const KeySet* found, size_t index, int words) noexcept nogil:
    return found.keys + index * words


cdef inline bint are_same_key(const uint64_t* key, const uint64_t* other, int words) noexcept nogil:
    cdef uint64_t difference = 0
    cdef int i
    for i in range(words):
        difference |= key[i] ^ other[i]
    return not difference


cdef inline uint32_t slot_mask(const KeySet* found) noexcept nogil:
    return SLOTS_A_KEY * found.capacity - 1


cdef inline void prefetch_slot(const KeySet* found, uint64_t hash) noexcept nogil:
    prefetch(&found.slots[hash & slot_mask(found)])


cdef inline uint32_t tag_of(uint64_t hash) noexcept nogil:
    return hash >> (32 + INDEX_BITS) << INDEX_BITS


cdef inline uint32_t* slot_for(
    const KeySet* found, const uint64_t* key, uint64_t hash, int words
) noexcept nogil:
    """That of an equal key, or else the empty one where it belongs."""
    cdef uint32_t tag = tag_of(hash), mask = slot_mask(found), at = hash & mask, other
    while found.slots[at]:
        other = found.slots[at] ^ tag
        if not other >> INDEX_BITS and are_same_key(key_at(found, other - 1, words), key, words):
            break
        at = (at + 1) & mask
    return &found.slots[at]


cdef inline uint32_t index_of(const KeySet* found, const uint64_t* key, int words) noexcept nogil:
    """The set must hold the key."""
    cdef uint64_t hash = hash_of(key, words)
    return (slot_for(found, key, hash, words)[0] ^ tag_of(hash)) - 1


cdef inline bint claim_slot(
    KeySet* found, const uint64_t* key, uint64_t hash, int words, uint32_t index
) noexcept nogil:
    """Returns False if an equal key has one."""
    cdef uint32_t* slot = slot_for(found, key, hash, words)
    if slot[0]:
        return False
    slot[0] = tag_of(hash) | (index + 1)
    return True


cdef inline size_t capacity_for(const KeySet* found, size_t more) noexcept nogil:
    cdef size_t capacity = max(found.capacity, <uint32_t>FIRST_CAPACITY)
    while capacity < found.count + more:
        capacity *= 2
    return capacity


cdef inline int keyset_widen(
    KeySet* found, Arena* arena, size_t capacity, int words
) except -1 nogil:
    cdef const uint64_t* key
    cdef uint32_t index
    if capacity > MOST_KEYS:  # a slot could not number them, so the set is as full as memory is
        arena_charge(arena, SEARCH_MEMORY_CAP + 1)
    arena_resize(arena, &found.keys, capacity * words * sizeof(uint64_t) + KEY_SLACK)
    arena_resize(arena, &found.slots, 0)
    arena_resize(arena, &found.slots, capacity * SLOTS_A_KEY * sizeof(uint32_t))
    found.capacity = capacity
    for index in range(found.count):
        key = key_at(found, index, words)
        claim_slot(found, key, hash_of(key, words), words, index)
    return 0


cdef inline bint add_if_new(
    KeySet* found, const uint64_t* key, uint64_t hash, int words
) noexcept nogil:
    """The set must have room for one more."""
    if not claim_slot(found, key, hash, words, found.count):
        return False
    copy_key(found.keys + <size_t>found.count * words, key, words)
    found.count += 1
    return True


cdef inline void keyset_clear(KeySet* found) noexcept nogil:
    if found.count:
        memset(found.slots, 0, found.capacity * SLOTS_A_KEY * sizeof(uint32_t))
    found.count = 0
