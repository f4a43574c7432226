#include "cli/protocol/gomocup.h"

#include <stdio.h>
#include <string.h>

#include "search/swap2.h"

enum {
    FIELD_OWN = 1,
    FIELD_THEIRS = 2,
};

void gomocup_init(struct gomocup *session, struct contestant *contestant, struct mode mode)
{
    *session = (struct gomocup){.contestant = contestant,
                                .mode = mode,
                                .usual_rule = mode_rule(mode),
                                .settings = gomocup_settings_start()};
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

/* The stones come in any order, so they are not checked as the moves of a game would be. */
static enum error set_up(const struct gomocup *session, const struct stones *stones,
                         struct position *position)
{
    enum rule rule;
    struct mode mode;
    TRY(gomocup_settings_rule(&session->settings, session->usual_rule, &rule));
    TRY(mode_with_rule(session->mode, rule, &mode));
    int lead = stones->theirs.count - stones->own.count;
    if (lead != 0 && lead != 1)
        return FAIL(ERR_ILLEGAL_MOVE,
                    "The stones stand at %d to %d, so it is not this side's turn.",
                    stones->own.count, stones->theirs.count);

    struct cells marks = {.count = stones->own.count + stones->theirs.count};
    for (int ply = 0; ply < marks.count; ply++)
        marks.at[ply] = (ply % 2 == lead ? &stones->own : &stones->theirs)->at[ply / 2];
    position_start(position, mode, MARK_X);
    grid_set_up(position, &marks);
    if (position->outcome.ending != ENDING_NONE)
        return FAIL(ERR_GAME_OVER, "The game is already over.");
    return OK;
}

/* Replies with the moves from ply `from` on, and keeps the position's stones, as the side `own`. */
static void answer(struct gomocup *session, const struct position *position, int from,
                   enum mark own, struct buffer *reply)
{
    struct stones *stones = &session->stones;
    *stones = (struct stones){0};
    for (int ply = 0; ply < position->moves.count; ply++) {
        struct cells *side = position_mover(position, ply) == own ? &stones->own : &stones->theirs;
        side->at[side->count++] = position->moves.at[ply];
        struct spot spot = protocol_spot(position->mode, position->moves.at[ply]);
        if (ply >= from)
            buffer_printf(reply, "%s%d,%d", ply > from ? " " : "", spot.column, spot.row);
    }
    buffer_add_char(reply, '\n');
}

static void answer_with_move(struct gomocup *session, struct position *position,
                             const struct search_limits *limits, struct buffer *reply)
{
    enum mark own = position_turn(position);
    position_play_legal(position, protocol_choose(session->contestant, position, limits));
    answer(session, position, position->moves.count - 1, own, reply);
}

/* Answers `stones` with a move, and makes them the game. */
static enum error move(struct gomocup *session, const struct stones *stones, struct buffer *reply)
{
    struct position position;
    struct search_limits limits;
    TRY(set_up(session, stones, &position));
    TRY(gomocup_settings_limits(&session->settings, session->contestant, &limits));
    answer_with_move(session, &position, &limits, reply);
    return OK;
}

/* Places Swap2's marks, until there are `count`. The opponent then chooses, and BOARD says how. */
static void answer_with_marks(struct gomocup *session, struct position *position, int count,
                              const struct search_limits *limits, struct buffer *reply)
{
    struct contestant *bot = session->contestant;
    int from = position->moves.count;
    while (position->moves.count < count)
        position_play_legal(position, swap2_place(bot->searcher, position, bot->level,
                                                  rng_next(&bot->rng), limits));
    answer(session, position, from, position->first, reply);
}

/* Answers SWAP2BOARD. The stones of the side to move, which is the second, are `own`. */
static enum error open_swap2(struct gomocup *session, const struct stones *stones,
                             struct buffer *reply)
{
    int count = stones->own.count + stones->theirs.count;
    if (count != 0 && count != SWAP2_FIRST_MARKS && count != SWAP2_ALL_MARKS)
        return FAIL(ERR_BAD_REQUEST, "SWAP2BOARD takes 0, 3 or 5 stones, not %d.", count);
    if (!mode_is_five_in_a_row(session->mode))
        return FAIL(ERR_BAD_MODE, "Swap2 is an opening for five in a row only.");
    struct position position;
    struct search_limits limits;
    TRY(set_up(session, stones, &position));
    TRY(gomocup_settings_limits(&session->settings, session->contestant, &limits));
    if (count == 0) {
        answer_with_marks(session, &position, SWAP2_FIRST_MARKS, &limits, reply);
        return OK;
    }

    /* The choice and the marks that follow it share one turn's time. */
    limits.time_ms = (limits.time_ms + 1) / 2;
    limits.most_ms = 0;
    struct contestant *bot = session->contestant;
    switch (swap2_choose(bot->searcher, &position, bot->level, rng_next(&bot->rng), &limits)) {
    case SWAP2_FIRST:
        buffer_add_text(reply, "SWAP");
        answer(session, &position, count, position.first, reply);
        break;
    case SWAP2_SECOND:
        answer_with_move(session, &position, &limits, reply);
        break;
    case SWAP2_MORE:
        answer_with_marks(session, &position, SWAP2_ALL_MARKS, &limits, reply);
        break;
    }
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
    snprintf(name, sizeof name, "grid-%dx%d-%d", width, height, session->mode.connect);
    struct mode mode;
    TRY(mode_parse(name, &mode));
    /* A manager that names rules may name another for this board. */
    if (session->settings.rule < 0)
        TRY(mode_with_rule(mode, session->usual_rule, &mode));
    session->mode = mode;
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
    session->reading = READING_BOARD;
    session->board = (struct stones){0};
    session->board_failure.error = OK;
    return OK;
}

static enum error on_swap2board(struct gomocup *session, const char *rest, struct buffer *reply)
{
    TRY(on_board(session, rest, reply));
    session->reading = READING_OPENING;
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

/* INFO gets no answer, so a rule that is lacking gets a message now, and ERROR for every move. */
static enum error on_info(struct gomocup *session, const char *rest, struct buffer *reply)
{
    gomocup_settings_read(&session->settings, rest);
    enum rule rule;
    if (protocol_after_word(rest, "rule") &&
        gomocup_settings_rule(&session->settings, session->usual_rule, &rule) != OK)
        buffer_printf(reply, "MESSAGE %s\n", error_detail());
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

/* An opening's stones come in the order of play. */
static enum error read_opening_stone(struct gomocup *session, const char *line)
{
    int numbers[2];
    cell_t cell;
    TRY(read_cell(session->mode, line, 2, numbers, &cell));
    struct stones *board = &session->board;
    bool is_first_movers = board->own.count == board->theirs.count;
    return add_stone(board, is_first_movers ? &board->theirs : &board->own, cell, line);
}

/* The manager listens only after DONE, so the first bad stone is reported then. */
static enum error read_board_line(struct gomocup *session, const char *line, struct buffer *reply)
{
    bool is_opening = session->reading == READING_OPENING;
    if (!protocol_after_word(line, "DONE")) {
        if (session->board_failure.error == OK)
            failure_keep(&session->board_failure, is_opening ? read_opening_stone(session, line)
                                                             : read_stone(session, line));
        return OK;
    }
    session->reading = READING_COMMANDS;
    if (session->board_failure.error != OK)
        return failure_raise(&session->board_failure);
    return is_opening ? open_swap2(session, &session->board, reply)
                      : move(session, &session->board, reply);
}

static enum error read_command(struct gomocup *session, const char *line, struct buffer *reply)
{
    static const struct {
        const char *word;
        enum error (*run)(struct gomocup *session, const char *rest, struct buffer *reply);
    } commands[] = {
        {"START", on_start},           {"RECTSTART", on_rectstart}, {"RESTART", on_restart},
        {"BEGIN", on_begin},           {"TURN", on_turn},           {"BOARD", on_board},
        {"TAKEBACK", on_takeback},     {"INFO", on_info},           {"ABOUT", on_about},
        {"SWAP2BOARD", on_swap2board},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *rest = protocol_after_word(line, commands[i].word);
        if (rest)
            return commands[i].run(session, rest, reply);
    }
    buffer_add_text(reply, "UNKNOWN That is not a command of Gomocup's protocol.\n");
    return OK;
}

void gomocup_read(struct gomocup *session, const char *line, struct buffer *reply)
{
    line += strspn(line, " \t");
    if (protocol_after_word(line, "END"))
        session->ended = true;
    if (*line == '\0' || session->ended)
        return;
    enum error error = session->reading == READING_COMMANDS ? read_command(session, line, reply)
                                                            : read_board_line(session, line, reply);
    if (error != OK)
        buffer_printf(reply, "ERROR %s\n", error_detail());
}
