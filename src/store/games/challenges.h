/* Challenges: the games that wait for one invited player. */
#pragma once

#include "store/games/games.h"

/* The newest challenges to a player, from one challenger or, if that is 0, from anybody. */
enum error challenges_list(struct db *db, struct arena *arena, int64_t invitee_id,
                           int64_t challenger_id, int limit, struct ids *ids);
