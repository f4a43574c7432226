/* Decides what a running tournament does next: start games, wait or finish. */
#pragma once

#include "base/clock.h"
#include "tournament/lineup.h"

enum {
    BREAK_MS =
        5 * SECOND_MS, /* after a game, so that its players see the result and the standings */

    /* How long the next round waits when all but one of the players are away. */
    EMPTY_ROOM_MS = MINUTE_MS,
};

enum plan_kind {
    PLAN_WAIT,
    PLAN_PAIR,
    PLAN_FINISH
};

struct plan {
    enum plan_kind kind;
    int64_t until_ms;   /* when to ask again if nothing changes, or INT64_MAX */
    int round;          /* that the pairs belong to */
    struct pairs pairs; /* empty if a round robin's round has nobody to play it */
};

/* The same tournament at the same moment always gives the same plan. */
struct plan schedule_next(const struct tournament *tournament, struct arena *memory);
