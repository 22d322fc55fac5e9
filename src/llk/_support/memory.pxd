# Allocation without the GIL, where a failure raises MemoryError; and the memory of arrays.

from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.pythread cimport PyThread_type_lock
from libc.stdint cimport uint8_t


cdef enum:
    SEARCH_MEMORY_CAP = 256 << 20

cdef struct ArrayBytes:
    uint8_t* first
    size_t count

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


cdef inline ArrayBytes bytes_in(object array, bint to_write=False) except *:
    """The memory of a contiguous array, which the caller keeps alive."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_WRITABLE if to_write else PyBUF_SIMPLE)
    cdef ArrayBytes found = ArrayBytes(<uint8_t*>view.buf, view.len)
    PyBuffer_Release(&view)
    return found
