#include "store/games/game_row.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/text.h"
#include "game/timing.h"

/* Each read_NAME returns whether the text made sense. SQL's NULL is read as "". */

static bool read_int64(const char *text, int64_t *value)
{
    *value = db_parse_int(text);
    return true;
}

static bool read_int(const char *text, int *value)
{
    *value = (int)db_parse_int(text);
    return true;
}

static void write_int64(struct columns *columns, const int64_t *value)
{
    columns_add_int(columns, *value);
}

static void write_int(struct columns *columns, const int *value)
{
    columns_add_int(columns, *value);
}

/* An optional number is stored as NULL when it is 0. */
#define read_optional_int64 read_int64
#define read_optional_int read_int

static void write_optional_int64(struct columns *columns, const int64_t *value)
{
    columns_add_optional_int(columns, *value);
}

static void write_optional_int(struct columns *columns, const int *value)
{
    columns_add_optional_int(columns, *value);
}

static bool read_bool(const char *text, bool *value)
{
    *value = text[0] == 't';
    return true;
}

static void write_bool(struct columns *columns, const bool *value)
{
    columns_add(columns, DB_BOOL(*value));
}

static bool read_id(const char *text, char (*id)[GAME_ID_SIZE])
{
    return text_copy(*id, sizeof *id, text);
}

static void write_id(struct columns *columns, const char (*id)[GAME_ID_SIZE])
{
    columns_add_optional(columns, *id);
}

static bool read_name(const char *text, char (*name)[NAME_SIZE])
{
    return text_copy(*name, sizeof *name, text);
}

static void write_name(struct columns *columns, const char (*name)[NAME_SIZE])
{
    columns_add_optional(columns, *name);
}

static bool read_mark(const char *text, enum mark *mark)
{
    *mark = MARK_NONE;
    if (text[0])
        *mark = text[0] == 'x' ? MARK_X : MARK_O;
    return true;
}

static void write_mark(struct columns *columns, const enum mark *mark)
{
    columns_add(columns, mark_name(*mark));
}

/* Returns `count` for a name that is not among them. */
static int find_name(const char *text, const char *const *names, int count)
{
    int index = 0;
    while (index < count && !text_equal(names[index], text))
        index++;
    return index;
}

static bool read_opponent(const char *text, enum opponent *opponent)
{
    *opponent = (enum opponent)find_name(text, opponent_names, OPPONENT_COUNT);
    return *opponent != OPPONENT_COUNT;
}

static void write_opponent(struct columns *columns, const enum opponent *opponent)
{
    columns_add(columns, opponent_names[*opponent]);
}

static bool read_opening_rule(const char *text, enum opening_rule *rule)
{
    *rule = (enum opening_rule)find_name(text, opening_rule_names, OPENING_RULE_COUNT);
    return *rule != OPENING_RULE_COUNT;
}

static void write_opening_rule(struct columns *columns, const enum opening_rule *rule)
{
    columns_add(columns, opening_rule_names[*rule]);
}

static bool read_status(const char *text, enum status *status)
{
    *status = (enum status)find_name(text, status_names, STATUS_COUNT);
    return *status != STATUS_COUNT;
}

static void write_status(struct columns *columns, const enum status *status)
{
    columns_add(columns, status_names[*status]);
}

static bool read_ending(const char *text, enum ending *ending)
{
    *ending = ENDING_NONE;
    for (enum ending known = ENDING_LINE; text[0] && known <= ENDING_AGREEMENT; known++) {
        if (text_equal(ending_name(known), text))
            *ending = known;
    }
    return *ending != ENDING_NONE || !text[0];
}

static void write_ending(struct columns *columns, const enum ending *ending)
{
    columns_add(columns, ending_name(*ending));
}

/*
 * These three are words separated by spaces. They only inform, so a word from a newer version is
 * read as if nothing were stored.
 */

enum {
    WORDS_SIZE = 64
};

/* Steps over the next word. Returns its index among the names, or `count`. */
static int read_word(const char **text, const char *const *names, int count)
{
    char word[WORDS_SIZE];
    size_t length = strcspn(*text, " ");
    snprintf(word, sizeof word, "%.*s", (int)length, *text);
    *text += length + strspn(*text + length, " ");
    return find_name(word, names, count);
}

static bool read_abort_cause(const char *text, struct abort_cause *cause)
{
    int reason = text[0] ? read_word(&text, abort_reason_names, ABORT_REASON_COUNT) : ABORT_UNKNOWN;
    cause->reason = reason == ABORT_REASON_COUNT ? ABORT_UNKNOWN : (enum abort_reason)reason;
    return read_mark(text, &cause->by);
}

static void write_abort_cause(struct columns *columns, const struct abort_cause *cause)
{
    char words[WORDS_SIZE] = "";
    const char *by = mark_name(cause->by);
    if (cause->reason != ABORT_UNKNOWN)
        snprintf(words, sizeof words, "%s %s", abort_reason_names[cause->reason], by ? by : "");
    columns_add_optional(columns, words);
}

