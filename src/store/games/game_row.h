/*
 * For src/store/: a game as a row, in both directions.
 *
 * A stored field is one line in one of the tables below. The SQL, the reader and the writer all
 * follow from it. A line gives the column, its SQL type, how it is converted (a pair of functions
 * read_NAME and write_NAME in game_row.c), and the member of `struct game`.
 */
#pragma once

#include "game/game.h"
#include "store/db/columns.h"
#include "store/games/heartbeat.h"
#include "store/players/players.h"

/* clang-format off */

/* What is written once, when the game is made. */
#define GAME_ORIGIN_FIELDS(X) \
    X("mode",            "text",        mode,           terms.mode) \
    X("first",           "mark",        mark,           terms.first) \
    X("opening",         "text",        opening_rule,   terms.opening) \
    X("start_ply",       "int2",        int,            terms.start_ply) \
    X("opponent",        "opponent",    opponent,       terms.opponent) \
    X("level",           "int2",        int,            terms.level) \
    X("per_move_s",      "int",         int,            terms.clock.per_move_s) \
    X("initial_s",       "int",         int,            terms.clock.initial_s) \
    X("increment_s",     "int",         int,            terms.clock.increment_s) \
    X("rated",           "bool",        bool,           terms.rated) \
    X("previous",        "text",        id,             previous) \
    X("tournament",      "text",        id,             tournament) \
    X("earlier_draws",   "int",         int,            earlier.draws) \
    X("invitee",         "int8",        optional_int64, invitee.id) \
    X("created_at_ms",   "int8",        int64,          created_at_ms)

/* What can change. Most moves change only the first part, and then only that is written. */
#define GAME_STATE_FIELDS(X) GAME_MOVE_FIELDS(X) GAME_EVENT_FIELDS(X)

#define GAME_MOVE_FIELDS(X) \
    X("version",         "int",         int,            version) \
    X("moves",           "cell_list",   moves,          position) \
    X("x_left_ms",       "int8",        int64,          timing.left_ms[MARK_X]) \
    X("o_left_ms",       "int8",        int64,          timing.left_ms[MARK_O]) \
    X("since_at_ms",     "int8",        int64,          timing.since_at_ms) \
    X("check_at_ms",     "int8",        optional_int64, timing.check_at_ms)

#define GAME_EVENT_FIELDS(X) \
    X("status",          "game_status", status,         status) \
    X("opening_length",  "int2",        int,            opening.length) \
    X("opening_choice",  "mark",        mark,           opening.chosen) \
    X("winner",          "mark",        mark,           result.winner) \
    X("ending",          "text",        ending,         result.ending) \
    X("ended_at_ms",     "int8",        optional_int64, ended_at_ms) \
    X("draw_offer",      "mark",        mark,           offers[OFFER_DRAW]) \
    X("takeback_offer",  "mark",        mark,           offers[OFFER_TAKEBACK]) \
    X("rematch_offer",   "mark",        mark,           offers[OFFER_REMATCH]) \
    X("last_offer",      "text",        last_offer,     last_offer) \
    X("aborted",         "text",        abort_cause,    aborted) \
    X("rematch",         "text",        id,             rematch) \
    X("over_win_limit",  "bool",        bool,           over_win_limit) \
    X("credited_ms",     "int8",        int64,          timing.credited_ms) \
    X("down_ms",         "int8",        int64,          timing.down_ms) \
    GAME_SIDE_FIELDS(X, "x", MARK_X) \
    GAME_SIDE_FIELDS(X, "o", MARK_O)

/* What belongs to one side, besides its clock. A swap in the opening exchanges it. */
#define GAME_SIDE_FIELDS(X, side, mark) \
    X(side "_player",        "int8",    optional_int64, players[mark].id) \
    X(side "_label",         "text",    name,           labels[mark]) \
    X(side "_reactions",     "text",    reactions,      reactions[mark]) \
    X(side "_away_at_ms",    "int8",    optional_int64, seats[mark].away_at_ms) \
    X(side "_provisional",   "bool",    bool,           seats[mark].provisional) \
    X(side "_rating_before", "int2",    optional_int,   ratings[mark].before) \
    X(side "_rating_after",  "int2",    optional_int,   ratings[mark].after) \
    X("earlier_" side "_wins", "int",   int,            earlier.wins[mark])

