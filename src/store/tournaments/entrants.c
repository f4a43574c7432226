#include "store/tournaments/entrants.h"

#include "base/choice.h"
#include "base/text.h"

#define ENTRANT_COLUMNS "player_id, name, name_locked, bot, entry, in_field, joined_at_ms"

enum error entrants_read(struct db *db, struct arena *arena, int spare,
                         struct tournament *tournament)
{
    static const char sql[] =
        "SELECT " ENTRANT_COLUMNS " FROM entrants WHERE tournament = $1 ORDER BY number";
    TRY(db_run(db, sql, DB_PARAMS(tournament->id)));

    struct entrant *entrants =
        arena_alloc(arena, (db_row_count(db) + (size_t)spare) * sizeof *entrants);
    int count = 0;
    while (db_next_row(db)) {
        struct entrant *entrant = &entrants[count++];
        entrant->player_id = db_read_int(db);
        text_copy(entrant->name, sizeof entrant->name, db_read_text(db));
        entrant->name_locked = db_read_bool(db);
        entrant->bot = db_read_bool(db);
        int entry;
        TRY(choice_find("entry", db_read_text(db), entry_names, ENTRY_COUNT, &entry));
        entrant->entry = (enum entry)entry;
        entrant->in_field = db_read_bool(db);
        entrant->joined_at_ms = db_read_int(db);
    }
    tournament->entrants = entrants;
    tournament->entrant_count = count;
    return OK;
}

enum error entrants_name_is_taken(struct db *db, const struct tournament *tournament,
                                  int64_t player_id, const struct name *name, bool *taken)
{
    static const char sql[] =
        "SELECT FROM entrants WHERE tournament = $1 AND name_key = $2 AND player_id <> $3";
    TRY(db_run(db, sql, DB_PARAMS(tournament->id, name->key, DB_INT(player_id))));
    *taken = db_next_row(db);
    return OK;
}

enum error entrants_write(struct db *db, const struct tournament *tournament,
                          const struct entrant *entrant, const char *name_key)
{
    static const char sql[] = "INSERT INTO entrants (tournament, number, name_key, " ENTRANT_COLUMNS
                              ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) "
                              "ON CONFLICT (tournament, number) DO UPDATE"
                              "  SET name_key = nullif(coalesce($3, entrants.name_key), ''),"
                              "    (" ENTRANT_COLUMNS ") = ($4, $5, $6, $7, $8, $9, $10)";
    return db_defer(db, sql,
                    DB_PARAMS(tournament->id, DB_INT(entrant - tournament->entrants),
                              tournament_shows(entrant) ? name_key : "", DB_INT(entrant->player_id),
                              entrant->name, DB_BOOL(entrant->name_locked), DB_BOOL(entrant->bot),
                              entry_names[entrant->entry], DB_BOOL(entrant->in_field),
                              DB_INT(entrant->joined_at_ms)));
}
