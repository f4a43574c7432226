#include "api/site/site_template.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum {
    MAX_INCLUDE_DEPTH = 8,
    FILE_NAME_SIZE = 200
};

static enum error fill(const struct site_template *filling, const char *file, int depth,
                       struct buffer *page);

/* Moves past `prefix`, if the text starts with it. */
static bool take(const char **text, const char *prefix)
{
    bool found = text_starts_with(*text, prefix);
    if (found)
        *text += strlen(prefix);
    return found;
}

static void add_escaped(struct buffer *page, const char *text)
{
    for (; text && *text; text++) {
        if (strchr("&<>\"'", *text))
            buffer_printf(page, "&#%d;", *text);
        else
            buffer_add_char(page, *text);
    }
}

static void fill_asset_path(const struct site_template *filling, const char **text,
                            struct buffer *page)
{
    if (take(text, "/assets/"))
        buffer_printf(page, "/assets/%s/", filling->asset_hash);
}

static enum error fill_include(const struct site_template *filling, const char **text, int depth,
                               struct buffer *page)
{
    const char *end = strstr(*text, "-->");
    if (!end || depth == MAX_INCLUDE_DEPTH)
        return FAIL(ERR_INTERNAL, "A page's #include has no end, or includes itself.");
    char file[FILE_NAME_SIZE];
    snprintf(file, sizeof file, "%.*s", (int)(end - *text), *text);
    *text = end + strlen("-->");
    return fill(filling, file, depth + 1, page) == OK ? OK : ERR_INTERNAL;
}

/* One pass, so that nothing in a value is ever taken for a mark. */
static enum error fill(const struct site_template *filling, const char *file, int depth,
                       struct buffer *page)
{
    const char *text;
    TRY(filling->read(filling, file, &text));
    while (*text) {
        if (take(&text, "<!--#include ")) {
            TRY(fill_include(filling, &text, depth, page));
        } else if (take(&text, "\"")) {
            buffer_add_char(page, '"');
            fill_asset_path(filling, &text, page);
        } else if (take(&text, "{{origin}}")) {
            add_escaped(page, filling->values.origin);
            fill_asset_path(filling, &text, page);
        } else if (take(&text, "{{title}}")) {
            add_escaped(page, filling->values.title);
        } else if (take(&text, "{{description}}")) {
            add_escaped(page, filling->values.description);
        } else if (take(&text, "{{url}}")) {
            add_escaped(page, filling->values.url);
        } else {
            size_t plain_length = 1 + strcspn(text + 1, "<\"{");
            buffer_add(page, text, plain_length);
            text += plain_length;
        }
    }
    return OK;
}

enum error site_template_fill(const struct site_template *filling, const char *file,
                              struct buffer *page)
{
    return fill(filling, file, 0, page);
}
