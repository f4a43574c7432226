#include "game/reactions.h"

#include "base/clock.h"

enum {
    AT_ONCE = 5,
    INTERVAL_MS = 30 * SECOND_MS,
};

const char *const reaction_names[REACTION_COUNT] = {"good_luck", "nice_move", "oops", "thanks",
                                                    "good_game"};

enum error reactions_add(struct reactions *said, enum reaction reaction, int64_t now_ms)
{
    int64_t rested_at_ms = MAX(said->rested_at_ms, now_ms) + INTERVAL_MS;
    int64_t wait_ms = rested_at_ms - now_ms - (int64_t)AT_ONCE * INTERVAL_MS;
    int wait_s = (int)((wait_ms + SECOND_MS - 1) / SECOND_MS);
    if (wait_s > 0)
        return FAIL_WITH(ERR_RATE_LIMITED, PARAMS(param_number("wait_s", wait_s)),
                         "You have sent too many reactions; try again in %d s.", wait_s);

    *said = (struct reactions){reaction, said->count + 1, rested_at_ms};
    return OK;
}
