#include "game/record/record_parts.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

void record_note(struct record *record, const char *code, const struct error_param *params,
                 const char *format, ...)
{
    for (int i = 0; i < record->note_count; i++)
        if (text_equal(record->notes[i].code, code))
            return;
    if (record->note_count == RECORD_MAX_NOTES)
        return;

    struct record_note *note = &record->notes[record->note_count++];
    *note = (struct record_note){.code = code};
    for (int i = 0; i < RECORD_NOTE_PARAMS && params && params[i].name; i++)
        note->params[i] = params[i];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note->sentence, sizeof note->sentence, format, arguments);
    va_end(arguments);
    text_make_printable(note->sentence);
}

void record_copy_tag(char tag[static RECORD_TAG_SIZE], const char *text, size_t length)
{
    for (; length > 0 && *text == ' '; length--)
        text++;
    length = MIN(length, RECORD_TAG_SIZE - 1);
    while (length > 0 && (text[length - 1] == ' ' || !text_is_utf8(text, length)))
        length--;
    memcpy(tag, text, length);
    tag[length] = '\0';
    text_make_printable(tag);
}

void record_copy_date(char date[static RECORD_TAG_SIZE], const char *text, size_t length)
{
    record_copy_tag(date, text, length);
    char year[5];
    char month[3];
    char day[3];
    if (sscanf(date, "%4[0-9]%*[^0-9?]%2[0-9]%*[^0-9?]%2[0-9]", year, month, day) == 3 &&
        strlen(year) == 4)
        snprintf(date, RECORD_TAG_SIZE, "%s-%02ld-%02ld", year, strtol(month, NULL, 10),
                 strtol(day, NULL, 10));
    else if (date[0] == '?') /* PGN's unknown date */
        date[0] = '\0';
}

static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; (at = strcasestr(at, word)); at++)
        if (at == text || (at[-1] | ' ') < 'a' || (at[-1] | ' ') > 'z')
            return true;
    return false;
}

bool record_find_rule(const char *text, enum rule *rule)
{
    /* In order, since "standard renju" is renju. RIF and the three after it are its openings. */
    static const struct {
        const char *word;
        enum rule rule;
    } names[] = {
        {"renju", RULE_RENJU},    {"rif", RULE_RENJU},       {"yamaguchi", RULE_RENJU},
        {"soosyrv", RULE_RENJU},  {"taraguchi", RULE_RENJU}, {"caro", RULE_CARO},
        {"free", RULE_PLAIN},     {"standard", RULE_EXACT},  {"exact", RULE_EXACT},
        {"fastgame", RULE_PLAIN}, {"gomoku", RULE_PLAIN},    {"0", RULE_PLAIN},
        {"1", RULE_EXACT},        {"4", RULE_RENJU},         {"8", RULE_CARO},
        {"9", RULE_CARO},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *word = names[i].word;
        if (word[1] ? has_word(text, word) : text_equal(text, word)) {
            *rule = names[i].rule;
            return true;
        }
    }
    return false;
}

const char *record_rule_name(enum rule rule)
{
    static const char *const names[] = {
        [RULE_PLAIN] = "Freestyle",
        [RULE_EXACT] = "Standard",
        [RULE_RENJU] = "Renju",
        [RULE_CARO] = "Caro",
    };
    return names[rule];
}

struct mode record_mode(const char *name)
{
    struct mode mode = {0};
    (void)mode_parse(name, &mode);
    return mode;
}

enum error record_blame_line(int line, enum error error)
{
    if (error == OK)
        return OK;
    return FAIL_AT(error, PARAMS(param_number("line", line)), "Line %d: %s", line, error_detail());
}

enum error record_blame_move(const struct position *position, const char *move, enum error error)
{
    if (error == OK)
        return OK;
    int number = position->moves.count + 1;
    return FAIL_AT(error, PARAMS(param_number("move", number)), "Move %d (%.20s): %s", number, move,
                   error_detail());
}

void record_add_escaped(struct buffer *text, const char *value, const char *special)
{
    for (; *value; value++) {
        if (strchr(special, *value))
            buffer_add_char(text, '\\');
        buffer_add_char(text, *value);
    }
}

void record_date_of(const struct game *game, char date[static TIMESTAMP_SIZE])
{
    clock_format(game->created_at_ms, date);
    date[game->created_at_ms ? strcspn(date, "T") : 0] = '\0';
}
