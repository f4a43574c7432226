#include "store/tournaments/entrants.h"

#include "base/choice.h"
#include "base/text.h"
#include "store/db/columns.h"
#include "store/tournaments/damage.h"

#define ENTRANT_COLUMNS "player_id, name, name_locked, bot, entry, in_field, joined_at_ms"

static enum error read_row(struct db *db, struct entrant *entrant)
{
    entrant->player_id = db_read_int(db);
    text_copy(entrant->name, sizeof entrant->name, db_read_text(db));
    entrant->name_locked = db_read_bool(db);
    entrant->bot = db_read_bool(db);
    int entry;
    TRY(choice_find("entry", db_read_text(db), entry_names, ENTRY_COUNT, &entry));
    entrant->entry = (enum entry)entry;
    entrant->in_field = db_read_bool(db);
    entrant->joined_at_ms = db_read_int(db);
    return OK;
}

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
        if (read_row(db, &entrants[count++]) != OK)
            return damage_report(tournament->id);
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

enum error entrants_list_of(struct db *db, struct arena *arena, int64_t player_id,
                            struct player_entries *entries)
{
    static const char sql[] =
        "SELECT tournament, " ENTRANT_COLUMNS " FROM entrants WHERE player_id = $1";
    TRY(db_run(db, sql, DB_PARAMS(DB_INT(player_id))));

    *entries =
        (struct player_entries){.at = arena_alloc(arena, db_row_count(db) * sizeof *entries->at)};
    while (db_next_row(db)) {
        struct player_entry *entry = &entries->at[entries->count++];
        text_copy(entry->tournament, sizeof entry->tournament, db_read_text(db));
        entry->is_readable = read_row(db, &entry->entrant) == OK;
    }
    return OK;
}

enum error entrants_write_drops(struct db *db, const struct player_entries *entries)
{
    static const char sql[] =
        "UPDATE entrants e SET entry = u.entry, in_field = u.in_field,"
        "  name_key = CASE WHEN u.is_shown THEN name_key END "
        "FROM unnest($?::text[], $?::int8[], $?::text[], $?::bool[], $?::bool[])"
        "  AS u (tournament, player_id, entry, in_field, is_shown) "
        "WHERE e.tournament = u.tournament AND e.player_id = u.player_id";

    struct columns rows = {.count = 5};
    for (size_t i = 0; i < entries->count; i++) {
        const struct entrant *entrant = &entries->at[i].entrant;
        columns_add(&rows, entries->at[i].tournament);
        columns_add_int(&rows, entrant->player_id);
        columns_add(&rows, entry_names[entrant->entry]);
        columns_add(&rows, DB_BOOL(entrant->in_field));
        columns_add(&rows, DB_BOOL(tournament_shows(entrant)));
    }
    return entries->count > 0 ? columns_defer(&rows, db, sql) : OK;
}

enum error entrants_rename_player(struct db *db, int64_t player_id, const struct name *name)
{
    static const char sql[] =
        "UPDATE entrants SET name = $2, name_locked = true,"
        "  name_key = CASE WHEN name_key IS NOT NULL THEN nullif($3, '') END WHERE player_id = $1";
    return db_defer(db, sql, DB_PARAMS(DB_INT(player_id), name->text, name->key));
}
