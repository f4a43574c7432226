/* What the network learns from: positions of self-play, each with its target score. */
#pragma once

#include <stddef.h>

#include "rules/ultimate.h"

struct sample {
    struct ultimate game;
    float expected; /* the mover's score: 0 for a loss, 1 for a win */
};

_Static_assert(sizeof(struct sample) == 48, "a run that is resumed reads samples from its folder");

/* It owns its items. A zeroed list is empty and ready to use. */
struct samples {
    struct sample *at;
    size_t count;
    size_t capacity;
};

/* Makes the list `count` longer, and returns the first new item for the caller to fill. */
struct sample *samples_extend(struct samples *samples, size_t count);
void samples_finish(struct samples *samples);

enum {
    SYMMETRIES = 8
};

/* Where each set of nine goes under each rotation and reflection of the board. */
struct symmetries {
    uint16_t image[SYMMETRIES][ULTIMATE_ALL + 1];
};

void symmetries_init(struct symmetries *symmetries);
struct ultimate symmetries_apply(const struct symmetries *symmetries, unsigned which,
                                 const struct ultimate *game);
