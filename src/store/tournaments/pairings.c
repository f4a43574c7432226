#include "store/tournaments/pairings.h"

#include "base/choice.h"
#include "base/text.h"
#include "store/games/game_row.h"
#include "store/tournaments/damage.h"

static enum error read_result(struct db *db, enum result *result)
{
    const char *text = db_read_text(db);
    int choice = RESULT_OPEN;
    if (text[0])
        TRY(choice_find("result", text, result_names, RESULT_COUNT, &choice));
    *result = (enum result)choice;
    return OK;
}

static enum error read_row(struct db *db, const struct tournament *tournament,
                           struct pairing *pairing)
{
    pairing->round = (int)db_read_int(db);
    int x = pairing->sides[MARK_X] = (int)db_read_int(db);
    int o = pairing->sides[MARK_O] = (int)db_read_int(db);
    if (x < 0 || o < NO_ENTRANT || MAX(x, o) >= tournament->entrant_count)
        return FAIL(ERR_INTERNAL, "A pairing of tournament %s names no entrant.", tournament->id);

    text_copy(pairing->game, sizeof pairing->game, db_read_text(db));
    TRY(read_result(db, &pairing->played));
    TRY(read_result(db, &pairing->corrected));
    pairing->absent = (int)db_read_int(db);
    pairing->swapped = db_read_bool(db);
    pairing->ended_at_ms = db_read_int(db);
    return OK;
}

enum error pairings_read(struct db *db, struct arena *arena, struct tournament *tournament)
{
    static const char sql[] =
        "SELECT round, x_entrant, coalesce(o_entrant, -1), game, played, corrected,"
        "  coalesce(absent, -1), swapped, ended_at_ms "
        "FROM pairings WHERE tournament = $1 ORDER BY number";
    TRY(db_run(db, sql, DB_PARAMS(tournament->id)));

    tournament->pairings = arena_alloc(arena, db_row_count(db) * sizeof *tournament->pairings);
    tournament->pairing_count = 0;
    while (db_next_row(db)) {
        if (read_row(db, tournament, &tournament->pairings[tournament->pairing_count++]) != OK)
            return damage_report(tournament->id);
    }
    return OK;
}

enum error pairings_list_games(struct db *db, struct arena *arena, const char *tournament_id,
                               int entrant, bool only_open, int limit, struct ids *ids)
{
    static const char sql[] =
        "SELECT game FROM pairings WHERE tournament = $1 AND o_entrant IS NOT NULL"
        "  AND $2 IN (-1, x_entrant, o_entrant) AND (played = 'open' OR NOT $3) "
        "ORDER BY number DESC LIMIT $4";
    TRY(db_run(db, sql,
               DB_PARAMS(tournament_id, DB_INT(entrant), DB_BOOL(only_open), DB_INT(limit))));
    games_read_ids(db, arena, ids);
    return OK;
}

enum error pairings_read_games(struct db *db, struct arena *arena, const char *tournament_id,
                               int first, int count, struct games *games)
{
    static const char sql[] =
        "SELECT " GAME_COLUMNS " FROM pairings p JOIN games g ON g.id = p.game" GAME_JOINS
        "WHERE p.tournament = $1 AND p.number >= $2 AND p.number < $3 ORDER BY p.number";
    TRY(db_run(db, sql, DB_PARAMS(tournament_id, DB_INT(first), DB_INT(first + count))));
    games_read_shown(db, arena, games);
    return OK;
}

enum error pairings_insert(struct db *db, const struct tournament *tournament,
                           const struct pairing *pairings, int count)
{
    static const char sql[] =
        "INSERT INTO pairings (tournament, number, round, x_entrant, o_entrant, game, played) "
        "SELECT * FROM unnest($?::text[], $?::int[], $?::int[], $?::int[], $?::int[], $?::text[],"
        "  $?::text[])";

    struct columns rows = {.count = 7};
    for (int i = 0; i < count; i++) {
        const struct pairing *pairing = &pairings[i];
        columns_add(&rows, tournament->id);
        columns_add_int(&rows, tournament->pairing_count + i);
        columns_add_int(&rows, pairing->round);
        columns_add_int(&rows, pairing->sides[MARK_X]);
        columns_add(&rows, tournament_is_bye(pairing) ? NULL : DB_INT(pairing->sides[MARK_O]));
        columns_add_optional(&rows, pairing->game);
        columns_add(&rows, result_names[pairing->played]);
    }
    return count > 0 ? columns_defer(&rows, db, sql) : OK;
}

enum error pairings_record(struct db *db, struct game *const *games, size_t count)
{
    static const char sql[] =
        "UPDATE pairings p SET ended_at_ms = e.ended_at_ms, swapped = e.swapped, played = e.played,"
        "  absent = CASE WHEN NOT e.no_show THEN NULL"
        "    WHEN e.played = 'x' THEN o_entrant ELSE x_entrant END "
        "FROM unnest($?::text[], $?::int8[], $?::bool[], $?::text[], $?::bool[])"
        "  AS e (game, ended_at_ms, swapped, played, no_show) "
        "WHERE p.game = e.game";

    struct columns rows = {.count = 5};
    for (size_t i = 0; i < count; i++) {
        const struct game *game = games[i];
        bool no_show = game->result.ending == ENDING_TIMEOUT && !game_both_have_moved(game);
        columns_add(&rows, game->id);
        columns_add_int(&rows, uptime_steady_ms(game->as_of));
        columns_add(&rows, DB_BOOL(opening_has_swapped(game->opening, &game->position)));
        columns_add(&rows, result_names[tournament_result_of_game(game)]);
        columns_add(&rows, DB_BOOL(no_show));
    }
    return columns_defer(&rows, db, sql);
}

enum error pairings_correct(struct db *db, const char *tournament_id, const char *game_id,
                            enum result result)
{
    static const char find_sql[] =
        "SELECT tournament, played, swapped FROM pairings WHERE game = $1";
    TRY(db_run(db, find_sql, DB_PARAMS(game_id)));
    if (!db_next_row(db) || !text_equal(db_read_text(db), tournament_id))
        return FAIL(ERR_NOT_FOUND, "The tournament has no game with the id \"%.40s\".", game_id);

    enum result played;
    TRY(read_result(db, &played));
    if (played == RESULT_OPEN)
        return FAIL_BECAUSE(ERR_NOT_ALLOWED, "still_playing",
                            "A result can be corrected only once the game has ended.");
    if (db_read_bool(db))
        result = tournament_swap_result(result);

    bool stands = result == RESULT_OPEN || result == played;
    return db_defer(db, "UPDATE pairings SET corrected = $2 WHERE game = $1",
                    DB_PARAMS(game_id, stands ? NULL : result_names[result]));
}
