/* Compiles a function's plain C a second time for AVX2, and picks one when the program starts. */
#pragma once

#include <stdint.h> /* which defines __GLIBC__, whose loader does the picking */

/* The loader picks before ThreadSanitizer is ready, which would crash it. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#define WIDEST_FLOATS                                                                              \
    __attribute__((target_clones("avx512f", "avx2", "default"))) /* for training */
#else
#define WIDEST_VECTORS
#define WIDEST_FLOATS
#endif

/* For what such a function calls, which would otherwise be compiled only once. */
#define ALWAYS_INLINE inline __attribute__((always_inline))
