/* The few fixed things that players can say in a game. There is no free text: children play. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum reaction {
    REACTION_GOOD_LUCK,
    REACTION_NICE_MOVE,
    REACTION_OOPS,
    REACTION_THANKS,
    REACTION_GOOD_GAME,
    REACTION_COUNT
};

/* As the API and the database spell them. */
extern const char *const reaction_names[REACTION_COUNT];

/* What one side has said. All zero until it has said anything. */
struct reactions {
    enum reaction latest;
    int count;
    int64_t rested_at_ms; /* when its whole allowance will be back */
};

/* A side may send a few at once, and then one now and then. More fail with ERR_RATE_LIMITED. */
enum error reactions_add(struct reactions *said, enum reaction reaction, int64_t now_ms);
