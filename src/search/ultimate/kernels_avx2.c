/* The network's arithmetic in AVX2. Only these functions use it, so the program runs anywhere. */
#include "search/ultimate/network.h"

#ifdef __x86_64__

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))
#define UNROLLED _Pragma("GCC unroll 16")

/* A broadcast from memory is just a load. Without this, the compiler would shuffle registers. */
#define KEEP_IN_MEMORY(vectors) __asm__("" : "+m"(vectors))

/* Left alone, the compiler would make all of a sum's terms first, and run out of registers. */
#define KEEP_IN_REGISTER(vector) __asm__("" : "+x"(vector))

enum {
    SUM_VECTORS = WIDTH_1 / 16
};

/* Vector number `index` of an aligned array. */
AVX2 static inline __m256i load(const void *array, int index)
{
    return _mm256_load_si256((const __m256i *)array + index);
}

/* Eight copies of the four bytes at `index`. */
AVX2 static inline __m256i spread(const void *array, int index)
{
    int32_t four;
    memcpy(&four, (const int32_t *)array + index, sizeof four);
    return _mm256_set1_epi32(four);
}

AVX2 static void gather(const struct network *network, const uint16_t *features, int count,
                        struct sums *sums)
{
    __m256i total[SUM_VECTORS] = {0};
    for (int i = 0; i < count; i++) {
        const __m128i *weights = (const void *)network->weights_1[features[i]];
        UNROLLED
        for (int v = 0; v < SUM_VECTORS; v++)
            total[v] = _mm256_add_epi16(total[v], _mm256_cvtepi8_epi16(weights[v]));
    }
    UNROLLED
    for (int v = 0; v < SUM_VECTORS; v++)
        _mm256_store_si256((__m256i *)sums + v, total[v]);
}

AVX2 static void replace(struct sums *to, const struct sums *from, const struct sums *gone,
                         const struct sums *come)
{
    UNROLLED
    for (int v = 0; v < SUM_VECTORS; v++) {
        __m256i change = _mm256_sub_epi16(load(come, v), load(gone, v));
        _mm256_store_si256((__m256i *)to + v, _mm256_add_epi16(load(from, v), change));
    }
}

AVX2 static inline __m256i add_shares(const struct sums *a, const struct sums *b,
                                      const struct sums *c, int v)
{
    return _mm256_add_epi16(_mm256_add_epi16(load(a, v), load(b, v)), load(c, v));
}

/* Returns the sixteen units in order. */
AVX2 static inline __m256i second_layer(const struct network *network, const __m256i *first)
{
    const __m256i ones = _mm256_set1_epi16(1);
    __m256i sums[2] = {load(network->biases_2, 0), load(network->biases_2, 1)};
    UNROLLED
    for (int four = 0; four < WIDTH_1 / 4; four += 2) {
        __m256i a = spread(first, four);
        __m256i b = spread(first, four + 1);
        UNROLLED
        for (int half = 0; half < 2; half++) {
            __m256i from_a = _mm256_maddubs_epi16(a, load(network->weights_2[four], half));
            __m256i from_b = _mm256_maddubs_epi16(b, load(network->weights_2[four + 1], half));
            __m256i products = _mm256_madd_epi16(_mm256_add_epi16(from_a, from_b), ones);
            sums[half] = _mm256_add_epi32(sums[half], products);
            KEEP_IN_REGISTER(sums[half]);
        }
    }
    __m256i units = _mm256_packus_epi32(_mm256_srai_epi32(sums[0], SHIFT_2),
                                        _mm256_srai_epi32(sums[1], SHIFT_2));
    units = _mm256_min_epu16(units, _mm256_set1_epi16(UNIT_2));
    return _mm256_permute4x64_epi64(units, 0xd8); /* packing interleaves its two inputs */
}

AVX2 static inline int32_t last_layers(const struct network *network, const __m256i *second)
{
    __m256i output = _mm256_setzero_si256();
    UNROLLED
    for (int v = 0; v < WIDTH_3 / 8; v++) {
        __m256i sums = load(network->biases_3, v);
        UNROLLED
        for (int pair = 0; pair < WIDTH_2 / 2; pair++) {
            __m256i weights = load(network->weights_3[pair], v);
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(spread(second, pair), weights));
        }
        __m256i units = _mm256_max_epi32(_mm256_srai_epi32(sums, SHIFT_3), _mm256_setzero_si256());
        units = _mm256_min_epi32(units, _mm256_set1_epi32(UNIT_3));

        /* Both fit in their low 16 bits, and the high half of a unit is zero. */
        output = _mm256_add_epi32(output, _mm256_madd_epi16(units, load(network->weights_out, v)));
    }
    __m128i sum =
        _mm_add_epi32(_mm256_castsi256_si128(output), _mm256_extracti128_si256(output, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4e));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xb1)));
}

AVX2 static int score(const struct network *network, const struct sums *a, const struct sums *b,
                      const struct sums *c)
{
    __m256i first[SUM_VECTORS / 2];
    UNROLLED
    for (int v = 0; v < SUM_VECTORS; v += 2) {
        __m256i units = _mm256_packs_epi16(add_shares(a, b, c, v), add_shares(a, b, c, v + 1));
        units = _mm256_max_epi8(units, _mm256_setzero_si256());
        first[v / 2] = _mm256_permute4x64_epi64(units, 0xd8);
    }
    KEEP_IN_MEMORY(first);
    __m256i second = second_layer(network, first);
    KEEP_IN_MEMORY(second);
    return network_scale(last_layers(network, &second));
}

const struct kernels *kernels_avx2(void)
{
    static const struct kernels kernels = {.gather = gather, .replace = replace, .score = score};
    return __builtin_cpu_supports("avx2") ? &kernels : NULL;
}

#else

const struct kernels *kernels_avx2(void)
{
    return NULL;
}

#endif
