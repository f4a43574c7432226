/* Gets a bot its games: it follows the account's inbox, answers challenges, and keeps a seek open.
 */
#pragma once

#include "cli/connect/seat.h"

enum {
    BOT_MAX_SEATS = 64 /* idle games included */
};

struct bot_wishes {
    int games;              /* to play at once */
    const char *seek;       /* the body that makes a seek, or NULL */
    const char *tournament; /* the id or code of one to enter, or NULL */
};

/*
 * Runs until the program is to stop, or its tournament is over and it seeks nothing. It fails if
 * the site does not answer at the start, or ever refuses the token; any other trouble is waited
 * out. It fills in the setup's `player_id`.
 */
enum error bot_agent_run(struct bot_setup *bot, const struct bot_wishes *wishes);
