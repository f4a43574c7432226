/*
 * When to notify a player that a game waits for them: once when it becomes their turn or they are
 * challenged, and in a slow game once more when the deadline is near. Nobody is notified while they
 * have the site open.
 */
#pragma once

#include "game/game.h"

/* What a player has been told of one turn. It is stored as a number. */
enum told {
    TOLD_NOTHING,
    TOLD_TURN,
    TOLD_DEADLINE,
};

/* One turn of one player. Its times are steady time. */
struct reminder {
    char game_id[GAME_ID_SIZE];
    int version;
    int64_t player_id;
    int ply; /* -1 for a challenge */
    enum told told;
    int64_t began_at_ms;
    int64_t due_at_ms; /* when to look at it again */
};

/* Returns false if the game waits for nobody who could be notified. */
bool reminder_start(struct reminder *reminder, const struct game *game);

/* Whether the game still waits for the same turn. */
bool reminder_applies(const struct reminder *reminder, const struct game *game);

/* Plans the next look. Returns what to tell the player now: "challenge", "turn", "deadline" or
 * NULL. */
const char *reminder_advance(struct reminder *reminder, const struct game *game, bool is_online);
