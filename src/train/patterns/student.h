/* Fits the pattern network to lessons, by gradient descent (AdamW). */
#pragma once

#include "train/patterns/model.h"

/* Small random numbers to start from. */
void student_start(struct parameters *parameters, uint64_t seed);

/* Studies about `count` lessons. The learning rate falls from `rate` to nothing meanwhile. */
struct losses student_study(struct parameters *parameters, struct deck *deck, size_t count,
                            float rate);

void student_export(const struct parameters *parameters, struct pattern_weights *weights);
