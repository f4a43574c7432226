/* Guests who never played, whom an operator may choose to forget. */
#pragma once

#include "store/db/db.h"

/*
 * Finds the first such guest among the few hundred players after `after_id`, who was made over
 * `days` ago. It moves `after_id` on, or back to 0 at the end, and sets `found_id`, perhaps to 0.
 */
enum error idle_guests_find(struct db *db, int days, int64_t *after_id, int64_t *found_id);

/* Whether a player is still a guest who never played. */
enum error idle_guests_check(struct db *db, int64_t player_id, bool *is_idle);
