# A set of positions. Each is stored whole, so a hash collision can never confuse two of them.

from libc.stdint cimport uint8_t, uint32_t

from ..._grid.grid cimport Grid
from ..._support.memory cimport Arena


cdef struct Entry:
    Entry* next
    uint32_t hash
    uint32_t size  # of the key, which follows the entry

cdef struct Table:
    Arena* arena
    Entry** buckets
    size_t bucket_count
    size_t entry_count
    uint8_t* key  # scratch

cdef int table_init(Table* table, Arena* arena, const Grid* grid) except -1 nogil
cdef bint table_has(Table* table, const Grid* grid) noexcept nogil
cdef int table_add(Table* table, const Grid* grid) except -1 nogil
