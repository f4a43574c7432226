/*
 * A command is one change that somebody wants made. Whoever submits it owns it.
 *
 * Each type of command is one file in service/commands/. A type that needs more than the fields
 * here has a struct of its own, whose first member is the `struct command`.
 */
#pragma once

#include "base/list.h"
#include "base/secrets/secret.h"
#include "game/game.h"

struct command;
struct unit;

struct command_type {
    size_t size; /* of its struct */

    /* Names rows that `apply` will hold, so that a batch locks them together. It may be NULL. */
    void (*declare)(struct command *command, struct unit *unit);

    /* The same for players, once the declared games are locked and can say who is needed. */
    void (*foresee)(struct command *command, struct unit *unit);

    /*
     * Makes the change. It must hold its rows and make its checks before it changes anything: a
     * refusal rolls nothing back, and a command that met a held row is applied again later.
     */
    enum error (*apply)(struct command *command, struct unit *unit);

    bool never_waits; /* for a held row, because its sender tries again by itself */
};

enum caller_kind {
    CALLER_PLAYER,   /* whoever has `player_id`, or with 0 the server itself */
    CALLER_TOKEN,    /* whoever has `token` */
    CALLER_NEWCOMER, /* made, with `token` and `name`, only if the command succeeds */
};

struct caller {
    enum caller_kind kind;
    int64_t player_id;
    struct token_hash token;
    const struct name *name;             /* NULL for a guest */
    const struct name_words *name_words; /* for any name that is made up for the caller */

    /* Who the caller believes it is, with 0 for nobody. A mismatch is ERR_WRONG_PLAYER. */
    bool has_expected;
    int64_t expected_id;
};

struct command {
    const struct command_type *type;
    struct caller caller;
    char subject[GAME_ID_SIZE]; /* the id of what it acts on, if its type needs one */
    int64_t not_before_ms;      /* by clock_now_ms, or 0 */

    /* Called once, on the writer's thread, after the commit or the failure. It must not wait. */
    void (*done)(struct command *command);
    void *context; /* for `done` */

    /* The outcome. A game is as committed, and lasts until `done` returns. */
    struct failure failure;
    struct player player;    /* the caller; for CALLER_PLAYER, just the id until its row is held */
    const struct game *game; /* NULL unless it was about one game */
    bool changed;            /* false for a repeat */

    /* The writer's own. */
    bool blocked; /* somebody else holds a row that it needs */
    int64_t submitted_ms;
    struct list link;
};

/* Since when the command has been waiting for the writer, by clock_now_ms. */
static inline int64_t command_arrival_ms(const struct command *command)
{
    return MAX(command->submitted_ms, command->not_before_ms);
}
