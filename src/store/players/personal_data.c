#include "store/players/personal_data.h"

enum {
    ROWS_IN_A_PART = 2000
};

/* clang-format off */

/* A query's rows as JSON, a part at a time. $1 is the player. */
#define ROWS(query) "SELECT to_json(r) FROM (" query " OFFSET $2 LIMIT $3) r"
#define AS_TIME(ms) "to_timestamp(" ms " / 1000.0)"

static const struct section {
    const char *name;
    const char *sql;
} sections[] = {
    {"account", ROWS(
        "SELECT created_at, named_at, password_hash IS NOT NULL AS has_password, takes_challenges,"
        "  moderator, banned, unranked, name_locked FROM players WHERE id = $1")},
    {"sessions", ROWS(
        "SELECT created_at FROM tokens WHERE player_id = $1 ORDER BY created_at")},
    {"standings", ROWS(
        "SELECT mode, rating, deviation, volatility, wins, draws, losses"
        "  FROM standings WHERE player_id = $1 ORDER BY mode")},
    {"ratings", ROWS(
        "SELECT mode, " AS_TIME("at_ms") " AS at, rating"
        "  FROM rating_points WHERE player_id = $1 ORDER BY mode, number")},
    {"puzzle_record", ROWS(
        "SELECT rating, deviation, volatility, " AS_TIME("nullif(rated_at_ms, 0)") " AS rated_at,"
        "  tried, solved, streak, best_streak, days, date 'epoch' + nullif(last_day, 0) AS last_day"
        "  FROM solvers WHERE player_id = $1")},
    {"puzzle_tries", ROWS(
        "SELECT puzzle, outcome, rating_change, " AS_TIME("at_ms") " AS at"
        "  FROM first_tries WHERE player_id = $1 ORDER BY puzzle")},
    {"blocks", ROWS(
        "SELECT (SELECT name FROM players WHERE id = blocked_id)"
        "  FROM blocks WHERE player_id = $1 ORDER BY blocked_id")},
    {"tournaments_entered", ROWS(
        "SELECT tournament, name, entry, " AS_TIME("joined_at_ms") " AS joined_at"
        "  FROM entrants WHERE player_id = $1 ORDER BY joined_at_ms, tournament")},
    {"tournaments_organised", ROWS(
        "SELECT id, name, " AS_TIME("created_at_ms") " AS created_at"
        "  FROM tournaments WHERE organiser = $1 ORDER BY created_at_ms, id")},
    {"online", ROWS(
        "SELECT " AS_TIME("until_ms") " AS until"
        "  FROM online_players WHERE player_id = $1 ORDER BY server_id")},
    {"subscriptions", ROWS(
        "SELECT split_part(endpoint, '/', 3) AS push_service, site,"
        "  " AS_TIME("created_at_ms") " AS created_at"
        "  FROM push_subscriptions WHERE player_id = $1 ORDER BY endpoint")},
    {"reminders", ROWS(
        "SELECT game_id AS game, ply, told FROM reminders WHERE player_id = $1 ORDER BY game_id")},
    {"moderation", ROWS(
        "SELECT " AS_TIME("at_ms") " AS at, action, old_name"
        "  FROM moderation_log WHERE player_id = $1 ORDER BY id")},
};

/* clang-format on */

enum error personal_data_read(struct db *db, int64_t player_id, struct personal_data_cursor *cursor,
                              struct buffer *json, bool *done)
{
    const struct section *section = &sections[cursor->section];
    TRY(db_run(db, section->sql,
               DB_PARAMS(DB_INT(player_id), DB_INT(cursor->rows), DB_INT(ROWS_IN_A_PART))));
    if (cursor->rows == 0)
        buffer_printf(json, "\"%s\":[", section->name);
    while (db_next_row(db))
        buffer_printf(json, "%s%s", cursor->rows++ > 0 ? "," : "", db_read_text(db));

    if (db_row_count(db) < ROWS_IN_A_PART) {
        buffer_add_text(json, "],\n");
        *cursor = (struct personal_data_cursor){.section = cursor->section + 1};
    }
    *done = cursor->section == COUNT_OF(sections);
    return OK;
}
