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

static bool is_punctuation(char character)
{
    return character && strchr(",:;={}()", character);
}

const char *source_text_shorten_script(struct arena *arena, const char *text)
{
    text = source_text_shorten(arena, text);
    char *shortened = arena_alloc(arena, strlen(text) + 1);
    char *next = shortened;
    bool is_code = true; /* until the line has something that may start a string or a pattern */
    for (char previous = '\n'; *text; previous = *text++) {
        is_code = previous == '\n' || (is_code && !strchr("\"'`/", previous));
        if (*text != ' ' || !is_code || !(is_punctuation(previous) || is_punctuation(text[1])))
            *next++ = *text;
    }
    return shortened;
}
