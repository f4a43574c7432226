/*
 * Who is at which game, on the loop's thread. It tells the writer that a seek is still watched, and
 * that a player has left a game or come back.
 *
 * Servers do not compare notes. One that loses a player's last socket has them marked as away. Any
 * that still has a socket of theirs then sees the mark in the game, and has it removed.
 */
#pragma once

#include "api/live/topic_type.h"
#include "net/loop.h"
#include "service/service.h"

/* The games that one watcher is present at. Start with it zeroed. */
struct visits {
    size_t count;
    struct attendance **at;
};

struct presence *presence_create(struct loop *loop, struct service *service);

/* Every visit must have ended. */
void presence_destroy(struct presence *presence);

/* From now on nobody is marked as away: it is the server that leaves, not its players. */
void presence_stop(struct presence *presence);

/*
 * Replaces a watcher's visits with those that follow from the state that it was just shown.
 * `player_id` is 0 unless the watcher is a signed-in socket. Returns whether that player is awaited
 * at any of the games.
 */
bool presence_update(struct presence *presence, struct visits *visits,
                     const struct topic_state *state, int64_t player_id);

void presence_end(struct visits *visits);

/* For a long poll with a token: its holder is no longer away, if they were. */
void presence_note_poll(struct presence *presence, const struct topic_state *state,
                        const struct token_hash *token);
