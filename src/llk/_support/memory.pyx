"""Growing arrays, and the capped arena that searches allocate from."""

from cpython.pythread cimport WAIT_LOCK, PyThread_acquire_lock, PyThread_release_lock
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memcpy, memset

from llk._support.platform cimport DEBUG_BUILD, map_pages, unmap_pages


cdef enum:
    SMALLEST_BLOCK = 16384  # bytes; later ones grow, so that there are few
    # malloc keeps what is freed for the thread that had it, so many threads would hold far more
    # than the cap. So a block that has this size when multiplied by the threads comes straight from
    # the system, and goes back there. That is slower, since its pages are always new.
    MAPPED_BLOCK = 512 << 10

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


cdef inline bint is_for_mapping(const Arena* arena, size_t size) noexcept nogil:
    return arena.threads > 1 and size * arena.threads >= MAPPED_BLOCK


cdef Block* new_block(const Arena* arena, size_t size) except NULL nogil:
    if not is_for_mapping(arena, size):
        return <Block*>allocate_zeros(sizeof(Block) + size)
    cdef Block* block = <Block*>map_pages(sizeof(Block) + size)
    if block == NULL:
        out_of_memory()
    block.mapped_size = sizeof(Block) + size
    return block


cdef void free_block(Block* block) noexcept nogil:
    if block.mapped_size:
        unmap_pages(block, block.mapped_size)
    else:
        free(block)


cdef Block* moved_block(const Arena* arena, Block* old, size_t size) except NULL nogil:
    if not old.mapped_size and not is_for_mapping(arena, size):
        return <Block*>reallocate(old, sizeof(Block) + size)
    cdef Block* block = new_block(arena, size)
    block.older, block.link = old.older, old.link
    memcpy(block + 1, old + 1, min(size, old.size))
    free_block(old)
    return block


cdef inline int resize(Arena* arena, void** pointer, size_t size) except -1 nogil:
    cdef Block* block = NULL if pointer[0] == NULL else <Block*>pointer[0] - 1
    arena.charged -= 0 if block == NULL else block.size
    charge(arena, size)
    if block == NULL:
        block = new_block(arena, size)
        block.older, block.link = arena.newest, &arena.newest
    elif size:
        block = moved_block(arena, block, size)
    block.size, block.link[0], pointer[0] = size, block if size else block.older, block + 1
    if block.older != NULL:
        block.older.link = &block.older if size else block.link
    if not size:
        free_block(block)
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
        free_block(block)
        block = older
    memset(arena, 0, sizeof(Arena))
