#include "store/tournaments/tournaments.h"

#include "base/choice.h"
#include "base/text.h"
#include "store/db/columns.h"
#include "store/games/games.h"
#include "store/games/heartbeat.h"
#include "store/tournaments/damage.h"
#include "store/tournaments/entrants.h"
#include "store/tournaments/pairings.h"

/* clang-format off */
#define SETTINGS_COLUMNS \
    "name, system, mode, opening, rated, per_move_s, initial_s, increment_s, minutes, rounds," \
    " both_sides, listed, bots, made_up_names"
#define STATE_COLUMNS \
    "stage, version, round, pairing_count, run_ms, resumed_at_ms, resumed_down_ms, check_at_ms"

/* What read_row reads, from the table or subquery called t. */
#define SELECT_ROWS(entrant_count, t) \
    "SELECT " MOMENT_COLUMNS ", id, code, organiser, created_at_ms, " \
    SETTINGS_COLUMNS ", " STATE_COLUMNS ", " entrant_count " AS entrant_count" \
    " FROM " t " t CROSS JOIN " MOMENT_TABLE " moment "
#define SELECT_LIST SELECT_ROWS( \
    "(SELECT count(*) FROM entrants WHERE tournament = t.id AND in_field AND entry <> 'removed')", \
    "tournaments")
/* clang-format on */

enum {
    CODE_ATTEMPTS = 8
};

enum error tournaments_not_found(const char *id)
{
    return FAIL_BECAUSE(ERR_NOT_FOUND, "tournament",
                        "There is no tournament with the id \"%.40s\".", id);
}

static enum error read_settings(struct db *db, struct tournament_settings *settings)
{
    int system;
    int opening;
    text_copy(settings->name, sizeof settings->name, db_read_text(db));
    TRY(choice_find("system", db_read_text(db), system_names, SYSTEM_COUNT, &system));
    settings->system = (enum system)system;

    struct terms *terms = &settings->terms;
    *terms = (struct terms){.first = MARK_X, .opponent = OPPONENT_LINK};
    TRY(mode_parse(db_read_text(db), &terms->mode));
    TRY(choice_find("opening", db_read_text(db), opening_rule_names, OPENING_RULE_COUNT, &opening));
    terms->opening = (enum opening_rule)opening;
    terms->rated = db_read_bool(db);
    terms->clock.per_move_s = (int)db_read_int(db);
    terms->clock.initial_s = (int)db_read_int(db);
    terms->clock.increment_s = (int)db_read_int(db);

    settings->minutes = (int)db_read_int(db);
    settings->rounds = (int)db_read_int(db);
    settings->both_sides = db_read_bool(db);
    settings->listed = db_read_bool(db);
    settings->bots = db_read_bool(db);
    settings->made_up_names = db_read_bool(db);
    return OK;
}

static enum error read_row(struct db *db, struct tournament *tournament)
{
    *tournament = (struct tournament){.as_of = heartbeat_read_moment(db)};
    text_copy(tournament->id, sizeof tournament->id, db_read_text(db));
    text_copy(tournament->code, sizeof tournament->code, db_read_text(db));
    tournament->organiser_id = db_read_int(db);
    tournament->created_at_ms = db_read_int(db);

    int stage;
    if (read_settings(db, &tournament->settings) != OK ||
        choice_find("stage", db_read_text(db), stage_names, STAGE_COUNT, &stage) != OK)
        return damage_report(tournament->id);
    tournament->stage = (enum stage)stage;
    tournament->version = (int)db_read_int(db);
    tournament->round = (int)db_read_int(db);
    tournament->pairing_count = (int)db_read_int(db);
    tournament->run_ms = db_read_int(db);
    tournament->resumed_at_ms = db_read_int(db);
    tournament->resumed_down_ms = db_read_int(db);
    tournament->check_at_ms = db_read_int(db);
    tournament->entrant_count = (int)db_read_int(db);
    return OK;
}

/* Leaves out any row that cannot be read. */
static enum error read_rows(struct db *db, struct arena *arena, struct tournaments *list)
{
    *list = (struct tournaments){.at = arena_alloc(arena, db_row_count(db) * sizeof *list->at)};
    while (db_next_row(db))
        list->count += read_row(db, &list->at[list->count]) == OK;
    return OK;
}

