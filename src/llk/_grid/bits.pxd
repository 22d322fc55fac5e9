# The occupancy of one row or column: a bit a cell, set for tiles and walls.
#
# Each end carries two guard bits, a set one and then a clear one, so no scan needs a bound.
# A scan that leaves the line returns a position below 0 or past the last cell.

from libc.stdint cimport uint64_t

from llk._support.platform cimport highest_bit, lowest_bit


cdef enum:
    GUARD_BITS = 2


cdef inline int words_for(int length) noexcept nogil:
    return (length + 2 * GUARD_BITS + 63) >> 6


cdef inline void flip_bit(uint64_t* bits, int at) noexcept nogil:
    at += GUARD_BITS
    bits[at >> 6] ^= <uint64_t>1 << (at & 63)


cdef inline int scan_forward(const uint64_t* bits, int at, uint64_t invert) noexcept nogil:
    at += GUARD_BITS + 1
    cdef int index = at >> 6
    cdef uint64_t word = (bits[index] ^ invert) & (~<uint64_t>0 << (at & 63))
    while not word:
        index += 1
        word = bits[index] ^ invert
    return (index << 6) + lowest_bit(word) - GUARD_BITS


cdef inline int scan_backward(const uint64_t* bits, int at, uint64_t invert) noexcept nogil:
    at += GUARD_BITS - 1
    cdef int index = at >> 6
    cdef uint64_t word = (bits[index] ^ invert) & (~<uint64_t>0 >> (63 - (at & 63)))
    while not word:
        index -= 1
        word = bits[index] ^ invert
    return (index << 6) + highest_bit(word) - GUARD_BITS


cdef inline int next_occupied(const uint64_t* bits, int at, int step) noexcept nogil:
    """The first occupied position beyond `at`, going by `step`, which is 1 or -1."""
    return scan_forward(bits, at, 0) if step > 0 else scan_backward(bits, at, 0)


cdef inline int next_empty(const uint64_t* bits, int at, int step) noexcept nogil:
    if step > 0:
        return scan_forward(bits, at, ~<uint64_t>0)
    return scan_backward(bits, at, ~<uint64_t>0)
