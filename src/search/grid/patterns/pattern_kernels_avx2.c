#include "search/grid/patterns/pattern_kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum {
    WIDTH = 16, /* numbers in a vector */
    VECTORS = LANES / WIDTH,
};

AVX2 static inline __m256i load(const void *from)
{
    return _mm256_loadu_si256(from);
}

AVX2 static void renew(const struct pattern_weights *weights, const struct cell_sources *cells,
                       int count, int16_t (*rows)[LANES], int first, uint16_t sums[static LANES])
{
    __m256i totals[VECTORS];
#pragma GCC unroll 4
    for (int i = 0; i < VECTORS; i++)
        totals[i] = load(&sums[i * WIDTH]);
    for (int at = 0; at < count; at++) {
        struct cell_sources cell = cells[at];
#pragma GCC unroll 4
        for (int i = 0; i < VECTORS; i++) {
            int side = i * WIDTH / CHANNELS;
            int from = i * WIDTH % CHANNELS;
            __m256i sum = _mm256_add_epi16(load(&weights->combos[cell.combos[side]][0][from]),
                                           load(&weights->combos[cell.combos[!side]][1][from]));
#pragma GCC unroll 4
            for (int way = 0; way < DIRECTIONS; way++)
                sum =
                    _mm256_add_epi16(sum, load(&weights->patterns[cell.patterns[way][side]][from]));
            sum = _mm256_max_epi16(sum, _mm256_setzero_si256());
            __m256i gain = _mm256_sub_epi16(sum, load(&rows[cell.old_row][i * WIDTH]));
            totals[i] = _mm256_add_epi16(totals[i], gain);
            _mm256_storeu_si256((void *)&rows[first + at][i * WIDTH], sum);
        }
    }
#pragma GCC unroll 4
    for (int i = 0; i < VECTORS; i++)
        _mm256_storeu_si256((void *)&sums[i * WIDTH], totals[i]);
}

/* A product, still in eight parts. */
AVX2 static inline __m256i multiply(const int16_t *row, const int16_t *inputs, int count)
{
    __m256i parts = _mm256_setzero_si256();
#pragma GCC unroll 4
    for (int i = 0; i < count; i += WIDTH)
        parts = _mm256_add_epi32(parts, _mm256_madd_epi16(load(&row[i]), load(&inputs[i])));
    return parts;
}

/* In each half of the result: a sum of two of that half's parts of `a`, then of `b`, and again. */
AVX2 static inline __m256i fold_two(__m256i a, __m256i b)
{
    return _mm256_add_epi32(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
}

/* In each half of the result: the sum of that half of each of four products. */
AVX2 static inline __m256i fold_four(const __m256i parts[static 4])
{
    __m256i low = fold_two(parts[0], parts[1]);
    __m256i high = fold_two(parts[2], parts[3]);
    return _mm256_add_epi32(_mm256_unpacklo_epi64(low, high), _mm256_unpackhi_epi64(low, high));
}

AVX2 static inline void finish_batch(const __m256i parts[static DOT_BATCH], int *products)
{
    __m256i low = fold_four(parts);
    __m256i high = fold_four(parts + 4);
    _mm256_storeu_si256((void *)products,
                        _mm256_add_epi32(_mm256_permute2x128_si256(low, high, 0x20),
                                         _mm256_permute2x128_si256(low, high, 0x31)));
}

AVX2 static void wide_dots(const int16_t (*rows)[LANES], const uint16_t *picked, int count,
                           const int16_t inputs[static LANES], int *products)
{
    for (int at = 0; at < count; at += DOT_BATCH) {
        __m256i parts[DOT_BATCH];
#pragma GCC unroll 8
        for (int i = 0; i < DOT_BATCH; i++)
            parts[i] = multiply(rows[picked[at + i]], inputs, LANES);
        finish_batch(parts, &products[at]);
    }
}

AVX2 static void narrow_dots(const int16_t (*rows)[FIRST_UNITS], int count,
                             const int16_t inputs[static FIRST_UNITS], int *products)
{
    for (int at = 0; at < count; at += DOT_BATCH) {
        __m256i parts[DOT_BATCH];
#pragma GCC unroll 8
        for (int i = 0; i < DOT_BATCH; i++)
            parts[i] = multiply(rows[at + i], inputs, FIRST_UNITS);
        finish_batch(parts, &products[at]);
    }
}

const struct pattern_kernels *pattern_kernels_fastest(void)
{
    static const struct pattern_kernels avx2 = {renew, wide_dots, narrow_dots};
    return __builtin_cpu_supports("avx2") ? &avx2 : &pattern_kernels_portable;
}

#else

const struct pattern_kernels *pattern_kernels_fastest(void)
{
    return &pattern_kernels_portable;
}

#endif
