/* One change that somebody wants made to a game. Whoever submits it owns it. */
#pragma once

#include "base/list.h"
#include "base/secret.h"
#include "game/action.h"

enum caller_kind {
    CALLER_PLAYER,   /* whoever has `player_id`, or with 0 the server itself */
    CALLER_TOKEN,    /* whoever has `token` */
    CALLER_NEWCOMER, /* made, with `token` and `name`, only if the command succeeds */
};

struct caller {
    enum caller_kind kind;
    int64_t player_id;
    struct token_hash token;
    const struct name *name; /* NULL for a guest */
};

struct game_command {
    struct caller caller;

    /* With `terms` it makes a game, or pairs into one. Without, it acts on `game_id`. */
    const struct terms *terms;
    enum mark mark;
    char game_id[GAME_ID_SIZE];
    struct action action; /* of which a new game takes the labels */

    int64_t not_before_ms; /* by clock_now_ms, or 0 */

    /* Called once, on the writer's thread, after the commit or the failure. It must not wait. */
    void (*done)(struct game_command *command);

    /* The outcome. Unless it failed, `game` is as committed, and lasts until `done` returns. */
    struct failure failure;
    struct player player;
    const struct game *game;
    bool changed; /* false for a repeat */

    /* The writer's own. */
    bool blocked; /* somebody else holds its game */
    int64_t submitted_ms;
    struct list link;
};
