#include "train/ultimate/learner.h"

#include <math.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/memory.h"

/* Every sum here runs down whole rows, so that it becomes vectors without being reordered. */

/* The number of floats in an array of them, of any shape. */
#define FLOATS(array) ((int)(sizeof(array) / (sizeof(float))))

static const float mean_memory = 0.9F;
static const float square_memory = 0.998F;
static const float decay = 0.02F;
static const float max_late_weight = 8;

/* The working memory of one call that fits the network. */
struct desk {
    struct network network;
    struct weights gradient;
    alignas(64) float second[WIDTH_2][WIDTH_1]; /* rounded */
    float second_by_input[WIDTH_1][WIDTH_2];
    float third_by_input[WIDTH_2][WIDTH_3];
    struct symmetries symmetries;
    const struct kernels *kernels;
};

/* The values of each layer for one sample. */
struct pass {
    alignas(64) float first[WIDTH_1];
    float second[WIDTH_2];
    float third[WIDTH_3];
    uint16_t features[MAX_FEATURES];
    int feature_count;
};

static float clamp(float value, float least, float most)
{
    value = value < least ? least : value;
    return value > most ? most : value;
}

static void randomise(void *floats, int count, float centre, float reach, struct rng *rng)
{
    for (int i = 0; i < count; i++)
        ((float *)floats)[i] = centre + reach * (float)(2 * rng_unit(rng) - 1);
}

void learner_init(struct learner *learner, uint64_t seed)
{
    struct rng rng = {seed};
    struct weights *weights = &learner->weights;
    randomise(weights->first, FLOATS(weights->first), 0.004F, 0.03F, &rng);
    randomise(weights->second, FLOATS(weights->second), 0, 0.15F, &rng);
    randomise(weights->third, FLOATS(weights->third), 0, 0.5F, &rng);
    randomise(weights->out, WIDTH_3, 0, 0.6F, &rng);
    randomise(weights->second_bias, WIDTH_2, 0.5F, 0.1F, &rng);
    randomise(weights->third_bias, WIDTH_3, 0.5F, 0.1F, &rng);
}

static int32_t rounded(float value, int unit)
{
    return (int32_t)(value * (float)unit + copysignf(0.5F, value));
}

void learner_export(const struct learner *learner, struct network *restrict network)
{
    const struct weights *weights = &learner->weights;
    for (int feature = 0; feature < FEATURES; feature++) {
        for (int i = 0; i < WIDTH_1; i++)
            network->weights_1[feature][i] = (int8_t)rounded(weights->first[feature][i], UNIT_1);
    }
    for (int unit = 0; unit < WIDTH_2; unit++) {
        network->biases_2[unit] = rounded(weights->second_bias[unit], UNIT_1 * WEIGHT_2);
        for (int i = 0; i < WIDTH_1; i++) {
            network->weights_2[i / 4][unit][i % 4] =
                (int8_t)rounded(weights->second[unit][i], WEIGHT_2);
        }
    }
    for (int unit = 0; unit < WIDTH_3; unit++) {
        network->biases_3[unit] = rounded(weights->third_bias[unit], UNIT_2 * WEIGHT_3);
        network->weights_out[unit] = rounded(weights->out[unit], WEIGHT_OUT);
        for (int i = 0; i < WIDTH_2; i++) {
            network->weights_3[i / 2][unit][i % 2] =
                (int16_t)rounded(weights->third[unit][i], WEIGHT_3);
        }
    }
}

static void prepare_batch(const struct learner *learner, struct desk *desk)
{
    learner_export(learner, &desk->network);
    for (int unit = 0; unit < WIDTH_2; unit++) {
        for (int i = 0; i < WIDTH_1; i++) {
            int8_t whole = desk->network.weights_2[i / 4][unit][i % 4];
            float weight = (float)whole / WEIGHT_2;
            desk->second[unit][i] = desk->second_by_input[i][unit] = weight;
        }
        for (int next = 0; next < WIDTH_3; next++)
            desk->third_by_input[unit][next] = learner->weights.third[next][unit];
    }
}

/* to += scale * row, where the width is a multiple of 16. */
static void add_row(float *restrict to, float scale, const float *restrict row, int width)
{
    typedef float lanes __attribute__((vector_size(64), aligned(4), may_alias));
#pragma GCC unroll 8
    for (int i = 0; i < width; i += 16)
        *(lanes *)&to[i] += scale * *(const lanes *)&row[i];
}

/* Returns the expected score. */
static float forward(const struct weights *weights, const struct desk *desk, struct pass *pass)
{
    struct sums sums;
    desk->kernels->gather(&desk->network, pass->features, pass->feature_count, &sums);
    for (int i = 0; i < WIDTH_1; i++)
        pass->first[i] = (float)MIN(MAX(sums.at[i], 0), UNIT_1) * (1.0F / UNIT_1);

    float even[WIDTH_2] = {0}; /* two sums, so that each waits for half as many additions */
    float odd[WIDTH_2] = {0};
    for (int i = 0; i < WIDTH_1; i += 2) {
        add_row(even, pass->first[i], desk->second_by_input[i], WIDTH_2);
        add_row(odd, pass->first[i + 1], desk->second_by_input[i + 1], WIDTH_2);
    }
    for (int i = 0; i < WIDTH_2; i++)
        pass->second[i] = clamp(weights->second_bias[i] + even[i] + odd[i], 0, 1);

    float third[WIDTH_3] = {0};
    for (int i = 0; i < WIDTH_2; i++)
        add_row(third, pass->second[i], desk->third_by_input[i], WIDTH_3);
    for (int i = 0; i < WIDTH_3; i++)
        pass->third[i] = clamp(weights->third_bias[i] + third[i], 0, 1);

    float log_odds = 0;
    for (int i = 0; i < WIDTH_3; i++)
        log_odds += pass->third[i] * weights->out[i];
    return 1 / (1 + expf(-log_odds));
}

