#include "train/patterns/student.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "search/grid/simd.h"

enum {
    BATCH = 1024,
    WARM_UP = 100, /* batches. Large first steps would leave some units at 0 for good. */
    PARAMETERS = sizeof(struct parameters) / sizeof(float),
    PATTERN_PARAMETERS = PATTERNS * CHANNELS, /* they come first */
};

static const float mean_memory = 0.9F;
static const float square_memory = 0.995F;
static const float least_spread = 0.2F; /* of a batch's gradients. It damps rarely used weights. */
static const float decay = 0.03F;
static const float pattern_decay = 0.15F; /* there are many, and most are seldom seen */
static const float limit = 1.99F; /* of a weight, so that the engine's sums cannot overflow */

struct student {
    struct model model;
    struct model slopes;      /* the gradient of a batch */
    float mean[PARAMETERS];   /* of recent gradients */
    float square[PARAMETERS]; /* and of their squares */
    int term_counts[COMBOS];
    int terms[COMBOS][TERMS_IN_COMBO];
};

static void scatter(void *floats, size_t size, double middle, double reach, struct rng *rng)
{
    for (size_t i = 0; i < size / sizeof(float); i++)
        ((float *)floats)[i] = (float)(middle + (2 * rng_unit(rng) - 1) * reach);
}

void student_start(struct parameters *parameters, uint64_t seed)
{
    struct rng rng = {seed};
    memset(parameters, 0, sizeof *parameters);
    scatter(parameters->terms, sizeof(float[PAIRS][LANES]), 0, 0.05, &rng);
    scatter(parameters->first, sizeof parameters->first, 0, 0.2, &rng);
    scatter(parameters->role_bias, sizeof parameters->role_bias, 0.2, 0, &rng);
    scatter(parameters->second, sizeof parameters->second, 0, 0.3, &rng);
    scatter(parameters->second_bias, sizeof parameters->second_bias, 0.2, 0, &rng);
    /* Every mood starts with the same weights, so that they all train the channels alike. */
    for (int mood = 0; mood < MOODS; mood++) {
        struct rng same = rng;
        scatter(parameters->query_bias[mood], sizeof parameters->query_bias[0], 0, 0.5, &same);
        for (int unit = 0; unit < SECOND_UNITS; unit++)
            parameters->out[mood][unit] = unit % 2 ? 0.3F : -0.3F;
    }
}

static struct student *student_create(const struct parameters *parameters)
{
    struct student *student = memory_alloc_aligned(sizeof *student);
    memcpy(&student->model.parameters, parameters, sizeof *parameters);
    struct shapes *shapes = memory_alloc(sizeof *shapes);
    shapes_init(shapes);
    for (int combo = 0; combo < COMBOS; combo++)
        student->term_counts[combo] = weights_terms(shapes->members[combo], student->terms[combo]);
    free(shapes);
    return student;
}

static inline void add_row(float *restrict to, const float *restrict from)
{
    for (int lane = 0; lane < LANES; lane++)
        to[lane] += from[lane];
}

WIDEST_FLOATS static void add_up_combos(struct student *student)
{
    struct model *model = &student->model;
    for (int combo = 0; combo < COMBOS; combo++) {
        float row[LANES] = {0};
        for (int i = 0; i < student->term_counts[combo]; i++)
            add_row(row, model->parameters.terms[student->terms[combo][i]]);
        memcpy(model->combos[combo], row, sizeof row);
    }
}

