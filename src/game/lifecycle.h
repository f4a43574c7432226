/* Starting a game, filling its seats, and ending it: the changes that move its deadline. */
#pragma once

#include "game/game.h"

/* Makes a game with empty seats. */
void lifecycle_start(struct game *game, const char *id, const struct terms *terms,
                     struct moment now);

/* Plays the first terms.start_ply of `moves` in a new game. They must be legal, and not end it. */
void lifecycle_set_up(struct game *game, const struct cells *moves);

/* Makes the game that `old->rematch` names. It starts from the same moves, with the roles changed.
 */
void lifecycle_start_rematch(struct game *game, const struct game *old);

/* Fills a seat. Play begins once both are filled. */
void lifecycle_seat(struct game *game, enum mark mark, const struct player *player);

/* Makes a waiting game a challenge. */
void lifecycle_invite(struct game *game, const struct player *invitee);

/* Finishes an open game, or aborts it if the result's ending is ENDING_NONE. */
void lifecycle_end(struct game *game, struct outcome result);
void lifecycle_abort(struct game *game, enum abort_reason reason, enum mark by);

/* Ends a game whose deadline has passed: as a loss on time, or by aborting it. */
void lifecycle_expire(struct game *game);
