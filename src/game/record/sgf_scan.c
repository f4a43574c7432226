#include "game/record/sgf_scan.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

#define SPACES " \t\r\n"

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, SPACES);
}

/* Where the value starts, if `text` opens a property. Some files have names such as 5A. */
static const char *open_property(const char *text)
{
    const char *end = text;
    while (isalnum((unsigned char)*end) && end - text < SGF_VALUE_SIZE)
        end++;
    return end > text && *skip_spaces(end) == '[' ? skip_spaces(end) + 1 : NULL;
}

/* Some programs leave out the semicolon of the first node. */
const char *sgf_scan_find_game(const char *text)
{
    for (const char *at = strchr(text, '('); at; at = strchr(at + 1, '(')) {
        const char *first = skip_spaces(at + 1);
        bool is_likely = *first == ';' || isupper((unsigned char)*first);
        if (is_likely && open_property(first + strspn(first, SPACES ";")))
            return at;
    }
    return NULL;
}

static void advance(struct sgf_scanner *scanner, const char *to)
{
    for (; scanner->next < to; scanner->next++)
        scanner->line += *scanner->next == '\n';
}

void sgf_scan_start(struct sgf_scanner *scanner, const char *text)
{
    const char *game = sgf_scan_find_game(text);
    *scanner = (struct sgf_scanner){text, 1, .met_stray_text = skip_spaces(text) != game};
    advance(scanner, game);
}

static bool may_follow_value(const char *text)
{
    text = skip_spaces(text);
    if (*text == '(')
        return *skip_spaces(text + 1) == ';' || *skip_spaces(text + 1) == '(';
    return strchr("[;)", *text) || open_property(text);
}

/* Whether the text before `end` is the start of a move's node, as in ";B[hh". */
static bool ends_in_move(const char *value, const char *end)
{
    return end - value >= 5 && end[-5] == ';' && strchr("BW", end[-4]) && end[-3] == '[' &&
           isalpha((unsigned char)end[-2]) && isalpha((unsigned char)end[-1]);
}

/*
 * Returns where a value ends, or NULL if it never does. Real comments hold brackets that are not
 * escaped, and backslashes that escape the closing one by accident. Neither may lose a move.
 */
static const char *find_value_end(const char *value)
{
    bool is_point = isalpha((unsigned char)value[0]) && isalpha((unsigned char)value[1]);
    for (const char *at = value; *at; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (*at == ']' && ends_in_move(value, at))
            return at - 5;
        else if (*at == ']' && ((is_point && at == value + 2) || may_follow_value(at + 1)))
            return at;
    }
    return NULL;
}

static enum error scan_value(struct sgf_scanner *scanner, const char *value,
                             struct sgf_property *property)
{
    property->line = scanner->line;
    const char *end = find_value_end(value);
    if (!end)
        return FAIL_BECAUSE(ERR_BAD_RECORD, "unclosed", "A [ opens here, and is never closed.");

    size_t length = 0;
    for (const char *at = skip_spaces(value); at < end && length < SGF_VALUE_SIZE - 1; at++) {
        at += *at == '\\';
        property->value[length++] = strchr(SPACES, *at) ? ' ' : *at;
    }
    while (length > 0 && property->value[length - 1] == ' ')
        length--;
    property->value[length] = '\0';
    memcpy(property->name, scanner->name, SGF_NAME_SIZE);
    advance(scanner, end + (*end == ']'));
    return OK;
}

/* Old files spell names out, as in "PlayerBlack", and only the capitals count. */
static void keep_name(struct sgf_scanner *scanner, const char *value)
{
    bool has_capital = false;
    for (const char *at = scanner->next; at < value; at++)
        has_capital |= isupper((unsigned char)*at) != 0;
    size_t length = 0;
    for (const char *at = scanner->next; at < value && length < SGF_NAME_SIZE - 1; at++)
        if (isalnum((unsigned char)*at) && !(has_capital && islower((unsigned char)*at)))
            scanner->name[length++] = (char)toupper((unsigned char)*at);
    scanner->name[length] = '\0';
}

enum error sgf_scan_next(struct sgf_scanner *scanner, struct sgf_property *property)
{
    for (;; scanner->next++) {
        advance(scanner, skip_spaces(scanner->next));
        *property = (struct sgf_property){.line = scanner->line};
        char first = *scanner->next;
        if (first == '\0' || first == ')')
            return OK;

        const char *value = open_property(scanner->next);
        if (value)
            keep_name(scanner, value);
        else if (first == '[' && scanner->name[0])
            value = scanner->next + 1;
        if (value)
            return scan_value(scanner, value, property);

        if (first == '(' && ++scanner->depth > SGF_MAX_DEPTH)
            return FAIL(ERR_BAD_RECORD, "The branches are nested more than %d deep.",
                        SGF_MAX_DEPTH);
        scanner->met_stray_text |= first != '(' && first != ';';
        scanner->name[0] = '\0';
    }
}

struct sgf_rest sgf_scan_rest(struct sgf_scanner *scanner)
{
    struct sgf_rest rest = {.is_cut_short = *scanner->next == '\0'};
    struct sgf_property property;
    while (*scanner->next && scanner->depth > 0) {
        if (*scanner->next == ')') {
            scanner->depth--;
            advance(scanner, skip_spaces(scanner->next + 1));
        } else if (sgf_scan_next(scanner, &property) != OK) {
            return rest;
        } else {
            rest.has_branches |= property.name[0] != '\0';
        }
    }
    rest.has_games = sgf_scan_find_game(scanner->next) != NULL;
    scanner->met_stray_text |= !rest.has_games && *scanner->next != '\0';
    return rest;
}
