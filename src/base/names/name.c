#include "base/names/name.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/buffer.h"
#include "base/rng.h"
#include "base/secrets/secret.h"
#include "base/text.h"

/* Reads one code point of valid UTF-8, and returns what follows it. */
static const char *next_code_point(const char *text, int32_t *code_point)
{
    return text + utf8proc_iterate((const utf8proc_uint8_t *)text, -1, code_point);
}

enum {
    BRAILLE_BLANK = 0x2800
};

static bool is_space(int32_t code_point)
{
    return (code_point >= '\t' && code_point <= '\r') || code_point == BRAILLE_BLANK ||
           utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS;
}

/* Returns where the text starts without the spaces around it, and its length without them. */
static const char *trim(const char *text, size_t *length)
{
    const char *start = text;
    const char *end = text;
    while (*text) {
        int32_t code_point;
        const char *next = next_code_point(text, &code_point);
        if (!is_space(code_point))
            end = next;
        else if (start == end)
            start = end = next;
        text = next;
    }
    *length = (size_t)(end - start);
    return start;
}

static enum error check_characters(const char *text, int max_characters)
{
    int characters = 0;
    int32_t previous = 0;
    int32_t break_state = 0;
    while (*text) {
        int32_t code_point;
        text = next_code_point(text, &code_point);
        if (text_is_control(code_point))
            return FAIL(ERR_BAD_NAME,
                        "A name cannot hold the control or direction character U+%04X.",
                        (unsigned)code_point);
        characters += utf8proc_grapheme_break_stateful(previous, code_point, &break_state);
        previous = code_point;
    }
    if (characters > max_characters)
        return FAIL_WITH(
            ERR_BAD_NAME, PARAMS(param_cause("too_long"), param_number("max", max_characters)),
            "A name can have at most %d characters, and this has %d.", max_characters, characters);
    return OK;
}

/* Copies one line of text without the spaces around it. */
static enum error read_line(const char *text, int max_characters, char *line, size_t size)
{
    if (!text_is_utf8(text, strlen(text)))
        return FAIL(ERR_BAD_NAME, "A name must be UTF-8 text.");

    size_t length;
    const char *start = trim(text, &length);
    if (length >= size)
        return FAIL_WITH(ERR_BAD_NAME,
                         PARAMS(param_cause("too_long"), param_number("max", max_characters)),
                         "A name can have at most %d characters, in at most %zu bytes.",
                         max_characters, size - 1);
    text_copy(line, length + 1, start);
    return check_characters(line, max_characters);
}

/* Browsers show a run of spaces as one, so names that differ only there are the same. */
static void squeeze_spaces(char *text)
{
    char *end = text;
    for (const char *rest = text; *rest;) {
        int32_t code_point;
        const char *next = next_code_point(rest, &code_point);
        if (!is_space(code_point)) {
            memmove(end, rest, (size_t)(next - rest));
            end += next - rest;
        } else if (end == text || end[-1] != ' ') {
            *end++ = ' ';
        }
        rest = next;
    }
    *end = '\0';
}

/* A combining accent on its own does not count. */
static enum error check_visible(const char *text)
{
    while (*text) {
        int32_t code_point;
        text = next_code_point(text, &code_point);
        if (!is_space(code_point) && utf8proc_charwidth(code_point) > 0)
            return OK;
    }
    return FAIL_BECAUSE(ERR_BAD_NAME, "invisible", "A name needs at least one visible character.");
}

static enum error make_key(struct name *name)
{
    char *folded = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name->text);
    if (!folded)
        return FAIL(ERR_BAD_NAME, "That name is not valid Unicode.");

    /* Folding drops invisible characters, which may have shielded a space from trimming. */
    squeeze_spaces(folded);
    size_t length;
    const char *key = trim(folded, &length);
    bool fits = length < sizeof name->key;
    if (fits)
        text_copy(name->key, length + 1, key);
    free(folded);
    return fits ? OK : FAIL(ERR_BAD_NAME, "That name is too long once it is spelled out.");
}

