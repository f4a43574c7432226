/* The time that all servers agree on, and their outages. game/uptime.h has the rules. */
#pragma once

#include "base/arena.h"
#include "game/uptime.h"
#include "store/db/db.h"
#include "store/db/ids.h"

/*
 * Records a server's beat, of which it fills in `others_at_ms` and `has_clocks`. It commits as a
 * move does, so whatever holds up moves holds it up too.
 */
enum error heartbeat_record(struct db *db, int64_t server_id, struct beat beat);

/* Says that a server has stopped, so that its silence is not taken for an outage. */
enum error heartbeat_leave(struct db *db, int64_t server_id);

/* Whether a table could grow. A heartbeat cannot tell, since it reuses its own page. */
bool heartbeat_has_room(struct db *db);

enum error heartbeat_read(struct db *db, struct moment *now);

/*
 * Looks at the `limit` newest timed games below `*below_serial`, and lists those that have not been
 * credited with all of `down_ms`. It moves `*below_serial` on, to 0 at the end.
 */
enum error heartbeat_list_uncredited(struct db *db, struct arena *arena, int64_t down_ms,
                                     int64_t *below_serial, int limit, struct ids *ids);

/* For src/store/: "SELECT " MOMENT_COLUMNS " FROM " MOMENT_TABLE " moment", and its reader. */
#define MOMENT_COLUMNS                                                                             \
    "moment.now_ms, moment.beat_at_ms, moment.pause_ms, moment.down_ms, moment.set_back_ms"
#define MOMENT_TABLE "(SELECT * FROM now_ms(), heartbeat WHERE only_row LIMIT 1)"
struct moment heartbeat_read_moment(struct db *db);

/* The failure for such a query that gave no row. */
enum error heartbeat_is_lost(void);
