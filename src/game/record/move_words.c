#include "game/record/move_words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "game/record/record_parts.h"

enum {
    MOVE_TEXT_SIZE = 40,
    DIGIT_COLUMNS = 9,
    BOARD_SIDE = 3,
    BOARD_CELLS = BOARD_SIDE * BOARD_SIDE,
};

/* The index that a digit from 1 or a letter from a stands for, or -1. */
static int read_index(char symbol)
{
    if (symbol >= '1' && symbol <= '9')
        return symbol - '1';
    int letter = tolower((unsigned char)symbol) - 'a';
    return letter >= 0 && letter < MAX_SIDE ? letter : -1;
}

/* Each of these gives the length of the move that `text` starts with, or 0 if it is none. */

static size_t measure_cell(const char *text, size_t length)
{
    size_t end = 1;
    while (end < length && end < 3 && isdigit((unsigned char)text[end]))
        end++;
    return end > 1 && isalpha((unsigned char)text[0]) && read_index(text[0]) >= 0 ? end : 0;
}

static size_t measure_column(const char *text, size_t length)
{
    size_t next = 1;
    while (next < length && !isalnum((unsigned char)text[next]))
        next++;
    bool is_mixed =
        next < length && !isdigit((unsigned char)text[0]) != !isdigit((unsigned char)text[next]);
    return read_index(text[0]) >= 0 && !is_mixed;
}

static size_t measure_pair(const char *text, size_t length)
{
    size_t second = length > 2 && isdigit((unsigned char)text[0]) && strchr("-/:", text[1]) ? 2 : 1;
    if (second >= length)
        return 0;
    int board = read_index(text[0]);
    int cell = read_index(text[second]);
    return MIN(board, cell) >= 0 && MAX(board, cell) < BOARD_CELLS ? second + 1 : 0;
}

/* Boards and their cells are both in reading order, but our rows count from the bottom. */
static cell_t cell_of_pair(int board, int cell)
{
    int column = board % BOARD_SIDE * BOARD_SIDE + cell % BOARD_SIDE;
    int row_from_top = board / BOARD_SIDE * BOARD_SIDE + cell / BOARD_SIDE;
    return (cell_t)((BOARD_CELLS - 1 - row_from_top) * BOARD_CELLS + column);
}

static const struct spelling {
    size_t (*measure)(const char *text, size_t length);
    const char *between; /* may stand between two moves of a word */
    const char *expected;
} spellings[NOTATION_COUNT] = {
    [NOTATION_COMPACT] = {measure_cell, "_-", "a cell, such as h8"},
    [NOTATION_COLUMNS] = {measure_column, "_-", "a column, by a digit from 1 or a letter from a"},
    [NOTATION_BOARDS] = {measure_pair, "_", "a board and a cell, each by 1 to 9 or a to i"},
};

static enum error play_move(enum notation notation, const char *text, size_t length,
                            struct position *position)
{
    char move[MOVE_TEXT_SIZE];
    snprintf(move, sizeof move, "%.*s", (int)MIN(length, sizeof move - 1), text);
    for (char *at = move; *at; at++)
        *at = (char)tolower((unsigned char)*at);

    cell_t cell = NO_CELL;
    enum error error = OK;
    if (notation == NOTATION_BOARDS)
        cell = cell_of_pair(read_index(text[0]), read_index(text[length - 1]));
    else if (notation != NOTATION_COLUMNS)
        error = position_parse_move(position, move, &cell);
    else if (read_index(text[0]) >= position->mode.width)
        error = FAIL(ERR_BAD_CELL, "This board has only %d columns.", position->mode.width);
    else
        error =
            position_parse_move(position, (char[]){(char)('a' + read_index(text[0])), '\0'}, &cell);
    if (error == OK)
        error = position_play(position, cell);
    if (error != OK && notation == NOTATION_BOARDS)
        error_reword("Read as a board and a cell, it is not legal. %s", error_detail());
    return record_blame_move(position, move, error);
}

static size_t skip_between(const struct spelling *spelling, const char *word, size_t at,
                           size_t length)
{
    while (at < length && strchr(spelling->between, word[at]))
        at++;
    return at;
}

enum error move_words_play(enum notation notation, const char *word, size_t length,
                           struct position *position)
{
    if (notation == NOTATION_NOUGHTS)
        return play_move(notation, word, length, position);

    const struct spelling *spelling = &spellings[notation];
    for (size_t at = 0; at < length;) {
        size_t size = spelling->measure(word + at, length - at);
        if (size == 0) {
            char rest[MOVE_TEXT_SIZE];
            snprintf(rest, sizeof rest, "%.*s", (int)MIN(length - at, 8), word + at);
            return record_blame_move(position, rest,
                                     FAIL(ERR_BAD_CELL, "This is not %s.", spelling->expected));
        }
        TRY(play_move(notation, word + at, size, position));
        at = skip_between(spelling, word, at + size, length);
    }
    return OK;
}

/* How many moves make up the whole word, or 0. */
static int count_moves(enum notation notation, const char *word, size_t length)
{
    const struct spelling *spelling = &spellings[notation];
    int count = 0;
    for (size_t at = 0; at < length; count++) {
        size_t size = spelling->measure(word + at, length - at);
        if (size == 0)
            return 0;
        at = skip_between(spelling, word, at + size, length);
    }
    return count;
}

unsigned move_words_shapes(const char *word, size_t length)
{
    size_t layer = length > 2 && isdigit((unsigned char)word[0]) && word[1] == ':' ? 2 : 0;
    int cells = count_moves(NOTATION_COMPACT, word + layer, length - layer);
    int pairs = count_moves(NOTATION_BOARDS, word, length);
    bool is_letter = length == 1 && isalpha((unsigned char)word[0]) && read_index(word[0]) >= 0;
    return (cells == 1 || is_letter ? SHAPE_CELL : 0) | (cells > 1 ? SHAPE_CELLS : 0) |
           (count_moves(NOTATION_COLUMNS, word, length) > 0 ? SHAPE_COLUMNS : 0) |
           (pairs == 1 ? SHAPE_PAIR : 0) | (pairs > 0 ? SHAPE_PAIRS : 0);
}

static void add_pair(struct buffer *text, cell_t cell)
{
    int column = cell % BOARD_CELLS;
    int row_from_top = BOARD_CELLS - 1 - cell / BOARD_CELLS;
    buffer_printf(text, "%d%d", 1 + row_from_top / BOARD_SIDE * BOARD_SIDE + column / BOARD_SIDE,
                  1 + row_from_top % BOARD_SIDE * BOARD_SIDE + column % BOARD_SIDE);
}

void move_words_write(enum notation notation, const struct position *position, struct buffer *text)
{
    struct mode mode = position->mode;
    for (int ply = 0; ply < position->moves.count; ply++) {
        cell_t cell = position->moves.at[ply];
        char name[CELL_NAME_SIZE];
        mode_cell_name(mode, cell, name);
        if (notation == NOTATION_COMPACT) {
            buffer_add_text(text, name);
        } else if (notation == NOTATION_COLUMNS) {
            buffer_add_char(text,
                            mode.width > DIGIT_COLUMNS ? name[0] : (char)(name[0] - 'a' + '1'));
        } else {
            buffer_add_text(text, ply > 0 ? " " : "");
            add_pair(text, cell);
        }
    }
    buffer_add_char(text, '\n');
}
