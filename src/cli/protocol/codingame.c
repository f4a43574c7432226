#include "cli/protocol/codingame.h"

#include <string.h>

enum {
    DEFAULT_MS = 90 /* CodinGame allows 100 */
};

void codingame_init(struct codingame *session, struct contestant *contestant, struct mode mode)
{
    *session = (struct codingame){.contestant = contestant};
    position_start(&session->position, mode, MARK_X);
}

static enum error read_cell(const struct codingame *session, const char *line, cell_t *cell)
{
    int numbers[2];
    *cell = NO_CELL;
    if (protocol_numbers(line, 2, numbers))
        *cell = protocol_cell(session->position.mode, (struct spot){numbers[0], numbers[1]});
    if (*cell == NO_CELL)
        return FAIL(ERR_BAD_CELL, "Send a row and a column of the board, from 0, not \"%.40s\".",
                    line);
    return OK;
}

static enum error read_opponent(struct codingame *session, const char *line)
{
    struct position *position = &session->position;
    int numbers[2];
    bool opens = protocol_numbers(line, 2, numbers) && numbers[0] == -1 && numbers[1] == -1;
    if (opens || position->outcome.ending != ENDING_NONE)
        position_start(position, position->mode, MARK_X);
    if (!opens) {
        cell_t cell;
        TRY(read_cell(session, line, &cell));
        if (position_play(position, cell) != OK)
            return FAIL(ERR_ILLEGAL_MOVE, "The opponent cannot play %s: %s", line, error_detail());
    }
    session->awaiting = AWAIT_COUNT;
    return OK;
}

static enum error read_count(struct codingame *session, const char *line)
{
    int count;
    if (!protocol_numbers(line, 1, &count) || count < 0 || count > MAX_CELLS)
        return FAIL(ERR_BAD_REQUEST, "Send the number of valid actions, not \"%.40s\".", line);
    session->actions_left = count;
    session->offered.count = 0;
    session->awaiting = AWAIT_ACTIONS;
    return OK;
}

static enum error read_action(struct codingame *session, const char *line)
{
    TRY(read_cell(session, line, &session->offered.at[session->offered.count]));
    session->offered.count++;
    session->actions_left--;
    return OK;
}

/* A referee sets an opening by offering one action. A list that is empty restricts nothing. */
static cell_t choose(struct codingame *session)
{
    const struct cells *offered = &session->offered;
    if (offered->count == 1)
        return offered->at[0];
    struct search_limits limits = protocol_limits(session->contestant, DEFAULT_MS, 0);
    cell_t choice = protocol_choose(session->contestant, &session->position, &limits);
    return offered->count == 0 || cells_contain(offered, choice) ? choice : offered->at[0];
}

static enum error answer(struct codingame *session, struct buffer *reply)
{
    session->awaiting = AWAIT_OPPONENT;
    if (session->position.outcome.ending != ENDING_NONE)
        return FAIL(ERR_GAME_OVER, "The game is over; send -1 -1 to start another.");
    cell_t cell = choose(session);
    if (position_play(&session->position, cell) != OK)
        return FAIL(ERR_ILLEGAL_MOVE, "An action that was offered is not valid: %s",
                    error_detail());
    struct spot spot = protocol_spot(session->position.mode, cell);
    buffer_printf(reply, "%d %d\n", spot.row, spot.column);
    return OK;
}

enum error codingame_read(struct codingame *session, const char *line, struct buffer *reply)
{
    if (line[strspn(line, " \t")] == '\0')
        return OK;
    if (protocol_after_word(line, "RESTART")) {
        codingame_init(session, session->contestant, session->position.mode);
        return OK;
    }
    if (session->awaiting == AWAIT_OPPONENT)
        return read_opponent(session, line);
    TRY(session->awaiting == AWAIT_COUNT ? read_count(session, line) : read_action(session, line));
    return session->actions_left > 0 ? OK : answer(session, reply);
}
