#include "train/patterns/model.h"

#include <math.h>
#include <string.h>

#include "search/grid/simd.h"

enum {
    STRIDE = 16 /* sums are kept apart in this many lanes, so any vectors give the same result */
};

/* Beside the error in moves, which is far larger and would otherwise decide the channels alone. */
static const float score_weight = 4;

/* What a lesson's way forward leaves for its way back. */
struct pass {
    alignas(64) float channels[MAX_CELLS][LANES];
    float inputs[LANES];
    float first[FIRST_UNITS];
    float query[LANES];
    float first_slopes[FIRST_UNITS];
    float move_errors[MAX_CELLS];
};

static ALWAYS_INLINE void add_scaled(float *restrict to, const float *restrict from, float scale,
                                     int count)
{
    for (int i = 0; i < count; i++)
        to[i] += scale * from[i];
}

static ALWAYS_INLINE float dot(const float *left, const float *right, int count)
{
    typedef float floats_4 __attribute__((vector_size(16)));
    typedef float floats_16 __attribute__((vector_size(64), aligned(4)));
    union {
        floats_16 all;
        floats_4 parts[4];
    } sums = {0};
    for (int i = 0; i < count; i += STRIDE)
        sums.all += *(const floats_16 *)&left[i] * *(const floats_16 *)&right[i];
    floats_4 sum = (sums.parts[0] + sums.parts[1]) + (sums.parts[2] + sums.parts[3]);
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

static ALWAYS_INLINE void find_channels(const struct model *model, const struct grid_lesson *lesson,
                                        struct pass *restrict pass)
{
    const float(*patterns)[CHANNELS] = model->parameters.patterns;
    float sums[LANES] = {0};
    for (int at = 0; at < lesson->cell_count; at++) {
        const struct lesson_cell *cell = &lesson->cells[at];
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            const float *own = model->combos[cell->combos[side]];
            const float *other = model->combos[cell->combos[!side]] + CHANNELS;
            const float *lines[DIRECTIONS];
            for (int way = 0; way < DIRECTIONS; way++)
                lines[way] = patterns[cell->patterns[way][side]];
            for (int i = 0; i < CHANNELS; i++) {
                float sum =
                    own[i] + other[i] + (lines[0][i] + lines[1][i]) + (lines[2][i] + lines[3][i]);
                pass->channels[at][side * CHANNELS + i] = MAX(sum, 0);
                sums[side * CHANNELS + i] += MAX(sum, 0);
            }
        }
    }
    for (int i = 0; i < LANES; i++)
        pass->inputs[i] = sums[i] / POOL_SCALE;
}

static ALWAYS_INLINE void find_first(const struct parameters *weights,
                                     const struct grid_lesson *lesson, struct pass *restrict pass)
{
    float sums[FIRST_UNITS];
    memcpy(sums, weights->role_bias[lesson->role], sizeof sums);
    add_scaled(sums, weights->mood_bias[lesson->mood], 1, FIRST_UNITS);
    for (int i = 0; i < LANES; i++)
        add_scaled(sums, weights->first[i], pass->inputs[i], FIRST_UNITS);
    for (int unit = 0; unit < FIRST_UNITS; unit++)
        pass->first[unit] = MAX(sums[unit], 0);
}

static ALWAYS_INLINE float learn_score(const struct parameters *weights,
                                       const struct grid_lesson *lesson, struct pass *restrict pass,
                                       struct parameters *restrict slopes)
{
    int mood = lesson->mood;
    float second[SECOND_UNITS];
    memcpy(second, weights->second_bias[mood], sizeof second);
    for (int i = 0; i < FIRST_UNITS; i++)
        add_scaled(second, weights->second[i], pass->first[i], SECOND_UNITS);
    for (int unit = 0; unit < SECOND_UNITS; unit++)
        second[unit] = MAX(second[unit], 0);
    float guess = 1 / (1 + expf(-dot(second, weights->out[mood], SECOND_UNITS)));

    float error = score_weight * (guess - lesson->score);
    float second_slopes[SECOND_UNITS];
    for (int unit = 0; unit < SECOND_UNITS; unit++)
        second_slopes[unit] = second[unit] > 0 ? error * weights->out[mood][unit] : 0;
    add_scaled(slopes->out[mood], second, error, SECOND_UNITS);
    add_scaled(slopes->second_bias[mood], second_slopes, 1, SECOND_UNITS);
    for (int i = 0; i < FIRST_UNITS; i++) {
        add_scaled(slopes->second[i], second_slopes, pass->first[i], SECOND_UNITS);
        pass->first_slopes[i] = dot(weights->second[i], second_slopes, SECOND_UNITS);
    }
    return fit_surprise(lesson->score, guess) + fit_surprise(1 - lesson->score, 1 - guess);
}

