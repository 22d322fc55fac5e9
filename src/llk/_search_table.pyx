"""A chained hash table of positions, keyed by their tiles."""

from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy, memset

from ._grid cimport ROWS, is_tile, width_of
from ._memory cimport arena_zeros
from ._rng cimport mix


cdef enum:
    GAP = 0  # in a key, followed by how many cells without a tile to skip
    EMPTY_ROW = 255
    MOST_BUCKETS = 1 << 19  # rehashing more would overshoot a time limit


cdef int table_init(Table* table, Arena* arena, const Grid* grid) except -1 nogil:
    table.arena, table.bucket_count, table.entry_count = arena, 256, 0
    table.buckets = <Entry**>arena_zeros(arena, table.bucket_count, sizeof(Entry*))
    table.key = <uint8_t*>arena_zeros(arena, 2 * <size_t>grid.size + 8, 1)
    return 0


cdef Entry write_key(Table* table, const Grid* grid) noexcept nogil:
    """Walls never move, so keys leave them out; and a nearly cleared board has a short one."""
    cdef uint8_t* key = table.key
    cdef const uint8_t* cells
    cdef int width = width_of(grid), size = 0, row, col, gap
    cdef uint64_t word, hash = 0
    for row in range(1, grid.lines[ROWS].count - 1):
        cells = grid.cells + row * width
        if not grid.lines[ROWS].tiles[row]:
            key[size] = EMPTY_ROW
            size += 1
            continue
        col = 1
        while col < width - 1:
            gap = 0
            while gap < 255 and col < width - 1 and not is_tile(cells[col]):
                gap, col = gap + 1, col + 1
            if gap:
                key[size], key[size + 1] = GAP, gap
                size += 2
            while is_tile(cells[col]):
                key[size] = cells[col]
                size, col = size + 1, col + 1
    memset(key + size, 0, 8)
    for col in range(0, size, 8):
        memcpy(&word, key + col, 8)
        hash = mix(hash ^ word)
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
