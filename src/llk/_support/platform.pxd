from libc.stdint cimport uint64_t


cdef extern from "platform.h" nogil:
    const bint DEBUG_BUILD
    void debug_assert(bint holds)
    int lowest_bit(uint64_t word)  # of a word that is not zero
    int highest_bit(uint64_t word)
    bint is_raised(const bint* flag)
    void raise_flag(bint* flag)
    void* map_pages(size_t size)  # zeros, straight from the system; or NULL
    void unmap_pages(void* pages, size_t size)
    double monotonic_seconds()
