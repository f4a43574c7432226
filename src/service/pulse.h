/*
 * This server's heartbeat. The writer's thread keeps it, on the writer's own connection, so that it
 * stops whenever moves cannot be stored. game/uptime.h says what that does to the clocks.
 */
#pragma once

#include <stdatomic.h>

#include "store/db/db.h"

struct pulse {
    struct db *db;
    int64_t server_id;
    int64_t due_ms; /* of the next beat, by clock_now_ms like all the times here */
    bool is_away;   /* the latest beat failed */

    _Atomic int64_t beat_ms; /* of the latest beat, or 0 if it failed */
    _Atomic int64_t
        disk_full_ms;         /* when a write last failed for lack of space; 0 once it is over */
    atomic_bool refused_move; /* since the latest beat */
};

/* Credits the time that the site was down. It waits a while for a database that is busy. */
enum error pulse_start(struct pulse *pulse, struct db *db);
void pulse_stop(struct pulse *pulse);

/* Beats now. No command that is still to be stored arrived before `oldest_ms`. */
enum error pulse_beat(struct pulse *pulse, int64_t oldest_ms);

/* Call it when a transaction has just failed. */
void pulse_note_failure(struct pulse *pulse);

/* These two may be called from any thread. */

void pulse_note_refused_move(struct pulse *pulse);

/* Whether moves can be stored, as far as is known. */
bool pulse_is_ready(const struct pulse *pulse);
