#include "game/record/move_words.h"
#include "game/record/psq.h"
#include "game/record/record.h"
#include "game/record/record_parts.h"
#include "game/record/sgf.h"

static void add_tag(struct buffer *text, const char *name, const char *value)
{
    buffer_printf(text, "[%s \"", name);
    record_add_escaped(text, value, "\"\\");
    buffer_add_text(text, "\"]\n");
}

static void add_result(struct buffer *text, const struct game *game)
{
    if (game->status != STATUS_FINISHED) {
        add_tag(text, "Result", "*");
        return;
    }
    enum mark winner = game->result.winner;
    add_tag(text, "Result", winner == MARK_NONE ? "draw" : mark_name(winner));
    add_tag(text, "Reason", ending_name(game->result.ending));
}

static void add_moves(struct buffer *text, const struct position *position)
{
    for (int ply = 0; ply < position->moves.count; ply++) {
        char cell[CELL_NAME_SIZE];
        mode_cell_name(position->mode, position->moves.at[ply], cell);
        if (ply % 2 == 0)
            buffer_printf(text, "%d.", ply / 2 + 1);
        buffer_printf(text, " %s", cell);
        if (ply % 2 == 1 || ply + 1 == position->moves.count)
            buffer_add_char(text, '\n');
    }
}

static void write_ours(const struct game *game, struct buffer *text)
{
    char mode[MODE_NAME_SIZE];
    mode_name(game->terms.mode, mode);
    char date[TIMESTAMP_SIZE];
    record_date_of(game, date);

    add_tag(text, "Mode", mode);
    if (game->terms.opening != OPENING_NONE)
        add_tag(text, "Opening", opening_rule_names[game->terms.opening]);
    add_tag(text, "X", game_side_name(game, MARK_X));
    add_tag(text, "O", game_side_name(game, MARK_O));
    add_tag(text, "First", mark_name(game->terms.first));
    add_result(text, game);
    if (date[0])
        add_tag(text, "Date", date);
    buffer_add_char(text, '\n');
    if (game->terms.start_ply > 0)
        buffer_printf(text, "{Moves given at the start: %d}\n", game->terms.start_ply);
    add_moves(text, &game->position);
}

enum error record_write(const struct game *game, enum notation notation, struct buffer *text)
{
    TRY(notation_check(notation, game->terms.mode));
    if (notation == NOTATION_NOUGHTS)
        write_ours(game, text);
    else if (notation == NOTATION_PSQ)
        psq_write(game, text);
    else if (notation == NOTATION_SGF)
        sgf_write(game, text);
    else
        move_words_write(notation, &game->position, text);
    return OK;
}
