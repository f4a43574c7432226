/* The network's arithmetic in AVX-512 with VNNI, in which a whole later layer fits two vectors. */
#include "search/ultimate/network.h"

#ifdef __x86_64__

#include <immintrin.h>
#include <string.h>

#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vnni")))
#define UNROLLED _Pragma("GCC unroll 32")

/* A broadcast from memory is just a load. Without this, the compiler would shuffle registers. */
#define KEEP_IN_MEMORY(vectors) __asm__("" : "+m"(vectors))

enum {
    SUM_VECTORS = WIDTH_1 / 32,
    CHAINS = 8, /* of sums that do not wait for each other */
};

/* Vector number `index` of an aligned array. */
AVX512 static inline __m512i load(const void *array, int index)
{
    return _mm512_load_si512((const __m512i *)array + index);
}

/* Sixteen copies of the four bytes at `index`. */
AVX512 static inline __m512i spread(const void *array, int index)
{
    int32_t four;
    memcpy(&four, (const int32_t *)array + index, sizeof four);
    return _mm512_set1_epi32(four);
}

AVX512 static void gather(const struct network *network, const uint16_t *features, int count,
                          struct sums *sums)
{
    __m512i total[SUM_VECTORS] = {0};
    for (int i = 0; i < count; i++) {
        const __m256i *weights = (const void *)network->weights_1[features[i]];
        UNROLLED
        for (int v = 0; v < SUM_VECTORS; v++)
            total[v] = _mm512_add_epi16(total[v], _mm512_cvtepi8_epi16(weights[v]));
    }
    UNROLLED
    for (int v = 0; v < SUM_VECTORS; v++)
        _mm512_store_si512((__m512i *)sums + v, total[v]);
}

AVX512 static void replace(struct sums *to, const struct sums *from, const struct sums *gone,
                           const struct sums *come)
{
    UNROLLED
    for (int v = 0; v < SUM_VECTORS; v++) {
        __m512i change = _mm512_sub_epi16(load(come, v), load(gone, v));
        _mm512_store_si512((__m512i *)to + v, _mm512_add_epi16(load(from, v), change));
    }
}

AVX512 static inline __m512i add_shares(const struct sums *a, const struct sums *b,
                                        const struct sums *c, int v)
{
    return _mm512_add_epi16(_mm512_add_epi16(load(a, v), load(b, v)), load(c, v));
}

AVX512 static inline __m512i clip(__m512i sums, int most)
{
    return _mm512_min_epi32(_mm512_max_epi32(sums, _mm512_setzero_si512()),
                            _mm512_set1_epi32(most));
}

/* Packing interleaves its two inputs, eight bytes at a time. This finds four units among them. */
static inline int packed_place(int four)
{
    return four / 16 * 16 + four % 8 / 2 * 4 + four % 16 / 8 * 2 + four % 2;
}

/* Returns the sixteen units in order. */
AVX512 static inline __m256i second_layer(const struct network *network, const __m512i *first)
{
    __m512i sums[CHAINS] = {load(network->biases_2, 0)};
    UNROLLED
    for (int four = 0; four < WIDTH_1 / 4; four++)
        sums[four % CHAINS] = _mm512_dpbusd_epi32(
            sums[four % CHAINS], spread(first, packed_place(four)), load(network->weights_2, four));
    UNROLLED
    for (int i = CHAINS - 1; i > 0; i--)
        sums[(i - 1) / 2] = _mm512_add_epi32(sums[(i - 1) / 2], sums[i]);
    return _mm512_cvtepi32_epi16(clip(_mm512_srai_epi32(sums[0], SHIFT_2), UNIT_2));
}

AVX512 static inline int32_t last_layers(const struct network *network, const __m256i *second)
{
    __m512i output = _mm512_setzero_si512();
    UNROLLED
    for (int v = 0; v < WIDTH_3 / 16; v++) {
        __m512i sums[2] = {load(network->biases_3, v)};
        UNROLLED
        for (int pair = 0; pair < WIDTH_2 / 2; pair++) {
            __m512i products =
                _mm512_madd_epi16(spread(second, pair), load(network->weights_3[pair], v));
            sums[pair % 2] = _mm512_add_epi32(sums[pair % 2], products);
        }
        __m512i units =
            clip(_mm512_srai_epi32(_mm512_add_epi32(sums[0], sums[1]), SHIFT_3), UNIT_3);

        /* Both fit in their low 16 bits, and the high half of a unit is zero. */
        output = _mm512_add_epi32(output, _mm512_madd_epi16(units, load(network->weights_out, v)));
    }
    return _mm512_reduce_add_epi32(output);
}

AVX512 static int score(const struct network *network, const struct sums *a, const struct sums *b,
                        const struct sums *c)
{
    __m512i first[SUM_VECTORS / 2];
    UNROLLED
    for (int v = 0; v < SUM_VECTORS; v += 2) {
        __m512i units = _mm512_packs_epi16(add_shares(a, b, c, v), add_shares(a, b, c, v + 1));
        first[v / 2] = _mm512_max_epi8(units, _mm512_setzero_si512());
    }
    KEEP_IN_MEMORY(first);
    __m256i second = second_layer(network, first);
    KEEP_IN_MEMORY(second);
    return network_scale(last_layers(network, &second));
}

const struct kernels *kernels_avx512(void)
{
    static const struct kernels kernels = {.gather = gather, .replace = replace, .score = score};
    bool is_able = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni");
    return is_able ? &kernels : NULL;
}

#else

const struct kernels *kernels_avx512(void)
{
    return NULL;
}

#endif
