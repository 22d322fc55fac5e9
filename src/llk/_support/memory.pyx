"""Growing arrays, and the capped arena that searches allocate from."""

from cpython.pythread cimport WAIT_LOCK, PyThread_acquire_lock, PyThread_release_lock
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memcpy, memset

from llk._support.platform cimport DEBUG_BUILD


cdef enum:
    SMALLEST_BLOCK = 16384  # bytes; later ones grow, so that there are few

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


cdef void* reallocate(void* block, size_t size) except NULL nogil:
    cdef void* moved = realloc(block, size)
    if moved == NULL:
        out_of_memory()
    return moved


cdef int grow(void** items, size_t* capacity, size_t item_size) except -1 nogil:
    cdef size_t wider = max(2 * capacity[0], <size_t>64)
    items[0] = reallocate(items[0], wider * item_size)
    capacity[0] = wider
    return 0


cdef inline void lock(Arena* arena) noexcept nogil:
    if arena.lock != NULL:
        PyThread_acquire_lock(arena.lock, WAIT_LOCK)


cdef inline void unlock(Arena* arena) noexcept nogil:
    if arena.lock != NULL:
        PyThread_release_lock(arena.lock)


cdef inline int charge(Arena* arena, size_t size) except -1 nogil:
    if size > SEARCH_MEMORY_CAP - arena.charged:
        return over_cap()
    arena.charged += size
    return 0


cdef int arena_charge(Arena* arena, size_t size) except -1 nogil:
    lock(arena)
    try:
        return charge(arena, size)
    finally:
        unlock(arena)


cdef int arena_resize(Arena* arena, void* items, size_t size) except -1 nogil:
    lock(arena)
    try:
        return resize(arena, <void**>items, size)
    finally:
        unlock(arena)


cdef inline int resize(Arena* arena, void** pointer, size_t size) except -1 nogil:
    cdef Block* block = NULL if pointer[0] == NULL else <Block*>pointer[0] - 1
    arena.charged -= 0 if block == NULL else block.size
    charge(arena, size)
    if block == NULL:
        block = <Block*>allocate_zeros(sizeof(Block) + size)
        block.older, block.link = arena.newest, &arena.newest
    else:
        block = <Block*>reallocate(block, sizeof(Block) + size)
    block.size, block.link[0], pointer[0] = size, block if size else block.older, block + 1
    if block.older != NULL:
        block.older.link = &block.older if size else block.link
    if not size:
        free(block)
        pointer[0] = NULL
    return 0


cdef void* arena_zeros(Arena* arena, size_t count, size_t item_size) except NULL nogil:
    if count > SEARCH_MEMORY_CAP // item_size:
        over_cap()
    cdef size_t size = (max(count, <size_t>1) * item_size + 7) & ~<size_t>7, usual
    if size > arena.spare_size:
        # A block for each request lets a sanitizer see overruns.
        usual = 0 if DEBUG_BUILD else SMALLEST_BLOCK + arena.handed_out // 16
        arena.spare_size = max(size, usual)
        arena.spare = NULL
        arena_resize(arena, &arena.spare, arena.spare_size)
    arena.handed_out += size
    arena.spare += size
    arena.spare_size -= size
    return arena.spare - size


cdef void arena_free(Arena* arena) noexcept nogil:
    cdef Block* block = arena.newest
    cdef Block* older
    while block != NULL:
        older = block.older
        free(block)
        block = older
    memset(arena, 0, sizeof(Arena))
