/* The commands on one entrant of a tournament, which is their subject. */
#pragma once

#include "base/arena.h"
#include "service/unit/command.h"
#include "tournament/tournament.h"

struct entrant_command {
    struct command command;
    int64_t player_id;       /* the entrant whom the organiser renames or removes */
    const struct name *name; /* borrowed; NULL when joining under any name */

    /* If a join is given an arena, `joined` is the whole tournament, and its arrays are there. */
    struct arena *arena;
    struct tournament joined;
};

/* The caller's own. Joining again brings back someone who left or was away. */
extern const struct command_type command_join_tournament;
extern const struct command_type command_leave_tournament;

/* The organiser's. A removed entrant loses the game that they are playing. */
extern const struct command_type command_rename_entrant;
extern const struct command_type command_remove_entrant;