/* Sets each move's error, by a softmax over their priors. */
static ALWAYS_INLINE float judge_moves(const struct parameters *weights,
                                       const struct grid_lesson *lesson, struct pass *restrict pass)
{
    float *errors = pass->move_errors;
    float top = -INFINITY;
    for (int at = 0; at < lesson->move_count; at++) {
        errors[at] = dot(pass->channels[at], pass->query, LANES);
        for (int age = 0; age < RECENT_MOVES; age++)
            errors[at] += weights->nearness[lesson->mood][age][lesson->cells[at].offsets[age]];
        top = MAX(top, errors[at]);
    }
    float total = 0;
    for (int at = 0; at < lesson->move_count; at++) {
        errors[at] = expf(MAX(errors[at] - top, -20)); /* less would lead to slow denormals */
        total += errors[at];
    }
    for (int at = 0; at < lesson->move_count; at++)
        errors[at] /= total;
    float loss = fit_surprise(1, errors[lesson->best]);
    errors[lesson->best] -= 1;
    return loss;
}

static ALWAYS_INLINE float learn_move(const struct parameters *weights,
                                      const struct grid_lesson *lesson, struct pass *restrict pass,
                                      struct parameters *restrict slopes)
{
    int mood = lesson->mood;
    memcpy(pass->query, weights->query_bias[mood], sizeof pass->query);
    for (int i = 0; i < FIRST_UNITS; i++)
        add_scaled(pass->query, weights->query[mood][i], pass->first[i], LANES);
    float loss = judge_moves(weights, lesson, pass);

    float query_slopes[LANES] = {0};
    for (int at = 0; at < lesson->move_count; at++) {
        add_scaled(query_slopes, pass->channels[at], pass->move_errors[at], LANES);
        for (int age = 0; age < RECENT_MOVES; age++)
            slopes->nearness[mood][age][lesson->cells[at].offsets[age]] += pass->move_errors[at];
    }
    add_scaled(slopes->query_bias[mood], query_slopes, 1, LANES);
    for (int i = 0; i < FIRST_UNITS; i++) {
        add_scaled(slopes->query[mood][i], query_slopes, pass->first[i], LANES);
        pass->first_slopes[i] += dot(weights->query[mood][i], query_slopes, LANES);
    }
    return loss;
}

static ALWAYS_INLINE void learn_first(const struct parameters *weights,
                                      const struct grid_lesson *lesson, struct pass *restrict pass,
                                      struct parameters *restrict slopes, float *sum_slopes)
{
    for (int unit = 0; unit < FIRST_UNITS; unit++)
        pass->first_slopes[unit] = pass->first[unit] > 0 ? pass->first_slopes[unit] : 0;
    add_scaled(slopes->role_bias[lesson->role], pass->first_slopes, 1, FIRST_UNITS);
    add_scaled(slopes->mood_bias[lesson->mood], pass->first_slopes, 1, FIRST_UNITS);
    for (int i = 0; i < LANES; i++) {
        add_scaled(slopes->first[i], pass->first_slopes, pass->inputs[i], FIRST_UNITS);
        sum_slopes[i] = dot(weights->first[i], pass->first_slopes, FIRST_UNITS) / POOL_SCALE;
    }
}

static ALWAYS_INLINE void learn_channels(const struct grid_lesson *lesson,
                                         const struct pass *restrict pass, const float *sum_slopes,
                                         struct model *restrict slopes)
{
    for (int at = 0; at < lesson->cell_count; at++) {
        const struct lesson_cell *cell = &lesson->cells[at];
        float passed[LANES];
        for (int i = 0; i < LANES; i++) {
            float slope = sum_slopes[i] + pass->move_errors[at] * pass->query[i];
            passed[i] = pass->channels[at][i] > 0 ? slope : 0;
        }
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            const float *half = &passed[side * CHANNELS];
            add_scaled(slopes->combos[cell->combos[side]], half, 1, CHANNELS);
            add_scaled(slopes->combos[cell->combos[!side]] + CHANNELS, half, 1, CHANNELS);
            for (int way = 0; way < DIRECTIONS; way++)
                add_scaled(slopes->parameters.patterns[cell->patterns[way][side]], half, 1,
                           CHANNELS);
        }
    }
}

WIDEST_FLOATS static struct losses learn(const struct model *model,
                                         const struct grid_lesson *lesson, struct model *slopes)
{
    const struct parameters *weights = &model->parameters;
    struct pass pass;
    memset(pass.query, 0, sizeof pass.query);
    memset(pass.move_errors, 0, sizeof pass.move_errors);
    find_channels(model, lesson, &pass);
    find_first(weights, lesson, &pass);
    struct losses losses = {learn_score(weights, lesson, &pass, &slopes->parameters), 0};
    if (lesson->best >= 0)
        losses.move = learn_move(weights, lesson, &pass, &slopes->parameters);
    float sum_slopes[LANES];
    learn_first(weights, lesson, &pass, &slopes->parameters, sum_slopes);
    learn_channels(lesson, &pass, sum_slopes, slopes);
    return losses;
}

struct losses model_learn(const struct model *model, const struct grid_lesson *lesson,
                          struct model *slopes)
{
    return learn(model, lesson, slopes);
}
