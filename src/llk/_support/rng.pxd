# SplitMix64. Seeded uniform deals must never change, so neither may anything in this file.

from libc.stdint cimport uint32_t, uint64_t


cdef struct Rng:
    uint64_t state


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL
    return value ^ (value >> 31)


cdef inline Rng seeded(uint64_t seed) noexcept nogil:
    return Rng(mix(seed))


cdef inline uint32_t random_below(Rng* rng, uint32_t bound) noexcept nogil:
    """Exactly uniform: multiply, and draw again in the sliver that would be biased."""
    cdef uint64_t product
    while True:
        rng.state += 0x9E3779B97F4A7C15ULL
        product = (mix(rng.state) >> 32) * bound
        if <uint32_t>product >= bound or <uint32_t>product >= (0U - bound) % bound:
            return <uint32_t>(product >> 32)
