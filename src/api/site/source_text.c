#include "api/site/source_text.h"

#include <string.h>

#include "base/text.h"

/* Where the comment at `text` ends, or `text` if there is none. */
static const char *skip_comment(const char *text)
{
    if (text_starts_with(text, "//"))
        return text + strcspn(text, "\n");
    const char *end = text_starts_with(text, "/*") ? strstr(text + 2, "*/") : NULL;
    return end ? end + 2 : text;
}

const char *source_text_shorten(struct arena *arena, const char *text)
{
    char *shortened = arena_alloc(arena, strlen(text) + 1);
    char *next = shortened;
    while (*text) {
        text += strspn(text, " ");
        for (const char *code = skip_comment(text); text < code; text++) {
            if (*text == '\n')
                *next++ = '\n';
        }
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        memcpy(next, text, length);
        next += length;
        text += length;
    }
    *next = '\0';
    return shortened;
}

static bool is_one_of(char character, const char *characters)
{
    return character && strchr(characters, character);
}

/* Whether the space between two characters of code means nothing. */
typedef bool space_test(char before, char after);

static bool is_idle_in_script(char before, char after)
{
    static const char punctuation[] = ",:;={}()[]<>?!&|*+-\"";
    bool would_merge = before == after && is_one_of(before, "+-"); /* a - -b */
    return !would_merge && (is_one_of(before, punctuation) || is_one_of(after, punctuation));
}

static bool is_idle_in_style(char before, char after)
{
    return is_one_of(before, ",:>") || is_one_of(after, "{>");
}

/* The length of the string in double quotes that the text starts with. */
static size_t string_length(const char *text)
{
    size_t length = 1;
    while (!is_one_of(text[length], "\"\n") && text[length])
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == '"');
}

/* It takes a parser to find the end of a template or a pattern. A CSS variable keeps its spaces. */
static bool keeps_rest_of_line(const char *text)
{
    return is_one_of(*text, "'`/") || text_starts_with(text, "--");
}

static const char *drop_spaces(struct arena *arena, const char *text, space_test *is_idle)
{
    text = source_text_shorten(arena, text);
    char *shortened = arena_alloc(arena, strlen(text) + 1);
    char *next = shortened;
    while (*text) {
        if (text_starts_with(text, "/*") && skip_comment(text) > text &&
            skip_comment(text) <= strchrnul(text, '\n')) {
            text = skip_comment(text);
            continue;
        }
        size_t length = 1;
        if (*text == '"')
            length = string_length(text);
        else if (keeps_rest_of_line(text))
            length = strcspn(text, "\n");
        if (*text != ' ' || next == shortened || !is_idle(next[-1], text[1]))
            next = mempcpy(next, text, length);
        text += length;
    }
    return shortened;
}

const char *source_text_shorten_script(struct arena *arena, const char *text)
{
    return drop_spaces(arena, text, is_idle_in_script);
}

const char *source_text_shorten_style(struct arena *arena, const char *text)
{
    return drop_spaces(arena, text, is_idle_in_style);
}
