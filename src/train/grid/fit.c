#include "train/grid/fit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    BATCH = 512,
    WARM_UP = 200, /* batches. Large first steps would leave some units at 0 for good. */
    WEIGHT_COUNT = sizeof(struct grid_weights) / sizeof(int16_t),
};

static const float mean_memory = 0.9F;
static const float square_memory = 0.995F;
static const float least_spread = 0.01F; /* of a batch's gradients. It damps rarely used weights. */
static const float decay = 0.02F;

union floats {
    struct {
        WEIGHT_FIELDS(float);
    };
    float all[WEIGHT_COUNT];
};

struct fit {
    union floats weights;
    union floats slopes; /* the gradient of a batch */
    union floats mean;   /* of recent gradients */
    union floats square; /* and of their squares */
    int term_counts[COMBOS];
    int terms[COMBOS][TERMS_IN_COMBO];
    float rows[COMBOS][ROW_SIZE];
    float row_slopes[COMBOS][ROW_SIZE];
};

static float spread(struct rng *rng, double most)
{
    return (float)((2 * rng_unit(rng) - 1) * most);
}

struct fit *fit_create(struct rng *rng)
{
    struct fit *fit = memory_alloc(sizeof *fit);
    struct shapes *shapes = memory_alloc(sizeof *shapes);
    shapes_init(shapes);
    for (int combo = 0; combo < COMBOS; combo++)
        fit->term_counts[combo] = weights_terms(shapes->members[combo], fit->terms[combo]);
    free(shapes);

    /* Pairs are numbered from the weakest, so the first games try stronger shapes first. */
    for (int pair = 0; pair < PAIRS; pair++)
        for (int lane = 0; lane < ROW_SIZE; lane++)
            fit->weights.terms[pair][lane] =
                lane < PRIORS_AT ? spread(rng, 0.05) : (float)pair / PAIRS;
    /* Every mood starts with the same weights, so that they all train the features alike. */
    for (int unit = 0; unit < UNITS; unit++) {
        for (int i = 0; i < 2 * FEATURES; i++) {
            float weight = spread(rng, 0.3);
            for (int mood = 0; mood < MOODS; mood++) {
                fit->weights.hidden[mood][unit][i] = weight;
                fit->weights.hidden_bias[mood][unit] = 0.2F;
                fit->weights.out[mood][unit] = unit % 2 ? 0.3F : -0.3F;
            }
        }
    }
    return fit;
}

void fit_destroy(struct fit *fit)
{
    free(fit);
}

size_t fit_size(void)
{
    return sizeof(struct fit);
}

static void add_row(float *restrict to, const float *restrict from)
{
    for (int lane = 0; lane < ROW_SIZE; lane++)
        to[lane] += from[lane];
}

/* The two sides' features lie as the inputs do: a row's own part, and the other row's second. */
static void sum_features(const struct fit *fit, const struct example *example,
                         float inputs[restrict static 2 * FEATURES])
{
    for (int at = 0; at < example->site_count; at++) {
        const uint16_t *combos = example->sites[at].combos;
        for (int side = 0; side < 2; side++) {
            const float *own = fit->rows[combos[side]];
            const float *other = fit->rows[combos[!side]] + FEATURES;
            for (int i = 0; i < FEATURES; i++)
                inputs[side * FEATURES + i] += MAX(own[i] + other[i], 0) / POOL_SCALE;
        }
    }
}

static void spread_slopes(struct fit *fit, const struct example *example,
                          const float slopes[restrict static 2 * FEATURES])
{
    for (int at = 0; at < example->site_count; at++) {
        const uint16_t *combos = example->sites[at].combos;
        for (int side = 0; side < 2; side++) {
            const float *own = fit->rows[combos[side]];
            const float *other = fit->rows[combos[!side]] + FEATURES;
            float passed[FEATURES];
            for (int i = 0; i < FEATURES; i++) {
                float slope = slopes[side * FEATURES + i] / POOL_SCALE;
                passed[i] = own[i] + other[i] > 0 ? slope : 0;
            }
            for (int i = 0; i < FEATURES; i++)
                fit->row_slopes[combos[side]][i] += passed[i];
            for (int i = 0; i < FEATURES; i++)
                fit->row_slopes[combos[!side]][FEATURES + i] += passed[i];
        }
    }
}

float fit_surprise(float truth, float guess)
{
    return truth > 0 ? truth * logf(truth / MAX(guess, 1e-6F)) : 0;
}

