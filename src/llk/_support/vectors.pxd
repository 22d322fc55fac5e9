from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from "vectors.h" nogil:
    ctypedef struct Vector:  # sixteen unsigned bytes
        pass
    Vector vector_at(const uint8_t* first)
    void store_vector(uint8_t* first, Vector vector)
    Vector filled_with(uint8_t byte)
    Vector wrapping_sum(Vector a, Vector b)
    Vector wrapping_difference(Vector a, Vector b)
    Vector excess(Vector a, Vector b)  # of `a` over `b`, or 0
    Vector lesser(Vector a, Vector b)
    Vector common_bits(Vector a, Vector b)
    void prefetch(const void* address)
    int equal_bytes(Vector a, Vector b)  # a bit for each
    int least_of(Vector vector)
    uint64_t least_of_six(const Vector* six)  # in its six low bytes

    # Of the first `count` of 32 words, those with a bit in `chosen` have bits flipped.
    void flip_either_side(
        uint32_t* words, int count, int middle, uint32_t chosen, uint32_t before, uint32_t after
    )
