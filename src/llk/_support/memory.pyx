"""Growing arrays, and the capped arena that searches allocate from."""

from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memcpy, memset

from .platform cimport DEBUG_BUILD

MEMORY_CAP = SEARCH_MEMORY_CAP
IS_DEBUG_BUILD = DEBUG_BUILD


class OverMemoryCap(Exception):
    """A search needs more than MEMORY_CAP bytes."""


cdef int out_of_memory() except -1 with gil:
    raise MemoryError


cdef int over_cap() except -1 with gil:
    raise OverMemoryCap


cdef void* allocate_zeros(size_t size) except NULL nogil:
    cdef void* block = calloc(max(size, <size_t>1), 1)
    if block == NULL:
        out_of_memory()
    return block


cdef void* duplicate(const void* source, size_t size) except NULL nogil:
    cdef void* block = malloc(max(size, <size_t>1))
    if block == NULL:
        out_of_memory()
    return memcpy(block, source, size)


cdef int grow(void** items, size_t* capacity, size_t item_size) except -1 nogil:
    cdef size_t wider = max(2 * capacity[0], <size_t>64)
    cdef void* moved = realloc(items[0], wider * item_size)
    if moved == NULL:
        return out_of_memory()
    items[0], capacity[0] = moved, wider
    return 0


cdef int arena_charge(Arena* arena, size_t size) except -1 nogil:
    if size > SEARCH_MEMORY_CAP - arena.charged:
        return over_cap()
    arena.charged += size
    return 0


cdef void* arena_zeros(Arena* arena, size_t count, size_t item_size) except NULL nogil:
    if count > SEARCH_MEMORY_CAP // item_size:
        over_cap()
    cdef size_t size = (count * item_size + 7) & ~<size_t>7
    cdef void** block
    if size > arena.spare_size or arena.spare == NULL:
        # A block for each request lets a sanitizer see overruns.
        arena.spare_size = size if DEBUG_BUILD else max(size, 16384 + arena.charged // 16)
        arena_charge(arena, arena.spare_size)
        block = <void**>allocate_zeros(8 + arena.spare_size)
        block[0] = arena.newest_block
        arena.newest_block, arena.spare = block, <char*>block + 8
    arena.spare += size
    arena.spare_size -= size
    return arena.spare - size


cdef void arena_free(Arena* arena) noexcept nogil:
    cdef void** block = arena.newest_block
    cdef void** older
    while block != NULL:
        older = <void**>block[0]
        free(block)
        block = older
    memset(arena, 0, sizeof(Arena))
