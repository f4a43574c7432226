/* The command by which a moderator, or with no caller the operator, acts on a player. */
#pragma once

#include "service/unit/command.h"
#include "store/players/moderation.h"

enum moderation {
    MODERATION_RENAME,
    MODERATION_LOCK,
    MODERATION_UNLOCK,
    MODERATION_BAN,
    MODERATION_UNBAN,
    MODERATION_UNRANK,
    MODERATION_RERANK,

    /* The operator's alone. */
    MODERATION_PROMOTE,
    MODERATION_DEMOTE,
    MODERATION_COUNT
};

/* As the API, the command line and the log spell them. */
extern const char *const moderation_names[MODERATION_COUNT];

struct moderate_command {
    struct command command;
    int64_t player_id;
    enum moderation action;
    struct name name; /* for a rename */
    bool locks_name;  /* likewise */

    struct player_file file; /* the outcome */
};
extern const struct command_type command_moderate;