WIDEST_FLOATS static void descend(struct student *student, float rate)
{
    struct model *slopes = &student->slopes;
    for (int combo = 0; combo < COMBOS; combo++)
        for (int i = 0; i < student->term_counts[combo]; i++)
            add_row(slopes->parameters.terms[student->terms[combo][i]], slopes->combos[combo]);

    float *weights = (float *)&student->model.parameters;
    const float *gradient = (const float *)&slopes->parameters;
    /* It skips the first row, so that a line with no mark adds nothing on a board of any size. */
    for (int i = CHANNELS; i < PARAMETERS; i++) {
        float slope = gradient[i] + 1e-12F; /* keeps unused means from becoming slow denormals */
        float mean = mean_memory * student->mean[i] + (1 - mean_memory) * slope;
        float square = square_memory * student->square[i] + (1 - square_memory) * slope * slope;
        float pull = (i < PATTERN_PARAMETERS ? pattern_decay : decay) * weights[i];
        float weight = weights[i] - rate * (mean / (sqrtf(square) + least_spread) + pull);
        weights[i] = MIN(MAX(weight, -limit), limit);
        student->mean[i] = mean;
        student->square[i] = square;
    }
    memset(slopes, 0, sizeof *slopes);
}

struct losses student_study(struct parameters *parameters, struct deck *deck, size_t count,
                            float rate)
{
    struct student *student = student_create(parameters);
    struct losses total = {0};
    size_t batches = (count + BATCH - 1) / BATCH;
    size_t moves = 0;
    for (size_t batch = 0; batch < batches; batch++) {
        add_up_combos(student);
        for (int i = 0; i < BATCH; i++) {
            const struct grid_lesson *lesson = deck_deal(deck);
            struct losses losses = model_learn(&student->model, lesson, &student->slopes);
            total.score += losses.score;
            total.move += losses.move;
            moves += lesson->best >= 0;
        }
        float warmth = MIN((float)(batch + 1) / WARM_UP, 1);
        descend(student, rate * warmth * (float)(batches - batch) / (float)batches);
    }
    memcpy(parameters, &student->model.parameters, sizeof *parameters);
    free(student);
    return (struct losses){total.score / (double)(batches * BATCH),
                           total.move / (double)MAX(moves, 1)};
}

static void round_all(void *to, const void *from, size_t count, int one)
{
    for (size_t i = 0; i < count; i++)
        ((int16_t *)to)[i] = (int16_t)lrintf(((const float *)from)[i] * (float)one);
}

/* Turns a row for each input into a row for each output. */
static void round_layer(void *to, const void *from, int inputs, int outputs)
{
    for (int input = 0; input < inputs; input++)
        for (int output = 0; output < outputs; output++)
            round_all((int16_t *)to + output * inputs + input,
                      (const float *)from + input * outputs + output, 1, LAYER_ONE);
}

void student_export(const struct parameters *parameters, struct pattern_weights *weights)
{
    struct student *student = student_create(parameters);
    add_up_combos(student);
    round_all(weights->combos, student->model.combos, (size_t)COMBOS * LANES, CHANNEL_ONE);
    free(student);
    round_all(weights->patterns, parameters->patterns, PATTERN_PARAMETERS, CHANNEL_ONE);
    round_layer(weights->first, parameters->first, LANES, FIRST_UNITS);
    round_layer(weights->second, parameters->second, FIRST_UNITS, SECOND_UNITS);
    for (int mood = 0; mood < MOODS; mood++) {
        for (int role = 0; role < ROLES; role++) {
            for (int unit = 0; unit < FIRST_UNITS; unit++) {
                float bias = parameters->role_bias[role][unit] + parameters->mood_bias[mood][unit];
                round_all(&weights->first_bias[role][mood][unit], &bias, 1, LAYER_ONE);
            }
        }
        round_all(weights->second_bias[mood], parameters->second_bias[mood], SECOND_UNITS,
                  LAYER_ONE);
        round_all(weights->out[mood], parameters->out[mood], SECOND_UNITS, LAYER_ONE);
        round_layer(weights->query[mood], parameters->query[mood], FIRST_UNITS, LANES);
        round_all(weights->query_bias[mood], parameters->query_bias[mood], LANES, LAYER_ONE);
        round_all(weights->nearness[mood], parameters->nearness[mood],
                  (size_t)RECENT_MOVES * OFFSETS, LAYER_ONE);
    }
}