enum error tournaments_find(struct db *db, const char *id, struct tournament *tournament)
{
    static const char sql[] = SELECT_ROWS("0", "tournaments") "WHERE id = $1";
    if (!game_id_is_valid(id))
        return tournaments_not_found(id);
    TRY(db_run(db, sql, DB_PARAMS(id)));
    return db_next_row(db) ? read_row(db, tournament) : tournaments_not_found(id);
}

static enum error read_whole(struct db *db, struct arena *arena, const char *id,
                             struct tournament *tournament)
{
    TRY(tournaments_find(db, id, tournament));
    TRY(entrants_read(db, arena, 0, tournament));
    return pairings_read(db, arena, tournament);
}

enum error tournaments_find_whole(struct db *db, struct arena *arena, const char *id,
                                  struct tournament *tournament)
{
    TRY(db_begin_snapshot(db));
    return db_end(db, read_whole(db, arena, id, tournament));
}

enum error tournaments_list_by_code(struct db *db, struct arena *arena, const char *code,
                                    struct tournaments *list)
{
    TRY(db_run(db, SELECT_LIST "WHERE code = $1", DB_PARAMS(code)));
    return read_rows(db, arena, list);
}

enum error tournaments_list_on_show(struct db *db, struct arena *arena, int limit,
                                    struct tournaments *list)
{
    static const char sql[] = SELECT_LIST
        "WHERE listed AND stage <> 'finished'"
        "  AND NOT (SELECT banned FROM players WHERE players.id = organiser)"
        "  AND (stage = 'running' OR created_at_ms > moment.now_ms - 7 * 24 * 3600 * 1000) "
        "ORDER BY entrant_count DESC, created_at_ms DESC LIMIT $1";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(limit))));
    return read_rows(db, arena, list);
}

enum error tournaments_list_of(struct db *db, struct arena *arena, int64_t player_id, int limit,
                               struct tournaments *list)
{
    static const char sql[] = SELECT_LIST
        "WHERE id = ANY (ARRAY("
        "  (SELECT id FROM tournaments WHERE organiser = $1 ORDER BY created_at_ms DESC LIMIT $2)"
        "  UNION (SELECT tournament FROM entrants WHERE player_id = $1 AND in_field"
        "    AND entry <> 'removed' ORDER BY joined_at_ms DESC LIMIT $2)"
        ")) ORDER BY created_at_ms DESC LIMIT $2";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id), DB_INT(limit))));
    return read_rows(db, arena, list);
}

enum error tournaments_list_ids_of(struct db *db, struct arena *arena, int64_t player_id,
                                   struct ids *ids)
{
    static const char sql[] =
        "SELECT id FROM tournaments WHERE organiser = $1 AND stage <> 'finished' "
        "UNION SELECT tournament FROM entrants WHERE player_id = $1";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id))));
    games_read_ids(db, arena, ids);
    return OK;
}

enum error tournaments_list_due(struct db *db, struct arena *arena, const char *except,
                                struct ids *ids)
{
    static const char sql[] =
        "SELECT id FROM tournaments WHERE check_at_ms <= (SELECT steady_ms())"
        "  AND id <> ALL (string_to_array($1, ' ')) ORDER BY check_at_ms";
    TRY(db_run(db, sql, DB_PARAMS(except)));
    games_read_ids(db, arena, ids);
    return OK;
}

/* It has no vowels, so that it spells no word, and nothing that looks like 0 or 1. */
static void make_code(char code[static TOURNAMENT_CODE_SIZE])
{
    static const char letters[] = "BCDFGHJKMNPQRSTVWXZ346789";
    for (int i = 0; i < TOURNAMENT_CODE_SIZE - 1; i++)
        code[i] = letters[secret_number() % (sizeof letters - 1)];
    code[TOURNAMENT_CODE_SIZE - 1] = '\0';
}

