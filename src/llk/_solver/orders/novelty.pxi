# How much of a position the search has not tried yet. It only orders the search.
#
# The positions that rank best are near copies of each other, and so they fail together. Novelty
# holds the copies back. A slice of a key, which is usually one stack, is worth 1/n to the nth
# position that is expanded with it. The less a position's slices are worth in all, the later it
# comes. Slices that share an entry of the table by chance only seem a little staler than they are.
#
# Uses keys.pxi, ../tunables.pxi

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from llk._support.memory cimport Arena, arena_resize
from llk._support.platform cimport highest_bit


cdef enum:
    WORTH_BITS = 22
    FULL_WORTH = 1 << WORTH_BITS  # of a slice that is new
    FRACTION_BITS = 8  # of a logarithm
    FIRST_TABLE_BITS = 8
    ENTRIES_A_SLICE = 4  # that has been noted, until the table is at its largest

cdef struct Novelty:  # for one depth. All zeros is one that needs `make_room_to_note`.
    uint32_t* spent  # by a slice's hash: how much of its worth has gone
    int bits  # of that hash
    uint32_t noted  # how many positions have been expanded


cdef inline uint32_t* entry_for(
    const Novelty* novelty, const uint64_t* key, const KeySlice* part
) noexcept nogil:
    cdef uint64_t bits = 0
    memcpy(&bits, <const uint8_t*>key + part.first_byte, 8)
    return &novelty.spent[((bits & part.mask) ^ part.salt) * part.salt >> (64 - novelty.bits)]


cdef inline uint32_t rough_log2(uint64_t number) noexcept nogil:
    """It is to base 2, and straight between powers. Unlike `log`, it is alike on any machine."""
    cdef int whole = highest_bit(number)
    return (whole << FRACTION_BITS) + (number << FRACTION_BITS >> whole)


cdef inline int staleness(
    const Novelty* novelty, const KeyScheme* keys, const uint64_t* key
) noexcept nogil:
    """What to add to a position's rank."""
    cdef uint64_t most = <uint64_t>FULL_WORTH * keys.slice_count + 1, worth = most
    cdef int i
    for i in range(keys.slice_count):
        worth -= entry_for(novelty, key, &keys.slices[i])[0]
    return <int>STALENESS_COST * (rough_log2(most) - rough_log2(worth)) >> FRACTION_BITS


cdef inline int make_room_to_note(
    Novelty* novelty, Arena* arena, const KeyScheme* keys
) except -1 nogil:
    """Tables start small, for easy boards. When one doubles, each entry splits in two."""
    cdef size_t size = 1ULL << novelty.bits, i
    if not novelty.bits:
        novelty.bits = FIRST_TABLE_BITS
        return arena_resize(arena, &novelty.spent, sizeof(uint32_t) << novelty.bits)
    cdef size_t wanted = <size_t>novelty.noted * keys.slice_count * ENTRIES_A_SLICE
    if novelty.bits < NOVELTY_TABLE_BITS and wanted > size:
        arena_resize(arena, &novelty.spent, 2 * size * sizeof(uint32_t))
        novelty.bits += 1
        for i in reversed(range(2 * size)):
            novelty.spent[i] = novelty.spent[i // 2]
    return 0


cdef inline void note_expanded(
    Novelty* novelty, const KeyScheme* keys, const uint64_t* key
) noexcept nogil:
    """Count a position that is expanded. A worth of 1/n becomes 1/(n + 1)."""
    cdef uint32_t* spent
    cdef uint64_t worth
    cdef int i
    novelty.noted += 1
    for i in range(keys.slice_count):
        spent = entry_for(novelty, key, &keys.slices[i])
        worth = FULL_WORTH - spent[0]
        spent[0] = FULL_WORTH - worth * FULL_WORTH // (FULL_WORTH + worth)
