#include "api/views/view_position.h"

#include "api/json/json_text.h"

cJSON *view_cell(struct mode mode, cell_t cell)
{
    if (cell == NO_CELL)
        return cJSON_CreateNull();
    char name[CELL_NAME_SIZE];
    mode_cell_name(mode, cell, name);
    return cJSON_CreateString(name);
}

cJSON *view_cells(struct mode mode, const cell_t *cells, int count)
{
    cJSON *view = cJSON_CreateArray();
    for (int i = 0; i < count; i++)
        cJSON_AddItemToArray(view, view_cell(mode, cells[i]));
    return view;
}

static void put_cell(struct buffer *out, const char *name, struct mode mode, cell_t cell)
{
    char text[CELL_NAME_SIZE] = "";
    if (cell != NO_CELL)
        mode_cell_name(mode, cell, text);
    json_put_text(out, name, text);
}

static void put_cells(struct buffer *out, const char *name, struct mode mode, const cell_t *cells,
                      int count)
{
    json_open_array(out, name);
    for (int i = 0; i < count; i++)
        put_cell(out, NULL, mode, cells[i]);
    json_close_array(out);
}

static void put_lines(struct buffer *out, const char *name, struct mode mode,
                      const struct lines *lines)
{
    json_open_array(out, name);
    for (int i = 0; i < lines->count; i++)
        put_cells(out, NULL, mode, lines->at[i].at, lines->at[i].count);
    json_close_array(out);
}

static void put_mode(struct buffer *out, struct mode mode)
{
    char name[MODE_NAME_SIZE];
    char title[MODE_TITLE_SIZE];
    mode_name(mode, name);
    mode_title(mode, title);
    json_put_text(out, "mode", name);
    json_put_text(out, "family", mode_family(mode));
    json_put_text(out, "rule", rule_name(mode_rule(mode)));
    json_put_text(out, "title", title);
    json_put_int(out, "width", mode.width);
    json_put_int(out, "height", mode.height);
    json_put_int(out, "layers", mode.layers);
    json_put_int(out, "connect", mode.connect);
}

static void put_range(struct buffer *out, const char *name, int min, int max)
{
    json_open_object(out, name);
    json_put_int(out, "min", min);
    json_put_int(out, "max", max);
    json_close_object(out);
}

static void put_ranges(struct buffer *out, struct mode mode)
{
    if (!mode_is_sized(mode)) {
        json_put_null(out, "ranges");
        return;
    }
    json_open_object(out, "ranges");
    put_range(out, "width", MIN_SIDE, MAX_SIDE);
    put_range(out, "height", MIN_SIDE, MAX_SIDE);
    put_range(out, "connect", MIN_CONNECT, MAX_CONNECT);
    json_close_object(out);
}

static void put_variant_of(struct buffer *out, struct mode mode)
{
    struct mode plain;
    char name[MODE_NAME_SIZE] = "";
    if (mode_rule(mode) != RULE_PLAIN && mode_with_rule(mode, RULE_PLAIN, &plain) == OK)
        mode_name(plain, name);
    json_put_text(out, "variant_of", name);
}

cJSON *view_mode(struct mode mode)
{
    struct buffer out = {0};
    json_open_object(&out, NULL);
    put_mode(&out, mode);
    json_put_text(&out, "rules", mode_rules_text(mode));
    put_variant_of(&out, mode);
    put_ranges(&out, mode);
    json_close_object(&out);
    return json_finish(&out);
}

static void put_board(struct buffer *out, const struct position *position)
{
    static const char letters[] = {[MARK_X] = 'x', [MARK_O] = 'o', [MARK_NONE] = '.'};
    struct mode mode = position->mode;
    json_open_array(out, "board");
    for (int layer = 0; layer < mode.layers; layer++) {
        for (int row = mode.height - 1; row >= 0; row--) {
            int leftmost = (layer * mode.height + row) * mode.width;
            char text[MAX_SIDE + 1] = "";
            for (int column = 0; column < mode.width; column++)
                text[column] = letters[position_mark_at(position, (cell_t)(leftmost + column))];
            json_put_text(out, NULL, text);
        }
    }
    json_close_array(out);
}

static void put_result(struct buffer *out, const struct position *position, struct outcome result)
{
    if (result.ending == ENDING_NONE) {
        json_put_null(out, "result");
        return;
    }
    struct lines lines;
    position_winning_lines(position, &lines);
    json_open_object(out, "result");
    json_put_text(out, "winner", mark_name(result.winner));
    json_put_text(out, "reason", ending_name(result.ending));
    put_lines(out, "lines", position->mode, &lines);
    json_close_object(out);
}

static void put_sub_boards(struct buffer *out, const struct position *position,
                           const struct cells *legal)
{
    struct sub_boards boards;
    if (!position_sub_boards(position, &boards))
        return;

    json_open_array(out, "boards");
    for (size_t i = 0; i < COUNT_OF(boards.rows); i++)
        json_put_text(out, NULL, boards.rows[i]);
    json_close_array(out);
    put_lines(out, "board_lines", position->mode, &boards.lines);

    json_open_object(out, "sends");
    for (int i = 0; i < legal->count; i++) {
        char name[CELL_NAME_SIZE];
        mode_cell_name(position->mode, legal->at[i], name);
        cell_t centre;
        if (position_sends_to(position, legal->at[i], &centre))
            put_cell(out, name, position->mode, centre);
    }
    json_close_object(out);
}

static void put_fading(struct buffer *out, const struct position *position)
{
    cell_t cells[2];
    if (!position_fading(position, cells))
        return;
    json_open_object(out, "fading");
    put_cell(out, "x", position->mode, cells[MARK_X]);
    put_cell(out, "o", position->mode, cells[MARK_O]);
    json_close_object(out);
}

static void put_fouls(struct buffer *out, const struct position *position, bool can_move)
{
    struct fouls fouls;
    if (!position_fouls(position, &fouls))
        return;
    int count = can_move ? fouls.cells.count : 0;
    put_cells(out, "forbidden", position->mode, fouls.cells.at, count);
    json_open_object(out, "fouls");
    for (int i = 0; i < count; i++) {
        char name[CELL_NAME_SIZE];
        mode_cell_name(position->mode, fouls.cells.at[i], name);
        json_put_text(out, name, foul_name(fouls.reasons[i]));
    }
    json_close_object(out);
}

void view_put_position(struct buffer *out, const struct position *position, struct play play)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    if (play.turn == MARK_NONE || play.awaits_choice)
        legal.count = 0;

    put_mode(out, position->mode);
    json_put_text(out, "first", mark_name(position->first));
    put_cells(out, "moves", position->mode, position->moves.at, position->moves.count);
    json_put_int(out, "ply", position->moves.count);
    json_put_text(out, "turn", mark_name(play.turn));
    put_board(out, position);
    put_cells(out, "legal", position->mode, legal.at, legal.count);
    put_result(out, position, play.result);
    put_sub_boards(out, position, &legal);
    put_fading(out, position);
    put_fouls(out, position, legal.count > 0);
}

cJSON *view_position_with(const struct position *position, cJSON *more)
{
    bool over = position->outcome.ending != ENDING_NONE;
    struct play play = {.turn = over ? MARK_NONE : position_turn(position),
                        .result = position->outcome};
    struct buffer out = {0};
    json_open_object(&out, NULL);
    view_put_position(&out, position, play);
    json_put_members(&out, more);
    json_close_object(&out);
    return json_finish(&out);
}

cJSON *view_position(const struct position *position)
{
    return view_position_with(position, NULL);
}
