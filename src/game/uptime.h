/*
 * When clocks run. A clock runs only while its player could have seen the position and stored a
 * move, so each server regularly commits a heartbeat which says that it can do both. Any other time
 * is an outage, and adds to a total from which games take their credit.
 *
 * Heartbeats and games' deadlines are in steady time: the database's clock, plus however far that
 * clock has ever been set back. A jump forward simply looks like an outage.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/clock.h"

enum {
    HEARTBEAT_INTERVAL_MS = 500,
    OUTAGE_MS = 2 * SECOND_MS,      /* a server that is silent for longer stops every clock, */
    SERVER_GONE_MS = 5 * SECOND_MS, /* until it is given up for gone */
    GRACE_MS = 5 * SECOND_MS,       /* after an outage, for players to reconnect */
};

/* What a game needs to know of the present. */
struct moment {
    int64_t now_ms;      /* the database's clock, for dates */
    int64_t down_ms;     /* every outage so far, added up, to the end of the present pause */
    int64_t set_back_ms; /* from now_ms to steady time */
    int64_t pause_ms;    /* how much longer clocks stand still */
    int64_t doubt_ms;    /* a move that was made this recently may not have been stored yet */
};

/* What is stored. */
struct uptime {
    int64_t beat_at_ms; /* every server has dealt with the moves that it had received by then */
    int64_t pause_ms;   /* after beat_at_ms; it is in down_ms already */
    int64_t down_ms;
    int64_t set_back_ms;
};

/* What one server knows when it beats. */
struct beat {
    bool starting;
    bool in_trouble;      /* it has had to refuse a move, or knows that it would */
    int64_t waited_ms;    /* for how long its oldest command has waited */
    int64_t others_at_ms; /* the earliest of the other servers' beats, or 0 if it is alone */
    bool has_clocks;      /* whether any timed game is being played */
};

int64_t uptime_steady_ms(struct moment moment);

/* An outage that no beat has recorded yet counts already, so that nothing precedes its credit. */
struct moment uptime_moment(struct uptime uptime, int64_t now_ms);

struct uptime uptime_after_beat(struct uptime uptime, int64_t now_ms, struct beat beat);
