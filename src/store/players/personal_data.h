/* Everything but games that is stored about one player, as JSON, for that player to download. */
#pragma once

#include "base/buffer.h"
#include "store/db/db.h"

/* Where a reading has got to. Start with it zeroed. */
struct personal_data_cursor {
    size_t section;
    int64_t rows;
};

/*
 * Adds the next part of a run of members such as `"ratings":[…],`, each followed by a comma, and
 * sets `done` after the last. Secrets are left out: the hashes of passwords and tokens, and keys.
 */
enum error personal_data_read(struct db *db, int64_t player_id, struct personal_data_cursor *cursor,
                              struct buffer *json, bool *done);
