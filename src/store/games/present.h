/* What a writer asks as each transaction begins, so that it can trust what it has cached. */
#pragma once

#include "base/buffer.h"
#include "game/uptime.h"
#include "store/db/db.h"
#include "store/db/ids.h"

enum {
    PRESENT_MAX_CHANGED = 512
};

/* Start with a zeroed one. */
struct present {
    struct moment now;
    db_stamp_t stamp; /* of every row that this transaction writes */

    /* The players whose row was updated, or who lost a token, since the last call. */
    int64_t changed[PRESENT_MAX_CHANGED];
    size_t changed_count;
    bool all_changed; /* there were too many, or it cannot tell */

    /* Where the last call left off. */
    struct buffer snapshot;
    uint64_t connection;
    db_stamp_t epoch; /* of the row in cache_epoch */
};

/*
 * It must be the transaction's first statement. To spare a round trip it also locks `games`, and
 * gives each one's stamp, or 0 if somebody else holds it. It never waits.
 */
enum error present_read(struct db *db, struct present *present, const struct ids *games,
                        db_stamp_t *stamps);
void present_finish(struct present *present);
