/* The board as plain text. It knows no family: it draws what position.h can tell it. */
#include <string.h>

#include "rules/position.h"

enum {
    SUB_SIDE = 3 /* of a small board, and of the grid of them */
};

struct picture {
    const struct position *position;
    char cells[MAX_CELLS][4]; /* a symbol, between two characters that may point it out */
    struct cells legal;
    struct fouls fouls;
    bool has_sub_boards;
    struct sub_boards sub_boards;
};

static void frame(struct picture *picture, cell_t cell, char left, char right)
{
    picture->cells[cell][0] = left;
    picture->cells[cell][2] = right;
}

static void paint_marks(struct picture *picture)
{
    const struct position *position = picture->position;
    int empty = 0;
    for (int cell = 0; cell < mode_cell_count(position->mode); cell++) {
        enum mark mark = position_mark_at(position, (cell_t)cell);
        memcpy(picture->cells[cell], (char[]){' ', "XO."[mark], ' ', '\0'}, 4);
        empty += mark == MARK_NONE;
    }
    const struct cells *forbidden = &picture->fouls.cells;
    for (int i = 0; i < forbidden->count; i++)
        picture->cells[forbidden->at[i]][1] = '!';
    if (picture->legal.count + forbidden->count < empty)
        for (int i = 0; i < picture->legal.count; i++)
            picture->cells[picture->legal.at[i]][1] = '_';
}

static void paint_frames(struct picture *picture)
{
    const struct position *position = picture->position;
    cell_t fading[2];
    if (picture->legal.count > 0 && position_fading(position, fading))
        for (int side = MARK_X; side <= MARK_O; side++)
            if (fading[side] != NO_CELL)
                frame(picture, fading[side], '(', ')');

    /* Among small boards the line is one of boards, which the map beside them shows. */
    struct lines lines;
    position_winning_lines(position, &lines);
    for (int i = 0; i < lines.count && !picture->has_sub_boards; i++)
        for (int j = 0; j < lines.at[i].count; j++)
            frame(picture, lines.at[i].at[j], '*', '*');

    if (position->moves.count > 0)
        frame(picture, position->moves.at[position->moves.count - 1], '[', ']');
}

/* Layers stand side by side. */
static const char *gap_before(const struct picture *picture, int layer, int column, const char *bar)
{
    if (column == 0)
        return layer > 0 ? "   " : "";
    return picture->has_sub_boards && column % SUB_SIDE == 0 ? bar : "";
}

static void end_line(struct buffer *text)
{
    size_t length = text->length;
    while (length > 0 && text->data[length - 1] == ' ')
        length--;
    buffer_truncate(text, length);
    buffer_add_char(text, '\n');
}

static void draw_layer_names(struct mode mode, struct buffer *text)
{
    buffer_add_text(text, "    ");
    for (int layer = 0; layer < mode.layers; layer++)
        buffer_printf(text, "layer %-*d", 3 * mode.width - 3, layer + 1);
    end_line(text);
}

static void draw_letters(const struct picture *picture, struct buffer *text)
{
    const struct mode mode = picture->position->mode;
    buffer_add_text(text, "   ");
    for (int layer = 0; layer < mode.layers; layer++)
        for (int column = 0; column < mode.width; column++)
            buffer_printf(text, "%s %c ", gap_before(picture, layer, column, " "), 'a' + column);
    end_line(text);
}

/* The map of the small boards stands to the right of the top rows. */
static void draw_map_row(const struct picture *picture, int from_top, struct buffer *text)
{
    if (from_top >= SUB_SIDE)
        return;
    buffer_add_text(text, "    ");
    for (int i = 0; i < SUB_SIDE; i++) {
        char state = picture->sub_boards.rows[from_top][i];
        buffer_printf(text, " %c", state == 'x' ? 'X' : state == 'o' ? 'O' : state);
    }
    if (from_top == 0)
        buffer_add_text(text, "  boards won");
}

static void draw_row(const struct picture *picture, int row, struct buffer *text)
{
    const struct mode mode = picture->position->mode;
    buffer_printf(text, "%2d ", row + 1);
    for (int layer = 0; layer < mode.layers; layer++)
        for (int column = 0; column < mode.width; column++)
            buffer_printf(text, "%s%s", gap_before(picture, layer, column, "|"),
                          picture->cells[(layer * mode.height + row) * mode.width + column]);
    if (picture->has_sub_boards)
        draw_map_row(picture, mode.height - 1 - row, text);
    end_line(text);
    if (picture->has_sub_boards && row > 0 && row % SUB_SIDE == 0)
        buffer_add_text(text, "   ---------+---------+---------\n");
}

static cell_t sub_board_corner(struct mode mode, cell_t cell)
{
    return (cell_t)(cell - cell % SUB_SIDE - cell / mode.width % SUB_SIDE * mode.width);
}

static void say_where_to_play(const struct picture *picture, struct buffer *text)
{
    const struct mode mode = picture->position->mode;
    cell_t corner = sub_board_corner(mode, picture->legal.at[0]);
    for (int i = 1; i < picture->legal.count; i++) {
        if (sub_board_corner(mode, picture->legal.at[i]) != corner) {
            buffer_add_text(text, "The next move goes in any open board.\n");
            return;
        }
    }
    char from[CELL_NAME_SIZE];
    char to[CELL_NAME_SIZE];
    mode_cell_name(mode, corner, from);
    mode_cell_name(mode, (cell_t)(corner + (SUB_SIDE - 1) * (mode.width + 1)), to);
    buffer_printf(text, "The next move goes in the board from %s to %s, on a cell marked _.\n",
                  from, to);
}

static void list_fouls(const struct picture *picture, struct buffer *text)
{
    const struct fouls *fouls = &picture->fouls;
    for (int i = 0; i < fouls->cells.count; i++) {
        char name[CELL_NAME_SIZE];
        mode_cell_name(picture->position->mode, fouls->cells.at[i], name);
        buffer_printf(text, "%s, marked !, is forbidden: it would make %s.\n", name,
                      foul_phrase(fouls->reasons[i]));
    }
}

static void draw_notes(const struct picture *picture, struct buffer *text)
{
    if (picture->legal.count == 0)
        return;
    if (picture->has_sub_boards)
        say_where_to_play(picture, text);
    list_fouls(picture, text);
    cell_t fading[2];
    if (position_fading(picture->position, fading) && fading[picture->position->first] != NO_CELL)
        buffer_add_text(text, "A mark in ( ) vanishes at its side's next move.\n");
}

void position_draw(const struct position *position, struct buffer *text)
{
    struct picture picture = {.position = position};
    picture.has_sub_boards = position_sub_boards(position, &picture.sub_boards);
    position_legal_moves(position, &picture.legal);
    position_fouls(position, &picture.fouls);
    paint_marks(&picture);
    paint_frames(&picture);

    if (position->mode.layers > 1)
        draw_layer_names(position->mode, text);
    for (int row = position->mode.height - 1; row >= 0; row--)
        draw_row(&picture, row, text);
    draw_letters(&picture, text);
    draw_notes(&picture, text);
}