#define FIELD_AS_COLUMN(column, type, form, member) ", " column
#define FIELD_AS_COLUMN_OF_G(column, type, form, member) ", g." column
#define FIELD_AS_ARRAY(column, type, form, member) ", unnest($?::" type "[])"
#define FIELD_AS_LETTER(column, type, form, member) "."

/* What game_row_read reads: "SELECT " GAME_COLUMNS " FROM games g " GAME_JOINS " WHERE …". */
#define GAME_COLUMNS \
    MOMENT_COLUMNS ", g.id" \
    GAME_ORIGIN_FIELDS(FIELD_AS_COLUMN_OF_G) GAME_STATE_FIELDS(FIELD_AS_COLUMN_OF_G) \
    ", " PLAYER_COLUMNS("x") ", " PLAYER_COLUMNS("o")

#define GAME_JOINS GAME_SEAT_JOIN("x") GAME_SEAT_JOIN("o") " CROSS JOIN " MOMENT_TABLE " moment "

/*
 * An invitee is read through the seat that is kept for them, which saves a third join. OFFSET 0
 * forces a lookup: a plan made while there were few players would otherwise read them all.
 */
#define GAME_SEAT_JOIN(side) \
    " LEFT JOIN LATERAL (SELECT * FROM players" \
    "  WHERE id = coalesce(g." side "_player, g.invitee) OFFSET 0) " side " ON true"

/* Whether game `g` is in the lobby, and its host has not left. It is written to match the index. */
#define GAME_IS_SEEKING \
    "g.status = 'waiting' AND g.opponent = 'anyone' AND coalesce(g.x_away_at_ms, g.o_away_at_ms) IS NULL"

/* Whether a game belongs to a tournament that is shown on the site. */
#define GAME_IS_LISTED "tournament IS NOT NULL AND (SELECT listed FROM tournaments WHERE id = tournament)"

/* The open games in which player $1 has one side. The comparison is written to match the index. */
#define FROM_OPEN_GAMES(player) " FROM games WHERE " player " = $1 AND (ended_at_ms IS NULL) = true"

/* The challenges to player $1. */
#define FROM_CHALLENGES " FROM games WHERE invitee = $1 AND status = 'waiting'"

/* The id and one table of fields: their columns, and a query that makes rows of their arrays. */
#define GAME_COLUMNS_OF(FIELDS) "id" FIELDS(FIELD_AS_COLUMN)
#define GAME_ROWS_OF(FIELDS) "SELECT unnest($?::text[])" FIELDS(FIELD_AS_ARRAY)
#define GAME_ALL_FIELDS(X) GAME_STATE_FIELDS(X) GAME_ORIGIN_FIELDS(X)

/* clang-format on */

/* The length of a text with a letter for each field, whose NUL stands for the id. */
#define GAME_COUNT_OF(FIELDS) ((int)sizeof(FIELDS(FIELD_AS_LETTER)))
_Static_assert(GAME_COUNT_OF(GAME_ALL_FIELDS) <= MAX_COLUMNS, "Raise MAX_COLUMNS.");

/*
 * Reads the game as it was stored, for changing it. A row that is damaged, or that a newer version
 * wrote, fails with ERR_INTERNAL, and only the game's id is set.
 */
enum error game_row_read(struct db *db, struct game *game);
enum error game_row_unreadable(const char *id);

/* Reads the game for showing it, with what its clocks are owed for an outage. */
enum error game_row_read_shown(struct db *db, struct game *game);

/* Each adds the id and one table of fields. */
void game_row_add_move(struct columns *columns, const struct game *game);
void game_row_add_state(struct columns *columns, const struct game *game);
void game_row_add_all(struct columns *columns, const struct game *game);

/* Whether two games have the same GAME_EVENT_FIELDS. Padding can make it say no, but never yes. */
bool game_row_has_same_events(const struct game *a, const struct game *b);
