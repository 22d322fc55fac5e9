/* Everything that differs between compilers and operating systems. */
#ifndef LLK_PLATFORM_H
#define LLK_PLATFORM_H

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
#else
static inline int lowest_bit(uint64_t word) { return __builtin_ctzll(word); }
static inline int highest_bit(uint64_t word) { return 63 ^ __builtin_clzll(word); }
#endif

/* A flag that one thread sets and others watch. It guards no data, so it needs no ordering. */
#ifdef _MSC_VER
#define is_raised(flag) (*(const volatile int*)(flag))
#define raise_flag(flag) (*(volatile int*)(flag) = 1)
#else
#define is_raised(flag) __atomic_load_n(flag, __ATOMIC_RELAXED)
#define raise_flag(flag) __atomic_store_n(flag, 1, __ATOMIC_RELAXED)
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
static inline void* map_pages(size_t size) {
    return VirtualAlloc(NULL, size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
}
static inline void unmap_pages(void* pages, size_t size) { VirtualFree(pages, 0, MEM_RELEASE); }
#else
#include <sys/mman.h>
#include <time.h>
static inline void* map_pages(size_t size) {
    void* pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}
static inline void unmap_pages(void* pages, size_t size) { munmap(pages, size); }
static inline double monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

/* Cython checks no bounds on raw pointers, so the debug build checks them with this. */
#ifdef LLK_DEBUG
#define DEBUG_BUILD 1
#define debug_assert(holds) ((holds) ? (void)0 : Py_FatalError("an llk assertion failed"))
#else
#define DEBUG_BUILD 0
#define debug_assert(holds) ((void)sizeof(holds))
#endif

#endif
