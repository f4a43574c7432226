#include "store/games/game_row.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/text.h"
#include "game/timing.h"

static enum mark read_mark(struct db *db)
{
    char letter = db_read_text(db)[0];
    if (letter == '\0')
        return MARK_NONE;
    return letter == 'x' ? MARK_X : MARK_O;
}

/* The column's type allows only these names. */
static int read_choice(struct db *db, const char *const *names, int count)
{
    const char *text = db_read_text(db);
    int choice = 0;
    while (choice + 1 < count && !text_equal(names[choice], text))
        choice++;
    return choice;
}

static enum ending read_ending(struct db *db)
{
    const char *text = db_read_text(db);
    for (enum ending ending = ENDING_LINE; ending <= ENDING_AGREEMENT; ending++) {
        if (text_equal(ending_name(ending), text))
            return ending;
    }
    return ENDING_NONE;
}

static void read_id(struct db *db, char id[static GAME_ID_SIZE])
{
    text_copy(id, GAME_ID_SIZE, db_read_text(db));
}

static enum error read_origin(struct db *db, struct game *game)
{
    struct terms *terms = &game->terms;
    TRY(mode_parse(db_read_text(db), &terms->mode));
    terms->first = read_mark(db);
    terms->opponent = (enum opponent)read_choice(db, opponent_names, OPPONENT_COUNT);
    terms->rated = db_read_bool(db);
    terms->level = (int)db_read_int(db);
    terms->clock.per_move_s = (int)db_read_int(db);
    terms->clock.initial_s = (int)db_read_int(db);
    terms->clock.increment_s = (int)db_read_int(db);

    read_id(db, game->previous);
    game->earlier.wins[MARK_X] = (int)db_read_int(db);
    game->earlier.wins[MARK_O] = (int)db_read_int(db);
    game->earlier.draws = (int)db_read_int(db);
    game->created_at_ms = db_read_int(db);
    return OK;
}

/* Replays an array such as {4,0,8}. */
static enum error read_moves(struct db *db, struct game *game)
{
    position_start(&game->position, game->terms.mode, game->terms.first);
    const char *next = db_read_text(db) + 1;
    while (*next != '}' && *next != '\0') {
        char *end;
        TRY(position_play(&game->position, (cell_t)strtol(next, &end, 10)));
        next = end + 1;
    }
    return OK;
}

static void read_side(struct db *db, struct game *game, enum mark mark)
{
    players_read(db, &game->players[mark]);
    text_copy(game->labels[mark], sizeof game->labels[mark], db_read_text(db));
    game->timing.left_ms[mark] = db_read_int(db);
    game->ratings[mark].before = (int)db_read_int(db);
    game->ratings[mark].after = (int)db_read_int(db);
}

static enum error read_state(struct db *db, struct game *game)
{
    game->status = (enum status)read_choice(db, status_names, STATUS_COUNT);
    game->version = (int)db_read_int(db);
    TRY(read_moves(db, game));
    game->result.winner = read_mark(db);
    game->result.ending = read_ending(db);
    game->ended_at_ms = db_read_int(db);
    for (int offer = 0; offer < OFFER_COUNT; offer++)
        game->offers[offer] = read_mark(db);
    read_id(db, game->rematch);

    game->timing.credited_ms = db_read_int(db);
    game->timing.since_at_ms = db_read_int(db);
    game->timing.down_ms = db_read_int(db);
    game->timing.check_at_ms = db_read_int(db);
    read_side(db, game, MARK_X);
    read_side(db, game, MARK_O);
    return OK;
}

enum error game_row_read(struct db *db, struct game *game)
{
    game->as_of = heartbeat_read_moment(db);
    read_id(db, game->id);
    if (read_origin(db, game) == OK && read_state(db, game) == OK)
        return OK;

    log_warning("game %s cannot be replayed: %s", game->id, error_detail());
    return FAIL(ERR_INTERNAL, "Game %s is damaged in the database.", game->id);
}

enum error game_row_read_shown(struct db *db, struct game *game)
{
    TRY(game_row_read(db, game));
    timing_advance(game, game->as_of);
    return OK;
}

static void add_moves(struct columns *columns, const struct cells *moves)
{
    struct buffer array = {0};
    buffer_add_char(&array, '{');
    for (int i = 0; i < moves->count; i++) {
        if (i > 0)
            buffer_add_char(&array, ',');
        buffer_add_text(&array, DB_INT(moves->at[i]));
    }
    buffer_add_char(&array, '}');
    columns_add(columns, buffer_text(&array));
    buffer_finish(&array);
}

static void add_side(struct columns *columns, const struct game *game, enum mark mark)
{
    columns_add_optional_int(columns, game->players[mark].id);
    columns_add_optional(columns, game->labels[mark]);
    columns_add_int(columns, game->timing.left_ms[mark]);
    columns_add_optional_int(columns, game->ratings[mark].before);
    columns_add_optional_int(columns, game->ratings[mark].after);
}

void game_row_add_state(struct columns *columns, const struct game *game)
{
    columns_add(columns, game->id);
    columns_add(columns, status_names[game->status]);
    columns_add_int(columns, game->version);
    add_moves(columns, &game->position.moves);
    columns_add(columns, mark_name(game->result.winner));
    columns_add(columns, ending_name(game->result.ending));
    columns_add_optional_int(columns, game->ended_at_ms);
    for (int offer = 0; offer < OFFER_COUNT; offer++)
        columns_add(columns, mark_name(game->offers[offer]));
    columns_add_optional(columns, game->rematch);

    columns_add_int(columns, game->timing.credited_ms);
    columns_add_int(columns, game->timing.since_at_ms);
    columns_add_int(columns, game->timing.down_ms);
    columns_add_optional_int(columns, game->timing.check_at_ms);
    add_side(columns, game, MARK_X);
    add_side(columns, game, MARK_O);
}

void game_row_add_origin(struct columns *columns, const struct game *game)
{
    const struct terms *terms = &game->terms;
    char mode[MODE_NAME_SIZE];
    mode_name(terms->mode, mode);
    columns_add(columns, mode);
    columns_add(columns, mark_name(terms->first));
    columns_add(columns, opponent_names[terms->opponent]);
    columns_add(columns, DB_BOOL(terms->rated));
    columns_add_int(columns, terms->level);
    columns_add_int(columns, terms->clock.per_move_s);
    columns_add_int(columns, terms->clock.initial_s);
    columns_add_int(columns, terms->clock.increment_s);

    columns_add_optional(columns, game->previous);
    columns_add_int(columns, game->earlier.wins[MARK_X]);
    columns_add_int(columns, game->earlier.wins[MARK_O]);
    columns_add_int(columns, game->earlier.draws);
    columns_add_int(columns, game->created_at_ms);
}
