/* The command that makes a game. One for anyone first looks in the lobby for a game to join. */
#pragma once

#include "service/unit/command.h"

/* Its texts are borrowed. */
struct create_game_command {
    struct command command;
    struct terms terms;
    struct cells start;    /* the terms.start_ply moves that it starts from */
    enum mark mark;        /* the caller's */
    const char *labels[2]; /* of a local game; either may be NULL */
    const char *invitee;   /* the name, as typed, of whoever is challenged; or NULL */
};
extern const struct command_type command_create_game;
