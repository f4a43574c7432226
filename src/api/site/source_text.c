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