/* Adds to the gradient, and returns the loss. */
static float learn_score(struct fit *fit, const struct example *example)
{
    const union floats *weights = &fit->weights;
    int mood = example->mood;
    float inputs[2 * FEATURES] = {0};
    sum_features(fit, example, inputs);
    float units[UNITS];
    float logit = 0;
    for (int unit = 0; unit < UNITS; unit++) {
        float sum = weights->hidden_bias[mood][unit];
        for (int i = 0; i < 2 * FEATURES; i++)
            sum += inputs[i] * weights->hidden[mood][unit][i];
        units[unit] = MAX(sum, 0);
        logit += units[unit] * weights->out[mood][unit];
    }

    float guess = 1 / (1 + expf(-logit));
    float error = guess - example->score;
    float input_slopes[2 * FEATURES] = {0};
    for (int unit = 0; unit < UNITS; unit++) {
        float slope = units[unit] > 0 ? error * weights->out[mood][unit] : 0;
        fit->slopes.out[mood][unit] += error * units[unit];
        fit->slopes.hidden_bias[mood][unit] += slope;
        for (int i = 0; i < 2 * FEATURES; i++) {
            fit->slopes.hidden[mood][unit][i] += slope * inputs[i];
            input_slopes[i] += slope * weights->hidden[mood][unit][i];
        }
    }
    spread_slopes(fit, example, input_slopes);
    return fit_surprise(example->score, guess) + fit_surprise(1 - example->score, 1 - guess);
}

/* The same for the priors, as a softmax over the moves. */
static float learn_move(struct fit *fit, const struct example *example)
{
    int lane = PRIORS_AT + 2 * example->mood;
    float odds[MAX_CELLS];
    float total = 0;
    for (int at = 0; at < example->site_count; at++) {
        const struct site *site = &example->sites[at];
        float logit = fit->rows[site->combos[0]][lane] + fit->rows[site->combos[1]][lane + 1];
        for (int age = 0; age < RECENT_MOVES; age++)
            logit += fit->weights.nearness[example->mood][age][site->offsets[age]];
        odds[at] = site->is_move ? expf(logit) : 0;
        total += odds[at];
    }
    for (int at = 0; at < example->site_count; at++) {
        const struct site *site = &example->sites[at];
        float error = odds[at] / total - (float)(at == example->best);
        fit->row_slopes[site->combos[0]][lane] += error;
        fit->row_slopes[site->combos[1]][lane + 1] += error;
        for (int age = 0; age < RECENT_MOVES; age++)
            fit->slopes.nearness[example->mood][age][site->offsets[age]] += error;
    }
    return fit_surprise(1, odds[example->best] / total);
}

static void start_batch(struct fit *fit)
{
    memset(fit->rows, 0, sizeof fit->rows);
    memset(fit->row_slopes, 0, sizeof fit->row_slopes);
    memset(&fit->slopes, 0, sizeof fit->slopes);
    for (int combo = 0; combo < COMBOS; combo++)
        for (int i = 0; i < fit->term_counts[combo]; i++)
            add_row(fit->rows[combo], fit->weights.terms[fit->terms[combo][i]]);
}

static void finish_batch(struct fit *fit, float rate)
{
    for (int combo = 0; combo < COMBOS; combo++)
        for (int i = 0; i < fit->term_counts[combo]; i++)
            add_row(fit->slopes.terms[fit->terms[combo][i]], fit->row_slopes[combo]);
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        float slope =
            fit->slopes.all[i] + 1e-12F; /* keeps unused means from becoming slow denormals */
        float mean = mean_memory * fit->mean.all[i] + (1 - mean_memory) * slope;
        float square = square_memory * fit->square.all[i] + (1 - square_memory) * slope * slope;
        float weight = fit->weights.all[i];
        weight -= rate * (mean / (sqrtf(square) + least_spread) + decay * weight);
        fit->weights.all[i] = MIN(MAX(weight, -WEIGHT_LIMIT), WEIGHT_LIMIT);
        fit->mean.all[i] = mean;
        fit->square.all[i] = square;
    }
}

struct losses fit_study(struct fit *fit, const struct examples *examples, size_t draws, float rate,
                        struct rng *rng)
{
    struct losses losses = {0};
    size_t batches = (draws + BATCH - 1) / BATCH;
    size_t moves = 0;
    for (size_t batch = 0; batch < batches; batch++) {
        start_batch(fit);
        for (int i = 0; i < BATCH; i++) {
            const struct example *example = examples->at[rng_below(rng, (uint32_t)examples->count)];
            losses.score += learn_score(fit, example);
            if (example->best >= 0) {
                losses.move += learn_move(fit, example);
                moves++;
            }
        }
        float warmth = MIN((float)(batch + 1) / WARM_UP, 1);
        finish_batch(fit, rate * warmth * (float)(batches - batch) / (float)batches);
    }
    return (struct losses){losses.score / (double)(batches * BATCH),
                           losses.move / (double)MAX(moves, 1)};
}

void fit_export(const struct fit *fit, struct grid_weights *weights)
{
    int16_t all[WEIGHT_COUNT];
    for (int i = 0; i < WEIGHT_COUNT; i++)
        all[i] = (int16_t)lrintf(fit->weights.all[i] * WEIGHT_ONE);
    memcpy(weights, all, sizeof all);
}
