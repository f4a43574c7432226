/* Notes that the caller has left the game that is its subject, or has come back to it. */
#pragma once

#include "service/unit/command.h"

struct attend_command {
    struct command command;
    bool away;
    bool only_if_seeking; /* they followed the seek, but never the board */
};
extern const struct command_type command_attend;
