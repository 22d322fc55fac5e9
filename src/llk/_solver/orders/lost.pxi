# The positions that are known to be lost, in a chained hash table. Each is stored whole, so a
# collision can never confuse two of them.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from llk._grid.grid cimport Grid, eight_cells, tile_bytes
from llk._support.memory cimport Arena, arena_zeros
from llk._support.rng cimport mix


cdef struct LostEntry:
    LostEntry* next  # in its bucket
    uint32_t hash
    uint32_t size  # of the key, which follows the entry

cdef struct LostPositions:
    Arena* arena
    LostEntry** buckets
    size_t bucket_count
    size_t entry_count
    uint8_t* key  # scratch, for the key of the position in hand

cdef enum:
    MOST_BUCKETS = 1 << 19  # rehashing more would overshoot a time limit


cdef int lost_init(LostPositions* lost, Arena* arena, const Grid* grid) except -1 nogil:
    lost.arena, lost.bucket_count, lost.entry_count = arena, 256, 0
    lost.buckets = <LostEntry**>arena_zeros(arena, lost.bucket_count, sizeof(LostEntry*))
    lost.key = <uint8_t*>arena_zeros(arena, grid.size // 8 + 1, 9)
    return 0


cdef LostEntry write_lost_key(LostPositions* lost, const Grid* grid) noexcept nogil:
    """For each eight cells that hold a tile: how many eights were skipped, then the cells.

    So a large board that is nearly cleared has a short key.
    """
    cdef uint8_t* key = lost.key
    cdef uint64_t cells, hash = 0
    cdef int size = 0, skipped = 0, offset
    for offset in range(0, grid.size, 8):
        cells = eight_cells(grid.cells + offset)
        if tile_bytes(cells) or skipped == 255:
            key[size] = skipped
            memcpy(key + size + 1, &cells, 8)
            size, hash, skipped = size + 9, mix(hash ^ cells) + skipped, 0
        else:
            skipped += 1
    return LostEntry(NULL, <uint32_t>hash, size)


cdef inline void link_entry(LostPositions* lost, LostEntry* entry) noexcept nogil:
    cdef LostEntry** bucket = &lost.buckets[entry.hash & (lost.bucket_count - 1)]
    entry.next, bucket[0] = bucket[0], entry


cdef int double_buckets(LostPositions* lost) except -1 nogil:
    cdef LostEntry** old = lost.buckets
    cdef LostEntry* entry
    cdef size_t i
    lost.buckets = <LostEntry**>arena_zeros(lost.arena, 2 * lost.bucket_count, sizeof(LostEntry*))
    lost.bucket_count *= 2
    for i in range(lost.bucket_count // 2):
        while old[i] != NULL:
            entry, old[i] = old[i], old[i].next
            link_entry(lost, entry)
    return 0


cdef bint is_known_lost(LostPositions* lost, const Grid* grid) noexcept nogil:
    cdef LostEntry wanted = write_lost_key(lost, grid)
    cdef LostEntry* entry = lost.buckets[wanted.hash & (lost.bucket_count - 1)]
    while entry != NULL:
        if entry.hash == wanted.hash and entry.size == wanted.size:
            if memcmp(entry + 1, lost.key, wanted.size) == 0:
                return True
        entry = entry.next
    return False


cdef int add_lost(LostPositions* lost, const Grid* grid) except -1 nogil:
    cdef LostEntry header = write_lost_key(lost, grid)
    cdef LostEntry* entry = <LostEntry*>arena_zeros(lost.arena, 1, sizeof(LostEntry) + header.size)
    entry[0] = header
    memcpy(entry + 1, lost.key, header.size)
    link_entry(lost, entry)
    lost.entry_count += 1
    if lost.entry_count > lost.bucket_count and lost.bucket_count < MOST_BUCKETS:
        double_buckets(lost)
    return 0
