/* Everything that differs between compilers and operating systems. */
#ifndef LLK_PLATFORM_H
#define LLK_PLATFORM_H

#include <stddef.h>
#include <stdint.h>

#ifdef _MSC_VER
#include <intrin.h>
static inline int lowest_bit(uint64_t word) {
    unsigned long index;
    _BitScanForward64(&index, word);
    return (int)index;
}
static inline int highest_bit(uint64_t word) {
    unsigned long index;
    _BitScanReverse64(&index, word);
    return (int)index;
}
#define prefetch(address) ((void)(address))
#else
#define prefetch(address) __builtin_prefetch(address)
static inline int lowest_bit(uint64_t word) { return __builtin_ctzll(word); }
static inline int highest_bit(uint64_t word) { return 63 ^ __builtin_clzll(word); }
#endif

/* Cython's `inline` is only a hint. The hot loops rely on it to fold constant axes and steps. */
#if !defined(LLK_DEBUG) && defined(__GNUC__)
#undef CYTHON_INLINE
#define CYTHON_INLINE inline __attribute__((always_inline))
#endif

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>
static inline double monotonic_seconds(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}
#else
#include <time.h>
static inline double monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

/* A column of a large board crosses a page at every cell, unless the pages are huge. */
#ifdef __linux__
#include <sys/mman.h>
#endif
static inline void prefer_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t to_boundary = (size_t)(-(uintptr_t)block & 4095);
    if (size >= 1 << 22) madvise((char *)block + to_boundary, size - to_boundary, MADV_HUGEPAGE);
#endif
}

/* Cython checks no bounds on raw pointers, so the debug build checks them with this. */
#ifdef LLK_DEBUG
#define DEBUG_BUILD 1
#define debug_assert(holds) ((holds) ? (void)0 : Py_FatalError("an llk assertion failed"))
#else
#define DEBUG_BUILD 0
#define debug_assert(holds) ((void)sizeof(holds))
#endif

#endif
