/* Sixteen bytes at a time. Every x86-64 has SSE2 and every 64-bit ARM has NEON; other machines
   get plain loops. The three branches give the same results, so step counts agree everywhere. */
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
/* Folding two vectors into one halves the work of every later step. */
#define FOLDED(bits, a, b) _mm_min_epu8(_mm_unpacklo_epi##bits(a, b), _mm_unpackhi_epi##bits(a, b))
static inline uint64_t least_of_six(const Vector* six) {
    Vector last_two = FOLDED(8, six[4], six[5]);
    Vector first_four = FOLDED(16, FOLDED(8, six[0], six[1]), FOLDED(8, six[2], six[3]));
    Vector all = FOLDED(32, first_four, FOLDED(16, last_two, last_two));
    return (uint64_t)_mm_cvtsi128_si64(FOLDED(64, all, all));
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
#elif (defined(__aarch64__) || defined(_M_ARM64)) && !defined(LLK_DEBUG)
#include <arm_neon.h>
typedef uint8x16_t Vector;
#define filled_with(byte) vdupq_n_u8((uint8_t)(byte))
#define wrapping_sum vaddq_u8
#define wrapping_difference vsubq_u8
#define excess vqsubq_u8
#define lesser vminq_u8
#define common_bits vandq_u8
#define least_of vminvq_u8
#ifdef __GNUC__
#define prefetch __builtin_prefetch
#else
#define prefetch(address) ((void)(address))
#endif
static inline uint64_t least_of_six(const Vector* six) {
    Vector last_two = vpminq_u8(six[4], six[5]);
    Vector first_four = vpminq_u8(vpminq_u8(six[0], six[1]), vpminq_u8(six[2], six[3]));
    Vector all = vpminq_u8(first_four, vpminq_u8(last_two, last_two));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpminq_u8(all, all)), 0);
}
/* NEON has no instruction that gathers a bit from each byte, so each byte keeps its own bit, and
   the two halves are summed apart. */
static inline int equal_bytes(Vector a, Vector b) {
    Vector own_bit = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201ULL));
    Vector bits = vandq_u8(vceqq_u8(a, b), own_bit);
    return vaddv_u8(vget_low_u8(bits)) | vaddv_u8(vget_high_u8(bits)) << 8;
}
static inline void flip_either_side(
    uint32_t* words, int count, int middle, uint32_t chosen, uint32_t before, uint32_t after
) {
    static const uint32_t first_bits[4] = {1, 2, 4, 8};
    uint32x4_t bits = vld1q_u32(first_bits), earlier = vdupq_n_u32((1u << middle) - 1);
    for (uint32_t* four = words; four < words + count; four += 4) {
        uint32x4_t is_chosen = vtstq_u32(vdupq_n_u32(chosen), bits);
        uint32x4_t is_earlier = vtstq_u32(earlier, bits);
        uint32x4_t own = vbslq_u32(is_earlier, vdupq_n_u32(before), vdupq_n_u32(after));
        vst1q_u32(four, veorq_u32(vld1q_u32(four), vandq_u32(own, is_chosen)));
        bits = vshlq_n_u32(bits, 4);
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
static inline uint64_t least_of_six(const Vector* six) {
    uint64_t bytes = 0;
    for (int i = 0; i < 6; i++) bytes |= (uint64_t)least_of(six[i]) << 8 * i;
    return bytes;
}
#endif

static inline Vector vector_at(const uint8_t* first) {
    Vector v;
    memcpy(&v, first, 16);
    return v;
}
static inline void store_vector(uint8_t* first, Vector v) { memcpy(first, &v, 16); }

#endif
