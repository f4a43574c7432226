/* The command by which a player blocks another, or turns challenges off or on. */
#pragma once

#include "service/unit/command.h"

struct privacy_command {
    struct command command;
    const char *other; /* a name as typed, which is borrowed; NULL stands for every challenger */
    bool welcome;
};

/* Challenges that wait from whoever is no longer welcome are declined. */
extern const struct command_type command_set_privacy;

/* For other commands: declines the challenges to a held player, from one player or from all (0). */
enum error decline_challenges(struct unit *unit, int64_t invitee_id, int64_t challenger_id);
