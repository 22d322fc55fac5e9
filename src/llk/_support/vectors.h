/* Sixteen bytes at a time. Every x86-64 has SSE2; elsewhere these are loops for the compiler. */
#ifndef LLK_VECTORS_H
#define LLK_VECTORS_H

#include <stdint.h>
#include <string.h>

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(LLK_DEBUG)
#include <emmintrin.h>
typedef __m128i Vector;
#define filled_with(byte) _mm_set1_epi8((char)(byte))
#define wrapping_sum _mm_add_epi8
#define wrapping_difference _mm_sub_epi8
#define excess _mm_subs_epu8
#define lesser _mm_min_epu8
#define common_bits _mm_and_si128
#define prefetch(address) _mm_prefetch((const char*)(address), _MM_HINT_T0)
static inline int least_of(Vector v) {
    v = _mm_min_epu8(v, _mm_shuffle_epi32(v, 0x0E));
    v = _mm_min_epu8(v, _mm_srli_epi64(v, 32));
    v = _mm_min_epu8(v, _mm_srli_epi32(v, 16));
    return _mm_cvtsi128_si32(_mm_min_epu8(v, _mm_srli_epi16(v, 8))) & 255;
}
static inline int equal_bytes(Vector a, Vector b) { return _mm_movemask_epi8(_mm_cmpeq_epi8(a, b)); }
static inline void flip_either_side(
    uint32_t* words, int count, int middle, uint32_t chosen, uint32_t before, uint32_t after
) {
    Vector bits = _mm_setr_epi32(1, 2, 4, 8), all_chosen = _mm_set1_epi32((int)chosen);
    Vector earlier = _mm_set1_epi32((1 << middle) - 1), flips = _mm_set1_epi32((int)after);
    Vector change = _mm_set1_epi32((int)(before ^ after));
    for (Vector* four = (Vector*)words; (uint32_t*)four < words + count; four++) {
        Vector is_chosen = _mm_cmpeq_epi32(_mm_and_si128(all_chosen, bits), bits);
        Vector is_earlier = _mm_cmpeq_epi32(_mm_and_si128(earlier, bits), bits);
        Vector own = _mm_xor_si128(flips, _mm_and_si128(is_earlier, change));
        _mm_storeu_si128(four, _mm_xor_si128(_mm_loadu_si128(four), _mm_and_si128(own, is_chosen)));
        bits = _mm_slli_epi32(bits, 4);
    }
}
#else /* The debug build takes this branch too, so that it is tested. */
typedef struct { uint8_t bytes[16]; } Vector;
#define prefetch(address) ((void)(address))
#define BYTE_BY_BYTE(name, result) \
    static inline Vector name(Vector left, Vector right) { \
        for (int i = 0; i < 16; i++) { \
            uint8_t a = left.bytes[i], b = right.bytes[i]; \
            left.bytes[i] = (uint8_t)(result); \
        } \
        return left; \
    }
BYTE_BY_BYTE(wrapping_sum, a + b)
BYTE_BY_BYTE(wrapping_difference, a - b)
BYTE_BY_BYTE(excess, a > b ? a - b : 0)
BYTE_BY_BYTE(common_bits, a & b)
BYTE_BY_BYTE(lesser, a < b ? a : b)
static inline int equal_bytes(Vector a, Vector b) {
    int bits = 0;
    for (int i = 0; i < 16; i++) bits |= (a.bytes[i] == b.bytes[i]) << i;
    return bits;
}
static inline void flip_either_side(
    uint32_t* words, int count, int middle, uint32_t chosen, uint32_t before, uint32_t after
) {
    for (int i = 0; i < count; i++) words[i] ^= chosen >> i & 1 ? (i < middle ? before : after) : 0;
}
static inline Vector filled_with(uint8_t byte) {
    Vector v;
    memset(&v, byte, 16);
    return v;
}
static inline int least_of(Vector v) {
    uint8_t least = 255;
    for (int i = 0; i < 16; i++) least = v.bytes[i] < least ? v.bytes[i] : least;
    return least;
}
#endif

static inline Vector vector_at(const uint8_t* first) {
    Vector v;
    memcpy(&v, first, 16);
    return v;
}
static inline void store_vector(uint8_t* first, Vector v) { memcpy(first, &v, 16); }

#endif
