/* Who may enter a tournament, and how it goes from stage to stage. A failure changes nothing. */
#pragma once

#include "tournament/tournament.h"

/* Whether a player may enter, or come back. */
enum error entries_check_join(const struct tournament *tournament, const struct player *player);

/* Enters a player, or brings them back. There must be room in the array for one more. */
struct entrant *entries_join(struct tournament *tournament, const struct player *player);

/* Ends an entrant's pairings, as ENTRY_LEFT or ENTRY_REMOVED. Returns whether that is a change. */
bool entries_drop(const struct tournament *tournament, struct entrant *entrant, enum entry entry);

/* Starts, resumes, pauses or finishes it. Asking for the stage that it is in does nothing. */
enum error entries_set_stage(struct tournament *tournament, enum stage stage);
