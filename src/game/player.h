/* A player, as everyone may see them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/names/name.h"

struct player {
    int64_t id; /* 0 for nobody */
    bool guest; /* has not picked a name */
    bool bot;
    bool deleted;
    bool banned;
    int bot_level; /* 0 unless it is one of the site's own bots */
    char name[NAME_SIZE];
};

/* Such a player has no open games for long, and gets no new ones. */
static inline bool player_has_departed(const struct player *player)
{
    return player->deleted || player->banned;
}
