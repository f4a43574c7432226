#include "cli/protocol/gomocup.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    DEFAULT_MS = 1000,
    MOVES_AHEAD = 15, /* that the time left in a match is shared between */
    FIELD_OWN = 1,
    FIELD_THEIRS = 2,
};

void gomocup_init(struct gomocup *session, struct contestant *contestant, struct mode mode)
{
    *session = (struct gomocup){
        .contestant = contestant, .mode = mode, .turn_ms = -1, .match_ms = -1, .left_ms = -1};
}

/* What follows `word` at the start of a line, or NULL. */
static const char *after_word(const char *line, const char *word)
{
    size_t length = strcspn(line, " \t");
    if (length != strlen(word) || strncasecmp(line, word, length) != 0)
        return NULL;
    return line + length + strspn(line + length, " \t");
}

/* Reads "x,y" and what follows, `count` numbers in all. */
static enum error read_cell(struct mode mode, const char *text, int count, int *numbers,
                            cell_t *cell)
{
    *cell = NO_CELL;
    if (protocol_numbers(text, count, numbers))
        *cell = protocol_cell(mode, (struct spot){.column = numbers[0], .row = numbers[1]});
    if (*cell == NO_CELL)
        return FAIL(ERR_BAD_CELL, "Send %s within the %dx%d board, from 0, not \"%.40s\".",
                    count == 2 ? "x,y" : "x,y,field", mode.width, mode.height, text);
    return OK;
}

static enum error add_stone(struct stones *stones, struct cells *side, cell_t cell,
                            const char *text)
{
    if (cells_contain(&stones->own, cell) || cells_contain(&stones->theirs, cell))
        return FAIL(ERR_CELL_TAKEN, "%.40s is already taken.", text);
    side->at[side->count++] = cell;
    return OK;
}

static bool remove_stone(struct cells *side, cell_t cell)
{
    int kept = 0;
    for (int i = 0; i < side->count; i++)
        if (side->at[i] != cell)
            side->at[kept++] = side->at[i];
    bool found = kept < side->count;
    side->count = kept;
    return found;
}

static enum error replay(struct mode mode, const struct stones *stones, struct position *position)
{
    int lead = stones->theirs.count - stones->own.count;
    if (lead != 0 && lead != 1)
        return FAIL(ERR_ILLEGAL_MOVE,
                    "The stones stand at %d to %d, so it is not this side's turn.",
                    stones->own.count, stones->theirs.count);
    position_start(position, mode, MARK_X);
    for (int ply = 0; ply < stones->own.count + stones->theirs.count; ply++) {
        const struct cells *side = ply % 2 == lead ? &stones->own : &stones->theirs;
        TRY(position_play(position, side->at[ply / 2]));
    }
    if (position->outcome.ending != ENDING_NONE)
        return FAIL(ERR_GAME_OVER, "The game is already over.");
    return OK;
}

/* The most that the manager's clocks allow, less a margin for the pipes, or 0 for any time. */
static int allowed_ms(const struct gomocup *session)
{
    int allowed = session->turn_ms;
    if (session->left_ms >= 0 && session->match_ms != 0) {
        int share = session->left_ms / MOVES_AHEAD;
        allowed = allowed < 0 ? share : MIN(allowed, share);
    }
    return allowed < 0 ? 0 : MAX(1, allowed - MIN(allowed / 20, 100) - 1);
}

/* Answers `stones` with a move, and makes them the game. */
static enum error move(struct gomocup *session, const struct stones *stones, struct buffer *reply)
{
    struct position position;
    TRY(replay(session->mode, stones, &position));
    int most_ms = allowed_ms(session);
    int default_ms = session->turn_ms < 0 ? DEFAULT_MS : most_ms;
    cell_t cell = protocol_choose(session->contestant, &position, default_ms, most_ms);

    session->stones = *stones;
    session->stones.own.at[session->stones.own.count++] = cell;
    struct spot spot = protocol_spot(session->mode, cell);
    buffer_printf(reply, "%d,%d\n", spot.column, spot.row);
    return OK;
}

static enum error on_restart(struct gomocup *session, const char *rest, struct buffer *reply)
{
    (void)rest;
    session->stones = (struct stones){0};
    buffer_add_text(reply, "OK\n");
    return OK;
}

static enum error resize(struct gomocup *session, int width, int height, struct buffer *reply)
{
    char name[64];
    snprintf(name, sizeof name, "%s-%dx%d-%d", mode_family(session->mode), width, height,
             session->mode.connect);
    TRY(mode_parse(name, &session->mode));
    return on_restart(session, "", reply);
}

static enum error on_start(struct gomocup *session, const char *rest, struct buffer *reply)
{
    int side;
    if (!protocol_numbers(rest, 1, &side))
        return FAIL(ERR_BAD_REQUEST, "Give the board's size, as in START 15.");
    return resize(session, side, side, reply);
}

