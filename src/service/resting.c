#include "service/resting.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "base/text.h"
#include "store/db/db.h"

enum {
    BUSY_REST_MS = 500,
    UNREADABLE_REST_MS = 60 * MINUTE_MS,
};

void resting_add(struct resting *resting, const char *id, const struct failure *failure)
{
    if (resting->count == MAX_RESTING)
        return;
    struct rest *rest = &resting->at[resting->count++];
    text_copy(rest->id, sizeof rest->id, id);
    bool unreadable = text_equal(failure->params[0].text, CAUSE_UNREADABLE);
    rest->until_ms = clock_now_ms() + (unreadable ? UNREADABLE_REST_MS : BUSY_REST_MS);
}

const char *resting_list(struct resting *resting, struct arena *arena)
{
    struct buffer ids = {0};
    int64_t now_ms = clock_now_ms();
    size_t kept = 0;
    for (size_t i = 0; i < resting->count; i++) {
        if (resting->at[i].until_ms > now_ms) {
            buffer_printf(&ids, "%s ", resting->at[i].id);
            resting->at[kept++] = resting->at[i];
        }
    }
    resting->count = kept;

    const char *text = arena_printf(arena, "%s", buffer_text(&ids));
    buffer_finish(&ids);
    return text;
}
