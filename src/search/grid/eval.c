#include "search/grid/eval.h"

#include <string.h>

#include "search/grid/simd.h"

enum {
    FEATURE_ONE = 256,
    HIDDEN_ONE = 256, /* small enough that no sum of products can overflow */

    /*
     * The weights were learned without fouls, so they overrate renju's first mover. Without this,
     * that side scored 34% from openings that were judged even.
     */
    RENJU_HANDICAP = 120,
};

/* A weight in units of which `one` make 1, rounded. */
static int16_t rescale(int weight, int one)
{
    return (int16_t)((weight * one + (weight < 0 ? -WEIGHT_ONE : WEIGHT_ONE) / 2) / WEIGHT_ONE);
}

static void expand_combo(struct eval *eval, int combo, const uint8_t shapes[static DIRECTIONS])
{
    int terms[TERMS_IN_COMBO];
    int count = weights_terms(shapes, terms);
    int row[ROW_SIZE] = {0};
    for (int i = 0; i < count; i++)
        for (int lane = 0; lane < ROW_SIZE; lane++)
            row[lane] += eval->weights->terms[terms[i]][lane];
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < FEATURES; i++)
            eval->rows[combo][side][i] = rescale(row[side * FEATURES + i], FEATURE_ONE);
        for (int mood = 0; mood < MOODS; mood++)
            eval->priors[mood][side][combo] =
                rescale(row[PRIORS_AT + 2 * mood + side], PRIOR_SCALE);
    }
}

static void expand(struct eval *eval, const struct shapes *shapes)
{
    const struct grid_weights *weights = eval->weights;
    for (int combo = 0; combo < COMBOS; combo++)
        expand_combo(eval, combo, shapes->members[combo]);
    for (int mood = 0; mood < MOODS; mood++)
        for (int unit = 0; unit < UNITS; unit++)
            for (int i = 0; i < 2 * FEATURES; i++)
                eval->hidden[mood][unit][i] = rescale(weights->hidden[mood][unit][i], HIDDEN_ONE);
    for (int span = 0; span < OFFSET_SPAN * OFFSET_SPAN; span++) {
        int offset = weights_span_offset(span);
        for (int mood = 0; mood < MOODS; mood++)
            for (int age = 0; age < RECENT_MOVES; age++)
                eval->nearness[mood][age][span] =
                    rescale(weights->nearness[mood][age][offset], PRIOR_SCALE);
    }
}

static inline int16_t feature(const struct eval *eval, const uint16_t combos[static 2], int side,
                              int index)
{
    int16_t sum =
        (int16_t)(eval->rows[combos[side]][0][index] + eval->rows[combos[!side]][1][index]);
    return MAX(sum, 0);
}

struct networks eval_networks(struct mode mode, bool is_full_strength)
{
    return (struct networks){weights_for(mode.connect),
                             is_full_strength ? pattern_weights_for(mode) : NULL};
}

void eval_load(struct eval *eval, const struct field *field, struct networks networks)
{
    eval->networks = networks;
    if (networks.patterns) {
        pattern_eval_load(&eval->patterns, field, networks.patterns);
        return;
    }
    if (eval->weights != networks.small) {
        eval->weights = networks.small;
        expand(eval, &field->shapes);
    }
    struct feature_sums sums = {0};
    for (int cell = 0; cell < field->cell_count; cell++) {
        eval->spans[cell] = weights_span(field->mode, cell);
        for (int side = 0; side < 2; side++)
            for (int i = 0; i < FEATURES; i++)
                sums.sides[side][i] += feature(eval, field->spots[cell].combos, side, i);
    }
    eval->sums[field->ply] = sums;
    eval->serials[field->ply] = field_frame(field)->serial;
}

/* Carries the sums over the move that led to `ply`. */
static inline void apply_move(struct eval *eval, const struct frame *frame, int ply)
{
    struct feature_sums sums = eval->sums[ply - 1];
    for (int at = 0; at < frame->change_count; at++) {
        const struct change *change = &frame->changes[at];
        for (int i = 0; i < FEATURES; i++) {
            sums.sides[0][i] +=
                feature(eval, change->combos, 0, i) - feature(eval, change->before.combos, 0, i);
            sums.sides[1][i] +=
                feature(eval, change->combos, 1, i) - feature(eval, change->before.combos, 1, i);
        }
    }
    eval->sums[ply] = sums;
    eval->serials[ply] = frame->serial;
}

WIDEST_VECTORS static int judge(struct eval *eval, const struct field *field)
{
    int ply = field->ply;
    while (eval->serials[ply] != field->frames[ply].serial)
        ply--;
    while (ply++ < field->ply)
        apply_move(eval, &field->frames[ply], ply);

    const struct feature_sums *sums = &eval->sums[field->ply];
    int16_t inputs[2 * FEATURES];
    memcpy(inputs, sums->sides[field->turn], sizeof sums->sides[0]);
    memcpy(inputs + FEATURES, sums->sides[mark_other(field->turn)], sizeof sums->sides[0]);

    int mood = weights_mood(field);
    int64_t score = 0;
    for (int unit = 0; unit < UNITS; unit++) {
        int sum = 0;
        for (int i = 0; i < 2 * FEATURES; i++)
            sum += inputs[i] * eval->hidden[mood][unit][i];
        sum = sum / (FEATURE_ONE * HIDDEN_ONE * POOL_SCALE / WEIGHT_ONE) +
              eval->weights->hidden_bias[mood][unit];
        score += (int64_t)MAX(sum, 0) * eval->weights->out[mood][unit];
    }
    score = score * EVAL_SCALE / ((int64_t)WEIGHT_ONE * WEIGHT_ONE);
    return (int)MIN(MAX(score, -EVAL_LIMIT), EVAL_LIMIT);
}

int eval_position(struct eval *eval, const struct field *field)
{
    if (eval->networks.patterns) {
        int score = pattern_eval_position(&eval->patterns, field);
        return MIN(MAX(score, -EVAL_LIMIT), EVAL_LIMIT);
    }
    int score = judge(eval, field);
    if (field->restricted == MARK_NONE)
        return score;
    score += field->turn == field->restricted ? -RENJU_HANDICAP : RENJU_HANDICAP;
    return MIN(MAX(score, -EVAL_LIMIT), EVAL_LIMIT);
}

void eval_moves(struct eval *eval, const struct field *field, const struct cells *moves,
                int *priors)
{
    if (eval->networks.patterns) {
        pattern_eval_moves(&eval->patterns, field, moves, priors);
        return;
    }
    int mood = weights_mood(field);
    enum mark mover = field->turn;
    const int16_t *nearness[RECENT_MOVES];
    for (int age = 0; age < RECENT_MOVES; age++)
        nearness[age] =
            &eval->nearness[mood][age][SPAN_MIDDLE - eval->spans[weights_recent_move(field, age)]];

    for (int i = 0, count = moves->count; i < count; i++) {
        const uint16_t *combos = field->spots[moves->at[i]].combos;
        int span = eval->spans[moves->at[i]];
        priors[i] = eval->priors[mood][0][combos[mover]] +
                    eval->priors[mood][1][combos[mark_other(mover)]] + nearness[0][span] +
                    nearness[1][span];
    }
}