static enum error on_rectstart(struct gomocup *session, const char *rest, struct buffer *reply)
{
    int sides[2];
    if (!protocol_numbers(rest, 2, sides))
        return FAIL(ERR_BAD_REQUEST, "Give the width and the height, as in RECTSTART 20,15.");
    return resize(session, sides[0], sides[1], reply);
}

static enum error on_begin(struct gomocup *session, const char *rest, struct buffer *reply)
{
    (void)rest;
    struct stones stones = session->stones;
    return move(session, &stones, reply);
}

static enum error on_turn(struct gomocup *session, const char *rest, struct buffer *reply)
{
    int numbers[2];
    cell_t cell;
    struct stones stones = session->stones;
    TRY(read_cell(session->mode, rest, 2, numbers, &cell));
    TRY(add_stone(&stones, &stones.theirs, cell, rest));
    return move(session, &stones, reply);
}

static enum error on_board(struct gomocup *session, const char *rest, struct buffer *reply)
{
    (void)rest;
    (void)reply;
    session->reading_board = true;
    session->board = (struct stones){0};
    session->board_failure.error = OK;
    return OK;
}

static enum error on_takeback(struct gomocup *session, const char *rest, struct buffer *reply)
{
    int numbers[2];
    cell_t cell;
    TRY(read_cell(session->mode, rest, 2, numbers, &cell));
    if (!remove_stone(&session->stones.own, cell) && !remove_stone(&session->stones.theirs, cell))
        return FAIL(ERR_BAD_CELL, "There is no stone on %.40s.", rest);
    buffer_add_text(reply, "OK\n");
    return OK;
}

static bool read_setting(const char *text, const char *key, int *value)
{
    const char *rest = after_word(text, key);
    int number;
    if (!rest || !protocol_numbers(rest, 1, &number))
        return false;
    *value = MAX(number, 0);
    return true;
}

/* The manager expects no answer, so a key that is unknown or unreadable is passed over. */
static enum error on_info(struct gomocup *session, const char *rest, struct buffer *reply)
{
    read_setting(rest, "timeout_turn", &session->turn_ms);
    read_setting(rest, "timeout_match", &session->match_ms);
    read_setting(rest, "time_left", &session->left_ms);
    int rule;
    if (read_setting(rest, "rule", &rule) && rule != 0)
        buffer_add_text(reply, "MESSAGE Noughts plays only the freestyle rule, number 0.\n");
    return OK;
}

static enum error on_about(struct gomocup *session, const char *rest, struct buffer *reply)
{
    (void)session;
    (void)rest;
    buffer_add_text(reply, "name=\"Noughts\", version=\"" NOUGHTS_VERSION "\"\n");
    return OK;
}

static enum error read_stone(struct gomocup *session, const char *line)
{
    int numbers[3];
    cell_t cell;
    TRY(read_cell(session->mode, line, 3, numbers, &cell));
    if (numbers[2] != FIELD_OWN && numbers[2] != FIELD_THEIRS)
        return FAIL(ERR_BAD_REQUEST, "A stone's field must be 1 or 2, not %d.", numbers[2]);
    struct stones *board = &session->board;
    return add_stone(board, numbers[2] == FIELD_OWN ? &board->own : &board->theirs, cell, line);
}

/* The manager listens only after DONE, so the first bad stone is reported then. */
static enum error read_board_line(struct gomocup *session, const char *line, struct buffer *reply)
{
    if (!after_word(line, "DONE")) {
        if (session->board_failure.error == OK)
            failure_keep(&session->board_failure, read_stone(session, line));
        return OK;
    }
    session->reading_board = false;
    if (session->board_failure.error != OK)
        return failure_raise(&session->board_failure);
    return move(session, &session->board, reply);
}

static enum error read_command(struct gomocup *session, const char *line, struct buffer *reply)
{
    static const struct {
        const char *word;
        enum error (*run)(struct gomocup *session, const char *rest, struct buffer *reply);
    } commands[] = {
        {"START", on_start},       {"RECTSTART", on_rectstart}, {"RESTART", on_restart},
        {"BEGIN", on_begin},       {"TURN", on_turn},           {"BOARD", on_board},
        {"TAKEBACK", on_takeback}, {"INFO", on_info},           {"ABOUT", on_about},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *rest = after_word(line, commands[i].word);
        if (rest)
            return commands[i].run(session, rest, reply);
    }
    buffer_add_text(reply, "UNKNOWN That is not a command of Gomocup's protocol.\n");
    return OK;
}

void gomocup_read(struct gomocup *session, const char *line, struct buffer *reply)
{
    line += strspn(line, " \t");
    if (after_word(line, "END"))
        session->ended = true;
    if (*line == '\0' || session->ended)
        return;
    enum error error = session->reading_board ? read_board_line(session, line, reply)
                                              : read_command(session, line, reply);
    if (error != OK)
        buffer_printf(reply, "ERROR %s\n", error_detail());
}
