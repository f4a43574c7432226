/* Fits the grid engine's weights to examples, in floats, by gradient descent (AdamW). */
#pragma once

#include "train/grid/examples.h"

/* Mean cross-entropies, in nats. That of scores has the loss of a perfect fit subtracted. */
struct losses {
    double score;
    double move;
};

struct fit *fit_create(struct rng *rng);
void fit_destroy(struct fit *fit);

/* Draws `draws` examples at random. The learning rate falls from `rate` to nothing meanwhile. */
struct losses fit_study(struct fit *fit, const struct examples *examples, size_t draws, float rate,
                        struct rng *rng);

void fit_export(const struct fit *fit, struct grid_weights *weights);
