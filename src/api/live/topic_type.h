/*
 * A kind of topic: something that clients can follow. It says how to read its whole state and how
 * to show it. The feed, long polls and sockets do the rest, in the same way for every kind.
 */
#pragma once

#include <cjson/cJSON.h>

#include "base/arena.h"
#include "store/db/topic.h"
#include "store/games/games.h"

enum {
    TOPIC_TAG_SIZE = 16 + 1
};

/* How a client names a topic. */
enum topic_naming {
    TOPIC_NAMED_BY_ID, /* "game:ID" */
    TOPIC_ONLY_ONE,    /* "lobby", with an empty id */
    TOPIC_CALLERS_OWN, /* "inbox", whose id is the signed-in player's */
};

/* It has either a version or a tag. */
struct topic_state {
    const void *value;
    int version;              /* above 0, and rises with each change */
    char tag[TOPIC_TAG_SIZE]; /* a hash of the content */

    /* Whoever follows the topic counts as present at these games. */
    const struct game *attended;
    size_t attended_count;
    bool shows_board; /* otherwise they count as present only while the game is a seek */
};

struct topic_type {
    const char *name; /* of the topic, of its messages' type, and of the field with its state */
    enum topic_naming naming;
    bool tagged;

    /* If above 0, changes that come within at least this long after a read share the next one. */
    int rest_ms;

    /* On a worker. `id` is any letters and digits. Fails with ERR_NOT_FOUND for an unknown one. */
    enum error (*read)(struct db *db, struct arena *arena, const char *id,
                       struct topic_state *state);

    /*
     * Optional: reads the topics that wait together by one query, into the zeroed `states`. Any
     * that it leaves without a value is then given to `read`, which says why.
     */
    enum error (*read_many)(struct db *db, struct arena *arena, const struct ids *ids,
                            struct topic_state *states);

    /*
     * Optional, on the loop, for a kind that lists games. `keep` copies a state that was read into
     * one block for free(), or returns NULL. `amend` puts a game that has just been committed into
     * that copy and gives the new state, or returns false if only a read can tell it.
     */
    void *(*keep)(const struct topic_state *state);
    bool (*amend)(void *kept, const struct game *game, struct arena *arena,
                  struct topic_state *state);

    /* On the loop. The caller owns the result. */
    cJSON *(*render)(const struct topic_state *state, const char *origin);
};

/* The state of a game's topic. It borrows the game. */
static inline struct topic_state topic_state_of_game(const struct game *game)
{
    return (struct topic_state){
        .value = game,
        .version = game->version,
        .attended = game,
        .attended_count = 1,
        .shows_board = true,
    };
}
