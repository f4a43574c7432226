/* For this folder: a game as a row, in both directions. */
#pragma once

#include "game/game.h"
#include "store/db/columns.h"
#include "store/games/heartbeat.h"
#include "store/players/players.h"

/* clang-format off */

/* What game_row_read reads: "SELECT " GAME_COLUMNS " FROM games g " GAME_JOINS " WHERE …". */
#define GAME_COLUMNS                                                                               \
    "moment.now_ms, moment.down_ms, g.id, "                                                        \
    "g.mode, g.first, g.opponent, g.rated, g.level, g.per_move_s, g.initial_s, g.increment_s, "    \
    "g.previous, g.earlier_x_wins, g.earlier_o_wins, g.earlier_draws, g.created_at_ms, "           \
    "g.status, g.version, g.moves, g.winner, g.ending, g.ended_at_ms, "                            \
    "g.draw_offer, g.takeback_offer, g.rematch_offer, g.rematch, "                                 \
    "g.credited_ms, g.since_at_ms, g.down_ms, g.check_at_ms, "                                     \
    PLAYER_COLUMNS("x") ", g.x_label, g.x_left_ms, g.x_rating_before, g.x_rating_after, "          \
    PLAYER_COLUMNS("o") ", g.o_label, g.o_left_ms, g.o_rating_before, g.o_rating_after"

#define GAME_JOINS                                                                                 \
    " LEFT JOIN players x ON x.id = g.x_player LEFT JOIN players o ON o.id = g.o_player"           \
    " CROSS JOIN " MOMENT_TABLE " moment "

/* What game_row_add_state adds, and the parameters that carry it. */
#define GAME_STATE_COLUMNS                                                                         \
    "id, status, version, moves, winner, ending, ended_at_ms, "                                    \
    "draw_offer, takeback_offer, rematch_offer, rematch, "                                         \
    "credited_ms, since_at_ms, down_ms, check_at_ms, "                                             \
    "x_player, x_label, x_left_ms, x_rating_before, x_rating_after, "                              \
    "o_player, o_label, o_left_ms, o_rating_before, o_rating_after"
#define GAME_STATE_ARRAYS                                                                          \
    "$1::text[], $2::game_status[], $3::int[], $4::cell_list[], $5::mark[], $6::text[], "          \
    "$7::int8[], $8::mark[], $9::mark[], $10::mark[], $11::text[], "                               \
    "$12::int8[], $13::int8[], $14::int8[], $15::int8[], "                                         \
    "$16::int8[], $17::text[], $18::int8[], $19::int2[], $20::int2[], "                            \
    "$21::int8[], $22::text[], $23::int8[], $24::int2[], $25::int2[]"

/* What game_row_add_origin adds after that. */
#define GAME_ORIGIN_COLUMNS                                                                        \
    "mode, first, opponent, rated, level, per_move_s, initial_s, increment_s, "                    \
    "previous, earlier_x_wins, earlier_o_wins, earlier_draws, created_at_ms"
#define GAME_ORIGIN_ARRAYS                                                                         \
    "$26::text[], $27::mark[], $28::opponent[], $29::bool[], $30::int2[], "                        \
    "$31::int[], $32::int[], $33::int[], "                                                         \
    "$34::text[], $35::int[], $36::int[], $37::int[], $38::int8[]"

/* clang-format on */

enum {
    GAME_STATE_COUNT = 25,
    GAME_ORIGIN_COUNT = 13
};

/* Reads the game as it was stored, for changing it. */
enum error game_row_read(struct db *db, struct game *game);

/* Reads the game for showing it, with what its clocks are owed for an outage. */
enum error game_row_read_shown(struct db *db, struct game *game);

void game_row_add_state(struct columns *columns, const struct game *game);
void game_row_add_origin(struct columns *columns, const struct game *game);
