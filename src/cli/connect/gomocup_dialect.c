/* Gomocup's protocol, as a manager speaks it. */
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/connect/dialect.h"
#include "cli/protocol/gomocup_settings.h"

/* Skips MESSAGE, DEBUG and whatever else engines print, and fails on a refusal. */
static enum error read_answer(struct conversation *conversation, int64_t deadline_ms,
                              char line[static ENGINE_LINE_SIZE])
{
    for (;;) {
        TRY(engine_process_read(&conversation->process, deadline_ms, line));
        if (protocol_after_word(line, "ERROR") || protocol_after_word(line, "UNKNOWN"))
            return FAIL(ERR_INTERNAL, "It answered \"%.200s\".", line);
        const char *suggestion = protocol_after_word(line, "SUGGEST");
        if (suggestion) {
            conversation->is_confused = true; /* it has not played that move on its own board */
            memmove(line, suggestion, strlen(suggestion) + 1);
            return OK;
        }
        bool is_spot =
            isdigit((unsigned char)line[0]) && line[strspn(line, "0123456789, ")] == '\0';
        if (is_spot || protocol_after_word(line, "OK") || protocol_after_word(line, "SWAP"))
            return OK;
    }
}

static enum error greet(struct conversation *conversation, struct mode mode, int64_t deadline_ms)
{
    struct engine_process *process = &conversation->process;
    if (mode.width == mode.height)
        TRY(engine_process_send(process, "START %d\n", mode.width));
    else
        TRY(engine_process_send(process, "RECTSTART %d,%d\n", mode.width, mode.height));

    char line[ENGINE_LINE_SIZE];
    TRY(read_answer(conversation, deadline_ms, line));
    if (!protocol_after_word(line, "OK"))
        return FAIL(ERR_INTERNAL, "It answered START with \"%.40s\", and not OK.", line);
    return engine_process_send(process, "INFO rule %d\nINFO game_type 0\n",
                               gomocup_rule_number(mode_rule(mode)));
}

static enum error send_time(struct conversation *conversation, const struct time_budget *time)
{
    return engine_process_send(
        &conversation->process, "INFO timeout_match %d\nINFO timeout_turn %d\nINFO time_left %d\n",
        time->total_ms, time->move_ms, time->total_ms ? time->left_ms : INT_MAX);
}

/* The stones go in the order of play, which renju needs. On a BOARD, 1 marks the engine's own. */
static enum error send_stones(struct conversation *conversation, const char *command,
                              const struct position *position, bool with_owners)
{
    struct buffer text = {0};
    for (int ply = 0; ply < position->moves.count; ply++) {
        struct spot spot = protocol_spot(position->mode, position->moves.at[ply]);
        buffer_printf(&text, "%d,%d", spot.column, spot.row);
        if (with_owners)
            buffer_printf(&text, ",%d", (position->moves.count - ply) % 2 + 1);
        buffer_add_char(&text, '\n');
    }
    enum error error =
        engine_process_send(&conversation->process, "%s\n%sDONE\n", command, buffer_text(&text));
    buffer_finish(&text);
    return error;
}

/* Reads up to three cells, each as "x,y". */
static enum error read_cells(const char *line, struct mode mode, struct opening_answer *answer)
{
    int numbers[2 * OPENING_MAX_MARKS] = {0};
    *answer = (struct opening_answer){0};
    for (int count = 1; count <= OPENING_MAX_MARKS && answer->count == 0; count++)
        if (protocol_numbers(line, 2 * count, numbers))
            answer->count = count;
    bool is_good = answer->count > 0;
    for (size_t i = 0; i < (size_t)answer->count; i++) {
        answer->cells[i] = protocol_cell(mode, (struct spot){numbers[2 * i + 1], numbers[2 * i]});
        is_good &= answer->cells[i] != NO_CELL;
    }
    return is_good ? OK : FAIL(ERR_INTERNAL, "It answered \"%.40s\", which is no cell.", line);
}

/* TURN lets an engine keep what it has worked out, so BOARD is only for when it has lost track. */
static enum error ask_move(struct conversation *conversation, const struct position *position,
                           const struct time_budget *time, cell_t *cell)
{
    struct engine_process *process = &conversation->process;
    int count = position->moves.count;
    TRY(send_time(conversation, time));
    if (conversation->is_confused || count > conversation->known.count + 1 ||
        (count > 0 && count == conversation->known.count)) {
        TRY(send_stones(conversation, "BOARD", position, true));
    } else if (count == 0) {
        TRY(engine_process_send(process, "BEGIN\n"));
    } else {
        struct spot spot = protocol_spot(position->mode, position->moves.at[count - 1]);
        TRY(engine_process_send(process, "TURN %d,%d\n", spot.column, spot.row));
    }
    conversation->is_confused = false;

    char line[ENGINE_LINE_SIZE];
    struct opening_answer answer;
    TRY(read_answer(conversation, time->deadline_ms, line));
    TRY(read_cells(line, position->mode, &answer));
    *cell = answer.cells[0];
    return OK;
}

/* The protocol lists bare cells here, but Rapfi wants them as on a BOARD: that is the second form.
 */
static enum error ask_opening(struct conversation *conversation, const struct position *position,
                              const struct time_budget *time, int form,
                              struct opening_answer *answer)
{
    conversation->is_confused = true;
    TRY(send_time(conversation, time));
    TRY(send_stones(conversation, "SWAP2BOARD", position, form == 1));

    char line[ENGINE_LINE_SIZE];
    TRY(read_answer(conversation, time->deadline_ms, line));
    *answer = (struct opening_answer){0};
    return protocol_after_word(line, "SWAP") ? OK : read_cells(line, position->mode, answer);
}

const struct dialect dialect_gomocup = {
    .name = "gomocup",
    .farewell = "END\n",
    .is_stateless = true,
    .greet = greet,
    .ask_move = ask_move,
    .opening_forms = 2,
    .ask_opening = ask_opening,
};
