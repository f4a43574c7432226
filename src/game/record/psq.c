#include "game/record/psq.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "game/record/record_parts.h"
#include "game/record/stones.h"

/* A spreadsheet saves the file with other separators, and may add quotes and empty columns. */
#define SEPARATORS " ,;\"'"

enum {
    LINE_SIZE = 256,
    MAX_NUMBERS = 5,
    MAX_DIGITS = 9,
};

struct psq_line {
    char text[LINE_SIZE]; /* without the separators around it */
    int number;
    const char *next; /* NULL after the last */
};

struct reader {
    struct psq_line line;
    struct stones stones;
    bool second_player_starts;
};

static bool read_line(struct psq_line *line)
{
    if (!line->next)
        return false;
    const char *start = line->next + strspn(line->next, SEPARATORS);
    const char *end = start + strcspn(start, "\n");
    line->next = *end ? end + 1 : NULL;
    line->number++;
    while (end > start && strchr(SEPARATORS, end[-1]))
        end--;
    text_copy(line->text, MIN(LINE_SIZE, (size_t)(end - start) + 1), start);
    return true;
}

/* Reads the whole numbers that `*text` starts with, moves past them, and returns how many. */
static int read_numbers(const char **text, const char *separators, int numbers[static MAX_NUMBERS])
{
    int count = 0;
    while (count < MAX_NUMBERS) {
        const char *start = *text + strspn(*text, separators);
        size_t sign = *start == '-';
        size_t digits = strspn(start + sign, "0123456789");
        if (digits == 0 || digits > MAX_DIGITS || !strchr(separators, start[sign + digits]))
            break;
        numbers[count++] = (int)strtol(start, NULL, 10);
        *text = start + sign + digits;
    }
    return count;
}

/* Returns how many numbers the header has: 0 if the line is no header. */
static int read_header(const char *line, int numbers[static MAX_NUMBERS])
{
    static const char name[] = "piskvorky";
    if (strncasecmp(line, name, strlen(name)) != 0)
        return 0;
    line += strlen(name);
    int count = read_numbers(&line, SEPARATORS "xX:", numbers);
    return count >= 2 ? count : 0;
}

bool psq_is_meant(const char *text)
{
    int numbers[MAX_NUMBERS];
    for (struct psq_line line = {.next = text}; read_line(&line);)
        if (read_header(line.text, numbers))
            return true;
    return false;
}

static bool is_move(const char *line, struct stone *stone)
{
    int numbers[MAX_NUMBERS];
    int count = read_numbers(&line, SEPARATORS, numbers);
    if (count < 2 || (count == 2 && (*line || numbers[0] < 0)))
        return false;
    *stone = (struct stone){numbers[0] - 1, numbers[1] - 1, 0};
    return true;
}

/* Any other line between two moves may be a damaged move. Skipping it would swap the sides. */
static enum error read_moves(struct reader *reader, struct psq_line *trailer, struct record *record)
{
    struct psq_line *line = &reader->line;
    int other_line = 0;
    int numbers[MAX_NUMBERS];
    for (*trailer = *line; read_line(line);) {
        struct stone stone;
        if (read_header(line->text, numbers)) {
            record_note(record, "more_games", NULL, "Only the file's first game was read.");
            break;
        }
        if (!is_move(line->text, &stone)) {
            if (other_line == 0 && line->text[0] && line->text[0] != '#')
                other_line = line->number;
            continue;
        }
        if (other_line != 0)
            return record_blame_line(other_line,
                                     FAIL_BECAUSE(ERR_BAD_RECORD, "not_a_move",
                                                  "This is not a move such as 8,8,0, but more "
                                                  "moves follow it."));
        stone.line = line->number;
        TRY(record_blame_line(line->number, stones_add(&reader->stones, stone)));
        *trailer = *line;
    }
    return OK;
}

/* The names come before the code, and the league after its own number and a comma. */
static void read_trailer(struct reader *reader, struct psq_line *line, struct record *record)
{
    struct stones *stones = &reader->stones;
    char names[2][RECORD_TAG_SIZE];
    int name_count = 0;
    bool past_names = false;
    int numbers[MAX_NUMBERS];
    while (read_line(line) && !read_header(line->text, numbers)) {
        const char *rest = line->text;
        int count = read_numbers(&rest, ",;", numbers);
        if (!line->text[0])
            continue;
        if (count == 0 && !past_names && name_count < 2) {
            record_copy_tag(names[name_count++], line->text, strlen(line->text));
        } else if (count == 1 && *rest && record_find_rule(rest, &stones->rule)) {
            stones->has_rule = true;
        } else if (count == 1 && *rest && !past_names) {
            record_note(record, "cut_short", NULL,
                        "The moves end in a damaged line, so some may be missing.");
        }
        past_names |= count > 0;
    }
    for (int i = 0; i < 2 && name_count == 2; i++)
        if (!text_equal(names[i], "?"))
            memcpy(stones->players[i ^ reader->second_player_starts], names[i], RECORD_TAG_SIZE);
}

enum error psq_read(const char *text, struct record_hints hints, struct record *record)
{
    struct reader reader = {.line.next = text, .stones.notation = NOTATION_PSQ};
    int numbers[MAX_NUMBERS];
    int count = 0;
    while (count == 0 && read_line(&reader.line)) {
        count = read_header(reader.line.text, numbers);
        if (count == 0 && reader.line.text[0])
            record_note(record, "stray_text", NULL, "Text outside the game was left out.");
    }
    if (count == 0 || numbers[0] <= 0 || numbers[1] <= 0)
        return record_blame_line(
            1, FAIL(ERR_BAD_RECORD, "A PSQ file starts with a line such as Piskvorky 15x15."));
    reader.stones.width = numbers[0];
    reader.stones.height = numbers[1];
    reader.stones.size_line = reader.line.number;
    reader.second_player_starts = count == MAX_NUMBERS && numbers[MAX_NUMBERS - 1] == 1;

    struct psq_line trailer;
    TRY(read_moves(&reader, &trailer, record));
    read_trailer(&reader, &trailer, record);
    return stones_read(&reader.stones, hints, record);
}

/* A name that could be taken for a move or a header goes in brackets. */
static void add_name(struct buffer *text, const char *name)
{
    const char *start = name + strspn(name, SEPARATORS "-");
    int numbers[MAX_NUMBERS];
    bool is_plain = isalpha((unsigned char)*start) && !read_header(start, numbers);
    buffer_printf(text, is_plain || *start & 0x80 ? "%s\r\n" : "(%s)\r\n", name);
}

void psq_write(const struct game *game, struct buffer *text)
{
    const struct position *position = &game->position;
    struct mode mode = position->mode;
    buffer_printf(text, "Piskvorky %dx%d, 0:0, 0\r\n", mode.width, mode.height);
    for (int ply = 0; ply < position->moves.count; ply++) {
        struct stone stone = stones_from_cell(mode, position->moves.at[ply]);
        buffer_printf(text, "%d,%d,0\r\n", stone.column + 1, stone.row + 1);
    }
    for (int side = 0; side < 2; side++) {
        const char *name = game_side_name(game, position_mover(position, side));
        if (*name)
            add_name(text, name);
        else
            buffer_add_text(text, "?\r\n");
    }
    buffer_printf(text, "-1\r\n0,%s\r\n", record_rule_name(mode_rule(mode)));
}
