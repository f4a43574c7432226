#include "api/views/view_position.h"

#include "api/json/json_write.h"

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

static cJSON *view_lines(struct mode mode, const struct lines *lines)
{
    cJSON *view = cJSON_CreateArray();
    for (int i = 0; i < lines->count; i++)
        cJSON_AddItemToArray(view, view_cells(mode, lines->at[i].at, lines->at[i].count));
    return view;
}

static void add_mode(cJSON *view, struct mode mode)
{
    char name[MODE_NAME_SIZE];
    char title[MODE_TITLE_SIZE];
    mode_name(mode, name);
    mode_title(mode, title);
    json_add_text(view, "mode", name);
    json_add_text(view, "family", mode_family(mode));
    json_add_text(view, "rule", rule_name(mode_rule(mode)));
    json_add_text(view, "title", title);
    json_add_int(view, "width", mode.width);
    json_add_int(view, "height", mode.height);
    json_add_int(view, "layers", mode.layers);
    json_add_int(view, "connect", mode.connect);
}

static void add_range(cJSON *ranges, const char *name, int min, int max)
{
    cJSON *range = json_add(ranges, name, cJSON_CreateObject());
    json_add_int(range, "min", min);
    json_add_int(range, "max", max);
}

static void add_variant_of(cJSON *view, struct mode mode)
{
    struct mode plain;
    bool is_variant =
        mode_rule(mode) != RULE_PLAIN && mode_with_rule(mode, RULE_PLAIN, &plain) == OK;
    char name[MODE_NAME_SIZE];
    if (is_variant)
        mode_name(plain, name);
    json_add_text(view, "variant_of", is_variant ? name : NULL);
}

cJSON *view_mode(struct mode mode)
{
    cJSON *view = cJSON_CreateObject();
    add_mode(view, mode);
    json_add_text(view, "rules", mode_rules_text(mode));
    add_variant_of(view, mode);
    if (!mode_is_sized(mode)) {
        json_add(view, "ranges", cJSON_CreateNull());
        return view;
    }

    cJSON *ranges = json_add(view, "ranges", cJSON_CreateObject());
    add_range(ranges, "width", MIN_SIDE, MAX_SIDE);
    add_range(ranges, "height", MIN_SIDE, MAX_SIDE);
    add_range(ranges, "connect", MIN_CONNECT, MAX_CONNECT);
    return view;
}

static cJSON *view_board(const struct position *position)
{
    static const char letters[] = {[MARK_X] = 'x', [MARK_O] = 'o', [MARK_NONE] = '.'};
    struct mode mode = position->mode;
    cJSON *view = cJSON_CreateArray();
    for (int layer = 0; layer < mode.layers; layer++) {
        for (int row = mode.height - 1; row >= 0; row--) {
            int leftmost = (layer * mode.height + row) * mode.width;
            char text[MAX_SIDE + 1] = "";
            for (int column = 0; column < mode.width; column++)
                text[column] = letters[position_mark_at(position, (cell_t)(leftmost + column))];
            cJSON_AddItemToArray(view, cJSON_CreateString(text));
        }
    }
    return view;
}

static cJSON *view_result(const struct position *position, struct outcome result)
{
    if (result.ending == ENDING_NONE)
        return cJSON_CreateNull();

    struct lines lines;
    position_winning_lines(position, &lines);
    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "winner", mark_name(result.winner));
    json_add_text(view, "reason", ending_name(result.ending));
    json_add(view, "lines", view_lines(position->mode, &lines));
    return view;
}

static void add_sub_boards(cJSON *view, const struct position *position, const struct cells *legal)
{
    struct sub_boards boards;
    if (!position_sub_boards(position, &boards))
        return;

    cJSON *rows = json_add(view, "boards", cJSON_CreateArray());
    for (size_t i = 0; i < COUNT_OF(boards.rows); i++)
        cJSON_AddItemToArray(rows, cJSON_CreateString(boards.rows[i]));
    json_add(view, "board_lines", view_lines(position->mode, &boards.lines));

    cJSON *sends = json_add(view, "sends", cJSON_CreateObject());
    for (int i = 0; i < legal->count; i++) {
        char name[CELL_NAME_SIZE];
        mode_cell_name(position->mode, legal->at[i], name);
        cell_t centre;
        if (position_sends_to(position, legal->at[i], &centre))
            cJSON_AddItemToObject(sends, name, view_cell(position->mode, centre));
    }
}

static void add_fading(cJSON *view, const struct position *position)
{
    cell_t cells[2];
    if (!position_fading(position, cells))
        return;
    cJSON *fading = json_add(view, "fading", cJSON_CreateObject());
    json_add(fading, "x", view_cell(position->mode, cells[MARK_X]));
    json_add(fading, "o", view_cell(position->mode, cells[MARK_O]));
}

static void add_fouls(cJSON *view, const struct position *position, bool can_move)
{
    struct fouls fouls;
    if (!position_fouls(position, &fouls))
        return;
    int count = can_move ? fouls.cells.count : 0;
    json_add(view, "forbidden", view_cells(position->mode, fouls.cells.at, count));
    cJSON *reasons = json_add(view, "fouls", cJSON_CreateObject());
    for (int i = 0; i < count; i++) {
        char name[CELL_NAME_SIZE];
        mode_cell_name(position->mode, fouls.cells.at[i], name);
        cJSON_AddStringToObject(reasons, name, foul_name(fouls.reasons[i]));
    }
}

void view_add_position(cJSON *view, const struct position *position, enum mark turn,
                       struct outcome result)
{
    struct cells legal;
    position_legal_moves(position, &legal);
    if (turn == MARK_NONE)
        legal.count = 0;

    add_mode(view, position->mode);
    json_add_text(view, "first", mark_name(position->first));
    json_add(view, "moves", view_cells(position->mode, position->moves.at, position->moves.count));
    json_add_int(view, "ply", position->moves.count);
    json_add_text(view, "turn", mark_name(turn));
    json_add(view, "board", view_board(position));
    json_add(view, "legal", view_cells(position->mode, legal.at, legal.count));
    json_add(view, "result", view_result(position, result));
    add_sub_boards(view, position, &legal);
    add_fading(view, position);
    add_fouls(view, position, legal.count > 0);
}

cJSON *view_position(const struct position *position)
{
    bool over = position->outcome.ending != ENDING_NONE;
    cJSON *view = cJSON_CreateObject();
    view_add_position(view, position, over ? MARK_NONE : position_turn(position),
                      position->outcome);
    return view;
}
