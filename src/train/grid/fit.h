/* Fits the grid engine's weights to examples, in floats, by gradient descent (AdamW). */
#pragma once

#include "train/grid/examples.h"

/* Mean cross-entropies, in nats. That of scores has the loss of a perfect fit subtracted. */
struct losses {
    double score;
    double move;
};

/* One outcome's part of such a loss, from its true chance and the guess at that. */
float fit_surprise(float truth, float guess);

struct fit *fit_create(struct rng *rng);
void fit_destroy(struct fit *fit);

/* A fit holds no pointers, so copying this many bytes saves it. */
size_t fit_size(void);

/* Draws `draws` examples at random. The learning rate falls from `rate` to nothing meanwhile. */
struct losses fit_study(struct fit *fit, const struct examples *examples, size_t draws, float rate,
                        struct rng *rng);

void fit_export(const struct fit *fit, struct grid_weights *weights);
