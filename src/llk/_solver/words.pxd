# Arithmetic on machine words that several searches share.

from libc.stdint cimport uint32_t, uint64_t


cdef inline uint64_t scrambled(uint64_t word) noexcept nogil:
    """Its high bits are the good ones."""
    return word * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t hash_with(uint64_t hash, uint64_t word) noexcept nogil:
    """The hash of some words, with one more after them."""
    return scrambled(hash >> 29 ^ hash ^ word)


cdef inline uint32_t first_run(uint32_t bits) noexcept nogil:
    """The lowest run of set bits, which is what a carry clears."""
    return bits & ~(bits + (bits & (0U - bits)))
