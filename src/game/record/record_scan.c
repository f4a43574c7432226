#include "game/record/record_scan.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "game/record/move_words.h"
#include "game/record/record_parts.h"

#define DIGITS "0123456789"
#define QUOTES "\"'"
#define SEPARATORS " ,;|" QUOTES
#define WORD_ENDS SEPARATORS "\n[]{"

enum {
    MAX_NUMBER_DIGITS = 4,
    MAX_TAG_LENGTH = 1024, /* bounds the search for its end */
};

static const char *skip(const char *text, const char *characters)
{
    return text + strspn(text, characters);
}

static bool is_one_of(char character, const char *characters)
{
    return character != '\0' && strchr(characters, character);
}

static void keep_small(char kept[static PIECE_TEXT_SIZE], const char *start, size_t length)
{
    length = MIN(length, PIECE_TEXT_SIZE - 1);
    for (size_t i = 0; i < length; i++)
        kept[i] = (char)tolower((unsigned char)start[i]);
    kept[length] = '\0';
}

/* Straight quotes enclose the text exactly. Any others are trimmed, however many there are. */
static void keep_text(struct piece *piece, const char *start, const char *end)
{
    const char *padding = *start == '"' ? " \"" : " " QUOTES;
    while (start < end && is_one_of(*start, padding))
        start++;
    while (end > start && is_one_of(end[-1], padding) && !(end[-2] == '\\' && end[0] == '"'))
        end--;
    piece->start = start;
    piece->length = (size_t)(end - start);

    start = MIN(skip(start, " " QUOTES), end);
    while (end > start && is_one_of(end[-1], " " QUOTES))
        end--;
    keep_small(piece->text, start, (size_t)(end - start));
}

/* Finds a tag's bracket: the first on this line, or with `quotes` the first after one of them. */
static const char *find_tag_end(const char *value, const char *quotes)
{
    bool may_end = !quotes;
    for (const char *at = value; *at && *at != '\n' && at - value < MAX_TAG_LENGTH; at++) {
        if (*at == ']' && may_end)
            return at;
        if (quotes && *at != ' ')
            may_end = is_one_of(*at, quotes);
        if (*at == '\\' && is_one_of(at[1], "\\" QUOTES))
            at++;
    }
    return NULL;
}

/*
 * Returns where the value starts if `text` opens a tag, and NULL if its bracket opens something
 * else, such as the move list [d, d, c] or [e5 e4].
 */
static const char *open_tag(const char *text, char name[static PIECE_TEXT_SIZE])
{
    if (*text != '[')
        return NULL;
    const char *start = skip(text + 1, " ");
    const char *end = start;
    while (isalpha((unsigned char)*end) || *end == '_')
        end++;
    if (end - start > 2) /* as in Player1, but not h8 */
        end = skip(end, DIGITS);
    if (end == start || !is_one_of(*end, " :=" QUOTES))
        return NULL;

    keep_small(name, start, (size_t)(end - start));
    const char *value = skip(end, " :=");
    bool could_be_column = end == start + 1 && !is_one_of(name[0], "xo");
    return could_be_column && !is_one_of(*value, QUOTES) ? NULL : value;
}

static enum error scan_tag(struct scanner *scanner, const char *value, struct piece *piece)
{
    /* A name between straight quotes may hold any other quote, and brackets. */
    const char *end = *value == '"' ? find_tag_end(value + 1, "\"") : NULL;
    if (!end && is_one_of(*value, QUOTES))
        end = find_tag_end(value + 1, QUOTES);
    if (!end)
        end = find_tag_end(value, NULL);
    if (!end)
        return FAIL_BECAUSE(ERR_BAD_RECORD, "unclosed",
                            "This tag is not closed. A tag looks like [Mode \"classic\"].");

    piece->kind = PIECE_TAG;
    keep_text(piece, value, end);
    scanner->next = end + 1;
    return OK;
}

/* Takes "3.", "3)", "(3)", "#3", "3...", "3:" or "3", but not the layer of "3:b2" or "1-0". */
static bool scan_number(struct scanner *scanner, struct piece *piece)
{
    const char *start = scanner->next + is_one_of(*scanner->next, "(#");
    size_t digits = strspn(start, DIGITS);
    if (digits == 0 || digits > MAX_NUMBER_DIGITS)
        return false;

    const char *end = start + digits;
    size_t dots = strspn(end, ".)");
    end += dots + (dots == 0 && *end == ':');
    if (dots == 0 && *end != '\0' && !is_one_of(*end, WORD_ENDS))
        return false;
    bool is_bare = start == scanner->next && end == start + digits;
    if (scanner->digits_are_moves && (is_bare || (digits > 2 && *skip(end, " \n") == '\0')))
        return false;

    piece->kind = PIECE_NUMBER;
    piece->number = (int)strtol(start, NULL, 10);
    piece->is_reply = dots >= 3;
    scanner->next = end;
    return true;
}

