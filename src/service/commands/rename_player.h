/* The command that renames its caller, and shows the new name in their open games. */
#pragma once

#include "service/unit/command.h"

struct rename_player_command {
    struct command command;
    struct name name;
};
extern const struct command_type command_rename_player;

/* For other commands. It may block, and then changes nothing. */
enum error rename_held_player(struct unit *unit, struct player *player, const struct name *name);