enum error name_parse_existing(const char *text, struct name *name)
{
    name->is_reserved = false;
    TRY(read_line(text, NAME_MAX_CHARACTERS, name->text, sizeof name->text));
    if (strchr(name->text, '/'))
        return FAIL_BECAUSE(ERR_BAD_NAME, "slash", "A name cannot hold a slash.");
    TRY(make_key(name));
    TRY(check_visible(name->key));
    if (name->key[strspn(name->key, ".")] == '\0')
        return FAIL(ERR_BAD_NAME, "A name cannot be only dots.");
    if (strcasecmp(name->key, NAME_OF_DELETED) == 0)
        return FAIL(ERR_BAD_NAME, "That name is kept for accounts that have been deleted.");
    return OK;
}

/* Symbols that Unicode counts as visible, but that fonts draw as nothing or as a gap. */
static bool draws_nothing(int32_t code_point)
{
    static const int32_t blanks[] = {
        0x303F,  /* ideographic half fill space */
        0xFFFC,  /* object replacement character */
        0x13441, /* Egyptian hieroglyph full blank */
        0x13442, /* Egyptian hieroglyph half blank */
        0x1D159, /* musical symbol null notehead */
    };
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        if (code_point == blanks[i])
            return true;
    }
    return false;
}

enum error name_parse(const char *text, struct name *name)
{
    TRY(name_parse_existing(text, name));
    for (const char *rest = name->text; *rest;) {
        int32_t code_point;
        rest = next_code_point(rest, &code_point);
        if (draws_nothing(code_point))
            return FAIL_BECAUSE(ERR_BAD_NAME, "blank",
                                "A name cannot hold U+%04X, which is not a visible character.",
                                (unsigned)code_point);
    }
    return OK;
}

enum error name_check_unreserved(const struct name *name)
{
    if (name->is_reserved)
        return FAIL(ERR_NAME_TAKEN,
                    "The name \"%s\" is kept for the site's bots or for deleted players.",
                    name->text);
    return OK;
}

enum error name_parse_title(const char *text, char title[static TITLE_SIZE])
{
    TRY(read_line(text, TITLE_MAX_CHARACTERS, title, TITLE_SIZE));
    return check_visible(title);
}

static void add_random_word(struct buffer *text, const char *list, struct rng *rng)
{
    uint32_t count = 1;
    for (const char *at = list; *at; at++)
        count += *at == ',';
    for (uint32_t skipped = rng_below(rng, count); skipped > 0; skipped--)
        list += strcspn(list, ",") + 1;
    list += strspn(list, " ");
    buffer_add(text, list, strcspn(list, ","));
}

static enum error fill_pattern(const struct name_words *words, uint32_t number, struct rng *rng,
                               struct name *name)
{
    struct buffer text = {0};
    for (const char *rest = words->pattern; *rest;) {
        const char *mark_end = text_starts_with(rest, "{{") ? strstr(rest, "}}") : NULL;
        if (!mark_end)
            buffer_add_char(&text, *rest);
        else if (text_starts_with(rest, "{{adjective}}"))
            add_random_word(&text, words->adjectives, rng);
        else if (text_starts_with(rest, "{{animal}}"))
            add_random_word(&text, words->animals, rng);
        else
            buffer_printf(&text, "%u", number);
        rest = mark_end ? mark_end + strlen("}}") : rest + 1;
    }
    enum error error = name_parse(buffer_text(&text), name);
    buffer_finish(&text);
    return error;
}

void name_invent(const struct name_words *words_or_null, int attempt, struct name *name)
{
    struct rng rng = {secret_number()};
    uint32_t numbers = 100;
    for (int i = 0; i < MIN(attempt, 3); i++)
        numbers *= 100;
    uint32_t number = 1 + rng_below(&rng, numbers - 1);

    /* Callers try until a name is free, which a pattern with no number might never be. */
    if (words_or_null && strstr(words_or_null->pattern, "{{number}}") &&
        fill_pattern(words_or_null, number, &rng, name) == OK)
        return;
    name->is_reserved = false;
    snprintf(name->text, sizeof name->text, "Player %u", number);
    (void)make_key(name); /* short ASCII always folds */
}