/* Drops a full stop after the word, and the marks with which chess and UGN comment on a move. */
static void scan_word(struct scanner *scanner, struct piece *piece)
{
    const char *start = scanner->next;
    scanner->next += strcspn(start, WORD_ENDS);
    const char *end = scanner->next;
    while (end > start + 1 && is_one_of(end[-1], ".!?+#/%"))
        end--;
    piece->kind = PIECE_WORD;
    keep_text(piece, start, end);
}

static void advance(struct scanner *scanner, const char *to)
{
    for (; scanner->next < to; scanner->next++)
        scanner->line += *scanner->next == '\n';
}

static enum error skip_comment(struct scanner *scanner)
{
    const char *end = strchr(scanner->next, '}');
    if (!end)
        return FAIL_BECAUSE(ERR_BAD_RECORD, "unclosed",
                            "A comment opens with { and is never closed.");
    advance(scanner, end + 1);
    return OK;
}

/* "#2" numbers a move. A fence comes along when a record is copied from Markdown. */
static bool opens_line_comment(const char *text)
{
    return (text[0] == '#' && !isdigit((unsigned char)text[1])) || text_starts_with(text, "```");
}

enum error record_scan_next(struct scanner *scanner, struct piece *piece)
{
    for (;;) {
        advance(scanner, skip(scanner->next, SEPARATORS "\n]"));
        *piece = (struct piece){.kind = PIECE_END, .line = scanner->line};
        const char *value = open_tag(scanner->next, piece->tag);
        if (value)
            return record_blame_line(piece->line, scan_tag(scanner, value, piece));

        if (*scanner->next == '{')
            TRY(record_blame_line(piece->line, skip_comment(scanner)));
        else if (opens_line_comment(scanner->next))
            scanner->next += strcspn(scanner->next, "\n");
        else if (*scanner->next == '[')
            scanner->next++;
        else
            break;
    }
    if (*scanner->next != '\0' && !scan_number(scanner, piece))
        scan_word(scanner, piece);
    return OK;
}

/* A line of nothing but moves is no title, and skipping it would lose them. */
static bool holds_only_moves(const char *line)
{
    char copy[MAX_TAG_LENGTH];
    size_t length = MIN(strcspn(line, "\n"), sizeof copy - 1);
    memcpy(copy, line, length);
    copy[length] = '\0';

    struct scanner scanner = {copy, 1, .digits_are_moves = true};
    struct piece piece;
    bool has_move = false;
    while (record_scan_next(&scanner, &piece) == OK && piece.kind != PIECE_END) {
        if (piece.kind == PIECE_NUMBER)
            continue;
        /* Most short words could be columns, but only these letters are on the usual board. */
        unsigned shapes = move_words_shapes(piece.start, piece.length);
        bool is_prose = !(shapes & (SHAPE_CELL | SHAPE_CELLS | SHAPE_PAIR)) &&
                        *skip(piece.text, "abcdefg123456789") != '\0';
        if (!shapes || is_prose)
            return false;
        has_move = true;
    }
    return has_move;
}

enum error record_scan_start(struct scanner *scanner, const char *text, bool *has_title)
{
    *scanner = (struct scanner){.next = text, .line = 1};
    *has_title = false;
    int line_of_moves = 0;
    char name[PIECE_TEXT_SIZE];
    while (!open_tag(skip(scanner->next, SEPARATORS), name)) {
        const char *line_end = strchr(scanner->next, '\n');
        if (!line_end) {
            *scanner = (struct scanner){.next = text, .line = 1};
            return OK;
        }
        if (line_of_moves == 0 && holds_only_moves(scanner->next))
            line_of_moves = scanner->line;
        advance(scanner, line_end + 1);
    }
    if (line_of_moves != 0)
        return record_blame_line(
            line_of_moves, FAIL_BECAUSE(ERR_BAD_RECORD, "moves_above_tags",
                                        "These look like moves, which belong below the tags."));
    *has_title = skip(text, SEPARATORS "\n") < scanner->next;
    return OK;
}
