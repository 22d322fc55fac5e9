# Allocation without the GIL. A failure raises MemoryError.

from cpython.pythread cimport PyThread_type_lock


cdef enum:
    SEARCH_MEMORY_CAP = 256 << 20

cdef struct Block:  # its bytes follow
    Block* older  # the one that the arena allocated before it
    Block** link  # what points to it
    size_t size
    size_t mapped_size  # with this header; 0 if it came from malloc

cdef struct Arena:  # A search's memory: capped, and freed all at once. All zeros is an empty one.
    Block* newest
    char* spare  # the unused end of the block that `arena_zeros` is handing out
    size_t spare_size
    size_t handed_out  # by `arena_zeros`
    size_t charged  # bytes that count against the cap
    int threads  # that take turns to allocate from it, if there are several
    PyThread_type_lock lock  # while its owner sets one, threads may charge and resize at once

cdef void* allocate_zeros(size_t size) except NULL nogil
cdef void* duplicate(const void* source, size_t size) except NULL nogil
cdef void* reallocate(void* block, size_t size) except NULL nogil  # a failure leaves the block
cdef int grow(void** items, size_t* capacity, size_t item_size) except -1 nogil

# These raise OverMemoryCap when the arena would pass SEARCH_MEMORY_CAP.
cdef void* arena_zeros(Arena* arena, size_t count, size_t item_size) except NULL nogil
cdef int arena_charge(Arena* arena, size_t size) except -1 nogil  # for memory held elsewhere
# Gives the array whose pointer is at `items` a new size. It is NULL before the first call and
# while its size is 0; from NULL it starts as zeros.
cdef int arena_resize(Arena* arena, void* items, size_t size) except -1 nogil

cdef void arena_free(Arena* arena) noexcept nogil


cdef inline int make_room(
    void* items, size_t count, size_t* capacity, size_t item_size
) except -1 nogil:
    """Let the array whose pointer is at `items` take one more item than `count`."""
    return grow(<void**>items, capacity, item_size) if count == capacity[0] else 0
