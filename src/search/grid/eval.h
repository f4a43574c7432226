/* Judges positions and moves by the combinations of shapes on the empty cells. */
#pragma once

#include "search/grid/field.h"

enum {
    EVAL_LIMIT = 2000,
    EVAL_SCALE = 200, /* a score of this much makes a win e times as likely as a loss */
};

struct eval {
    int16_t worth[COMBOS];
    struct {
        uint64_t serial;
        int sides[2];
    } sums[MAX_CELLS + 1]; /* by ply, brought up to date when they are asked for */
};

void eval_init(struct eval *eval, const struct shapes *shapes);

/* Call after field_load. */
void eval_load(struct eval *eval, const struct field *field);

/* For the side to move, within EVAL_LIMIT. */
int eval_position(struct eval *eval, const struct field *field);

/* How promising each move looks. Only the differences count. */
void eval_moves(const struct eval *eval, const struct field *field, const struct cells *moves,
                int *priors);
