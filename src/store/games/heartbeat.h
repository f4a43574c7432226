/*
 * The time that all servers agree on, and their outages. Each server touches one row as long as it
 * can store moves, and a gap between touches adds to a total that games take their credit from.
 */
#pragma once

#include "game/game.h"
#include "store/db/db.h"

enum {
    HEARTBEAT_INTERVAL_MS = 500
};

/* A starting server counts a shorter gap as an outage, since it knows that it was down. */
enum error heartbeat_touch(struct db *db, bool starting);

enum error heartbeat_read(struct db *db, struct moment *now);

/*
 * For this folder: a one-row table of the moment, and its reader. A gap that no touch has added yet
 * counts already, so no move or timeout can come before its credit.
 */
#define OUTAGE_MS "2000"
#define MOMENT_TABLE                                                                               \
    "(SELECT now_ms, down_ms + CASE WHEN now_ms - beat_at_ms > " OUTAGE_MS                         \
    "   THEN now_ms - beat_at_ms ELSE 0 END AS down_ms"                                            \
    " FROM now_ms(), heartbeat WHERE only_row LIMIT 1)"
struct moment heartbeat_read_moment(struct db *db);