enum error tournaments_create(struct db *db, const struct tournament_settings *settings,
                              int64_t organiser_id, char id[static TOURNAMENT_ID_SIZE])
{
    static const char sql[] =
        "INSERT INTO tournaments (id, code, organiser, created_at_ms, " SETTINGS_COLUMNS
        ") VALUES ($?, $?, $?, now_ms(), $?, $?, $?, $?, $?, $?, $?, $?, $?, $?, $?, $?, $?, $?) "
        "ON CONFLICT DO NOTHING RETURNING id";

    const struct terms *terms = &settings->terms;
    char mode[MODE_NAME_SIZE];
    mode_name(terms->mode, mode);
    for (int attempt = 0; attempt < CODE_ATTEMPTS; attempt++) {
        char code[TOURNAMENT_CODE_SIZE];
        make_code(code);
        secret_text(id, TOURNAMENT_ID_SIZE);
        TRY(db_run(db, sql,
                   DB_PARAMS(id, code, DB_INT(organiser_id), settings->name,
                             system_names[settings->system], mode,
                             opening_rule_names[terms->opening], DB_BOOL(terms->rated),
                             DB_INT(terms->clock.per_move_s), DB_INT(terms->clock.initial_s),
                             DB_INT(terms->clock.increment_s), DB_INT(settings->minutes),
                             DB_INT(settings->rounds), DB_BOOL(settings->both_sides),
                             DB_BOOL(settings->listed), DB_BOOL(settings->bots),
                             DB_BOOL(settings->made_up_names))));
        if (db_next_row(db))
            return OK;
    }
    return FAIL(ERR_UNAVAILABLE, "No free code was found for the tournament; try again.");
}

enum error tournaments_lock(struct db *db, struct arena *arena, const struct ids *ids,
                            struct tournaments *locked, struct ids *unreadable)
{
    static const char sql[] =
        "WITH locked AS MATERIALIZED ("
        "  SELECT * FROM tournaments WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP "
        "LOCKED) " SELECT_ROWS("0", "locked");
    struct columns wanted = columns_of_texts(ids->at, ids->count);
    TRY(columns_run(&wanted, db, sql));

    size_t count = db_row_count(db);
    *locked = (struct tournaments){.at = arena_alloc(arena, count * sizeof *locked->at)};
    *unreadable = (struct ids){.at = arena_alloc(arena, count * sizeof *unreadable->at)};
    while (db_next_row(db)) {
        struct tournament *tournament = &locked->at[locked->count];
        if (read_row(db, tournament) == OK)
            locked->count++;
        else
            unreadable->at[unreadable->count++] = arena_printf(arena, "%s", tournament->id);
    }
    return OK;
}

enum error tournaments_update(struct db *db, const struct tournament *const *tournaments,
                              size_t count)
{
    static const char sql[] =
        "UPDATE tournaments t SET (" STATE_COLUMNS
        ") = (u.stage, u.version, u.round,"
        "  u.pairing_count, u.run_ms, u.resumed_at_ms, u.resumed_down_ms, u.check_at_ms) "
        "FROM unnest($1::text[], $2::text[], $3::int[], $4::int[], $5::int[], $6::int8[],"
        "  $7::int8[], $8::int8[], $9::int8[]) AS u (id, " STATE_COLUMNS
        ") "
        "WHERE t.id = u.id AND t.id = ANY ($1)";

    struct columns rows = {.count = 9};
    for (size_t i = 0; i < count; i++) {
        const struct tournament *tournament = tournaments[i];
        columns_add(&rows, tournament->id);
        columns_add(&rows, stage_names[tournament->stage]);
        columns_add_int(&rows, tournament->version);
        columns_add_int(&rows, tournament->round);
        columns_add_int(&rows, tournament->pairing_count);
        columns_add_int(&rows, tournament->run_ms);
        columns_add_int(&rows, tournament->resumed_at_ms);
        columns_add_int(&rows, tournament->resumed_down_ms);
        columns_add_optional_int(&rows, tournament->check_at_ms);
    }
    return count > 0 ? columns_defer(&rows, db, sql) : OK;
}

enum error tournaments_touch(struct db *db, const char *id)
{
    static const char sql[] =
        "UPDATE tournaments SET version = version + 1,"
        "  check_at_ms = CASE WHEN stage = 'running' THEN steady_ms() ELSE check_at_ms END "
        "WHERE id = $1";
    return db_defer(db, sql, DB_PARAMS(id));
}
