"""A chained hash table of positions, keyed by their tiles."""

from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy

from ..._grid.grid cimport eight_cells, tile_bytes
from ..._support.memory cimport arena_zeros
from ..._support.rng cimport mix


cdef enum:
    MOST_BUCKETS = 1 << 19  # rehashing more would overshoot a time limit


cdef int table_init(Table* table, Arena* arena, const Grid* grid) except -1 nogil:
    table.arena, table.bucket_count, table.entry_count = arena, 256, 0
    table.buckets = <Entry**>arena_zeros(arena, table.bucket_count, sizeof(Entry*))
    table.key = <uint8_t*>arena_zeros(arena, grid.size // 8 + 1, 9)
    return 0


cdef Entry write_key(Table* table, const Grid* grid) noexcept nogil:
    """For each eight cells that hold a tile: how many eights were skipped, then the cells.

    So a large board that is nearly cleared has a short key.
    """
    cdef uint8_t* key = table.key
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
    return Entry(NULL, <uint32_t>hash, size)


cdef inline void link(Table* table, Entry* entry) noexcept nogil:
    cdef Entry** bucket = &table.buckets[entry.hash & (table.bucket_count - 1)]
    entry.next, bucket[0] = bucket[0], entry


cdef int widen(Table* table) except -1 nogil:
    cdef Entry** old = table.buckets
    cdef Entry* entry
    cdef size_t i
    table.buckets = <Entry**>arena_zeros(table.arena, 2 * table.bucket_count, sizeof(Entry*))
    table.bucket_count *= 2
    for i in range(table.bucket_count // 2):
        while old[i] != NULL:
            entry, old[i] = old[i], old[i].next
            link(table, entry)
    return 0


cdef bint table_has(Table* table, const Grid* grid) noexcept nogil:
    cdef Entry wanted = write_key(table, grid)
    cdef Entry* entry = table.buckets[wanted.hash & (table.bucket_count - 1)]
    while entry != NULL:
        if entry.hash == wanted.hash and entry.size == wanted.size:
            if memcmp(entry + 1, table.key, wanted.size) == 0:
                return True
        entry = entry.next
    return False


cdef int table_add(Table* table, const Grid* grid) except -1 nogil:
    cdef Entry header = write_key(table, grid)
    cdef Entry* entry = <Entry*>arena_zeros(table.arena, 1, sizeof(Entry) + header.size)
    entry[0] = header
    memcpy(entry + 1, table.key, header.size)
    link(table, entry)
    table.entry_count += 1
    if table.entry_count > table.bucket_count and table.bucket_count < MOST_BUCKETS:
        widen(table)
    return 0
