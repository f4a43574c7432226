/*
 * CodinGame's protocol, as its referee speaks it. Each turn the engine reads the opponent's move,
 * the number of legal moves and then each of them, all as "row column", and answers with one.
 */
#include <stdlib.h>

#include "base/clock.h"
#include "cli/connect/dialect.h"
#include "cli/protocol/protocol.h"

static enum error greet(struct conversation *conversation, struct mode mode, int64_t deadline_ms)
{
    (void)conversation;
    (void)mode;
    (void)deadline_ms;
    return OK;
}

static void add_cell(struct buffer *text, struct mode mode, cell_t cell)
{
    struct spot spot = cell == NO_CELL ? (struct spot){-1, -1} : protocol_spot(mode, cell);
    buffer_printf(text, "%d %d\n", spot.row, spot.column);
}

/* Plays turn number `ply` of the position's moves. A remark may follow the answer's two numbers. */
static enum error offer(struct conversation *conversation, const struct position *position, int ply,
                        const struct cells *offered, int64_t deadline_ms, cell_t *cell)
{
    struct buffer text = {0};
    add_cell(&text, position->mode, ply > 0 ? position->moves.at[ply - 1] : NO_CELL);
    buffer_printf(&text, "%d\n", offered->count);
    for (int i = 0; i < offered->count; i++)
        add_cell(&text, position->mode, offered->at[i]);
    enum error error = engine_process_send(&conversation->process, "%s", text.data);
    buffer_finish(&text);
    TRY(error);

    char line[ENGINE_LINE_SIZE];
    TRY(engine_process_read(&conversation->process, deadline_ms, line));
    char *middle;
    char *end;
    long row = strtol(line, &middle, 10);
    long column = strtol(middle, &end, 10);
    *cell = NO_CELL;
    if (end > middle && MIN(row, column) >= 0 && MAX(row, column) < MAX_CELLS)
        *cell = protocol_cell(position->mode, (struct spot){(int)row, (int)column});
    if (*cell == NO_CELL)
        return FAIL(ERR_INTERNAL, "It answered \"%.40s\", which is no cell.", line);
    return OK;
}

/*
 * The protocol cannot set up a position. A new process is led through its earlier turns instead,
 * with the move that was played as its only choice. An engine that ignores the list cannot be.
 */
static enum error ask_move(struct conversation *conversation, const struct position *position,
                           const struct time_budget *time, cell_t *cell)
{
    int count = position->moves.count;
    int known = conversation->known.count;
    struct cells offered;
    int64_t patience_ms = time->deadline_ms - clock_now_ms();
    for (int ply = known + (count - known) % 2; ply < count; ply += 2) {
        offered = (struct cells){1, {position->moves.at[ply]}};
        TRY(offer(conversation, position, ply, &offered, clock_now_ms() + patience_ms, cell));
        if (*cell != offered.at[0])
            return FAIL(ERR_INTERNAL,
                        "It cannot be led through the game so far, as it chose a "
                        "move that was not offered.");
    }
    position_legal_moves(position, &offered);
    return offer(conversation, position, count, &offered, clock_now_ms() + patience_ms, cell);
}

const struct dialect dialect_codingame = {
    .name = "codingame",
    .farewell = "",
    .greet = greet,
    .ask_move = ask_move,
};
