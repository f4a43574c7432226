/* The commands on one entrant of a tournament, which is their subject. */
#pragma once

#include "service/unit/command.h"

struct entrant_command {
    struct command command;
    int64_t player_id;       /* the entrant whom the organiser renames or removes */
    const struct name *name; /* borrowed; NULL when joining under any name */
};

/* The caller's own. Joining again brings back someone who left or was away. */
extern const struct command_type command_join_tournament;
extern const struct command_type command_leave_tournament;

/* The organiser's. A removed entrant loses the game that they are playing. */
extern const struct command_type command_rename_entrant;
extern const struct command_type command_remove_entrant;

/*
 * For the commands that delete or ban a player. Hold their tournaments before changing anything,
 * and then take the player out: a deleted one leaves and loses their name, and any other is removed
 * from those that have not finished. What they organised ends, unless it is running.
 */
enum error enter_hold_tournaments_of(struct unit *unit, int64_t player_id);
enum error enter_withdraw(struct unit *unit, const struct player *player);