/* A unit that is clipped passes no gradient back. */
static void stop_at_clipped(float *restrict errors, const float *restrict units, int width)
{
    for (int i = 0; i < width; i++)
        errors[i] = (units[i] > 0) & (units[i] < 1) ? errors[i] : 0;
}

/* Adds the gradient of the cross-entropy, whose slope at the output is `error`. */
static void backward(const struct weights *weights, struct desk *desk, const struct pass *pass,
                     float error)
{
    struct weights *gradient = &desk->gradient;
    float third[WIDTH_3] = {0};
    add_row(gradient->out, error, pass->third, WIDTH_3);
    add_row(third, error, weights->out, WIDTH_3);
    stop_at_clipped(third, pass->third, WIDTH_3);
    add_row(gradient->third_bias, 1, third, WIDTH_3);

    float second[WIDTH_2] = {0};
    for (int unit = 0; unit < WIDTH_3; unit++) {
        add_row(gradient->third[unit], third[unit], pass->second, WIDTH_2);
        add_row(second, third[unit], weights->third[unit], WIDTH_2);
    }
    stop_at_clipped(second, pass->second, WIDTH_2);
    add_row(gradient->second_bias, 1, second, WIDTH_2);

    float first[WIDTH_1] = {0};
    for (int unit = 0; unit < WIDTH_2; unit++) {
        add_row(gradient->second[unit], second[unit], pass->first, WIDTH_1);
        add_row(first, second[unit], desk->second[unit], WIDTH_1);
    }
    stop_at_clipped(first, pass->first, WIDTH_1);
    for (int i = 0; i < pass->feature_count; i++)
        add_row(gradient->first[pass->features[i]], 1, first, WIDTH_1);
}

/* Moves the weights from `begin` to `end`, counted in floats, and clears their gradients. */
static void descend(struct learner *learner, struct desk *desk, int begin, int end, float rate,
                    float most)
{
    float *restrict weights = (float *)&learner->weights;
    float *restrict mean = (float *)&learner->mean;
    float *restrict square = (float *)&learner->square;
    float *restrict gradient = (float *)&desk->gradient;
    float young = sqrtf(1 - powf(square_memory, (float)learner->steps));

    for (int i = begin; i < end; i++) {
        float slope = gradient[i] + 1e-12F; /* keeps idle weights from slow, denormal numbers */
        gradient[i] = 0;
        mean[i] += (1 - mean_memory) * (slope - mean[i]);
        square[i] += (1 - square_memory) * (slope * slope - square[i]);
        float step = young * mean[i] / (sqrtf(square[i]) + 0.01F) + decay * weights[i];
        weights[i] = clamp(weights[i] - rate * step, -most, most);
    }
}

/* Returns the sum of the squared errors. */
static double study_batch(struct learner *learner, struct desk *desk, const struct lesson *lesson,
                          struct rng *rng)
{
    struct sample batch[BATCH_SIZE]; /* fetched together, so that the cache misses overlap */
    for (int i = 0; i < BATCH_SIZE; i++)
        batch[i] = lesson->samples[rng_below(rng, (uint32_t)lesson->count)];

    prepare_batch(learner, desk);
    double squares = 0;
    for (int i = 0; i < BATCH_SIZE; i++) {
        struct ultimate game =
            symmetries_apply(&desk->symmetries, rng_below(rng, SYMMETRIES), &batch[i].game);
        struct pass pass;
        pass.feature_count = features_of_game(&game, pass.features);
        float error = forward(&learner->weights, desk, &pass) - batch[i].expected;
        backward(&learner->weights, desk, &pass, error);
        squares += error * error;
    }

    /* The first two layers' weights must fit their integers: both stay between -1 and 1. */
    int narrow = FLOATS(learner->weights.first) + FLOATS(learner->weights.second);
    learner->steps++;
    descend(learner, desk, 0, narrow, lesson->rate, 1);
    descend(learner, desk, narrow, FLOATS(learner->weights), 2 * lesson->rate, max_late_weight);
    return squares;
}

typedef double batch_function(struct learner *, struct desk *, const struct lesson *, struct rng *);

#ifdef __x86_64__
/* The same code with wider vectors. It gives the same numbers, as no operation is fused. */
#define WIDE_BATCH(name, instructions)                                                             \
    __attribute__((target(instructions), flatten)) static double name(                             \
        struct learner *learner, struct desk *desk, const struct lesson *lesson, struct rng *rng)  \
    {                                                                                              \
        return study_batch(learner, desk, lesson, rng);                                            \
    }
WIDE_BATCH(study_batch_avx512, "avx512bw")
WIDE_BATCH(study_batch_avx2, "avx2")
#endif

static batch_function *fastest_batch(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw"))
        return study_batch_avx512;
    if (__builtin_cpu_supports("avx2"))
        return study_batch_avx2;
#endif
    return study_batch;
}

double learner_study(struct learner *learner, const struct lesson *lesson)
{
    struct desk *desk = memory_alloc_aligned(sizeof *desk);
    desk->kernels = kernels_fastest();
    symmetries_init(&desk->symmetries);

    struct rng rng = {lesson->seed};
    double squares = 0;
    for (int batch = 0; batch < lesson->batches; batch++)
        squares += fastest_batch()(learner, desk, lesson, &rng);
    free(desk);
    return sqrt(squares / lesson->batches / BATCH_SIZE);
}