static bool read_last_offer(const char *text, struct last_offer *last)
{
    if (!text[0])
        return true;
    int offer = read_word(&text, offer_names, OFFER_COUNT);
    int outcome = read_word(&text, offer_outcome_names, OFFER_OUTCOME_COUNT);
    if (offer == OFFER_COUNT || outcome == OFFER_OUTCOME_COUNT || !text[0])
        return true;
    last->offer = (enum offer)offer;
    last->outcome = (enum offer_outcome)outcome;
    return read_mark(text, &last->from);
}

static void write_last_offer(struct columns *columns, const struct last_offer *last)
{
    char words[WORDS_SIZE] = "";
    if (last->outcome != OFFER_UNANSWERED)
        snprintf(words, sizeof words, "%s %s %s", offer_names[last->offer],
                 offer_outcome_names[last->outcome], last->from == MARK_X ? "x" : "o");
    columns_add_optional(columns, words);
}

static bool read_reactions(const char *text, struct reactions *said)
{
    int latest = text[0] ? read_word(&text, reaction_names, REACTION_COUNT) : REACTION_COUNT;
    if (latest == REACTION_COUNT)
        return true;
    said->latest = (enum reaction)latest;
    const char *space = strchr(text, ' ');
    return space && read_int(text, &said->count) && read_int64(space + 1, &said->rested_at_ms);
}

static void write_reactions(struct columns *columns, const struct reactions *said)
{
    char words[WORDS_SIZE] = "";
    if (said->count > 0)
        snprintf(words, sizeof words, "%s %d %" PRId64, reaction_names[said->latest], said->count,
                 said->rested_at_ms);
    columns_add_optional(columns, words);
}

static bool read_mode(const char *text, struct mode *mode)
{
    return mode_parse(text, mode) == OK;
}

static void write_mode(struct columns *columns, const struct mode *mode)
{
    char name[MODE_NAME_SIZE];
    mode_name(*mode, name);
    columns_add(columns, name);
}

/* Replays an array such as {4,0,8}, under the terms that were read before it. */
static bool read_moves(const char *text, struct position *position)
{
    const struct terms *terms = &CONTAINER_OF(position, struct game, position)->terms;
    position_start(position, terms->mode, terms->first);
    for (const char *next = text + 1; *next != '}' && *next != '\0';) {
        char *end;
        cell_t cell = (cell_t)strtol(next, &end, 10);
        if (end == next || position_play(position, cell) != OK)
            return false;
        next = end + 1;
    }
    return true;
}

static void write_moves(struct columns *columns, const struct position *position)
{
    struct buffer array = {0};
    buffer_add_char(&array, '{');
    for (int i = 0; i < position->moves.count; i++) {
        if (i > 0)
            buffer_add_char(&array, ',');
        buffer_add_text(&array, DB_INT(position->moves.at[i]));
    }
    buffer_add_char(&array, '}');
    columns_add(columns, buffer_text(&array));
    buffer_finish(&array);
}

/* Returns the first column that makes no sense, or NULL. */
static const char *read_fields(struct db *db, struct game *game)
{
#define READ(column, type, form, member)                                                           \
    if (!read_##form(db_read_text(db), &game->member))                                             \
        return column;
    GAME_ORIGIN_FIELDS(READ)
    GAME_STATE_FIELDS(READ)
#undef READ
    return NULL;
}

#define WRITE(column, type, form, member) write_##form(columns, &game->member);

void game_row_add_move(struct columns *columns, const struct game *game)
{
    columns_add(columns, game->id);
    GAME_MOVE_FIELDS(WRITE)
}

void game_row_add_state(struct columns *columns, const struct game *game)
{
    game_row_add_move(columns, game);
    GAME_EVENT_FIELDS(WRITE)
}

void game_row_add_all(struct columns *columns, const struct game *game)
{
    game_row_add_state(columns, game);
    GAME_ORIGIN_FIELDS(WRITE)
}

static bool has_same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

bool game_row_has_same_events(const struct game *a, const struct game *b)
{
#define AND_SAME(column, type, form, member)                                                       \
    &&has_same_bytes(&a->member, &b->member, sizeof a->member)
    return true GAME_EVENT_FIELDS(AND_SAME);
#undef AND_SAME
}

enum error game_row_unreadable(const char *id)
{
    return FAIL_BECAUSE(ERR_INTERNAL, CAUSE_UNREADABLE,
                        "Game %s is damaged in the database, or needs a newer Noughts.", id);
}

static void read_seat(struct db *db, struct game *game, enum mark mark)
{
    struct player player = {0};
    players_read(db, &player);
    if (game->players[mark].id != 0)
        game->players[mark] = player;
    if (game->invitee.id != 0 && game->invitee.id == player.id)
        game->invitee = player;
}

enum error game_row_read(struct db *db, struct game *game)
{
    *game = (struct game){.as_of = heartbeat_read_moment(db)};
    text_copy(game->id, sizeof game->id, db_read_text(db));
    const char *bad_column = read_fields(db, game);
    if (bad_column) {
        log_warning("game %s cannot be read: its column \"%s\" makes no sense to this version",
                    game->id, bad_column);
        return game_row_unreadable(game->id);
    }
    read_seat(db, game, MARK_X);
    read_seat(db, game, MARK_O);
    return OK;
}

enum error game_row_read_shown(struct db *db, struct game *game)
{
    TRY(game_row_read(db, game));
    timing_advance(game, game->as_of);
    return OK;
}
