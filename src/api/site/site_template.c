#include "api/site/site_template.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

#define END_OF_CONDITION "<!--#end-->"

enum {
    MAX_INCLUDE_DEPTH = 8,
    MARK_SIZE = 400
};

static const char plain_elements[] = " code=<code> em=<em> kbd=<kbd> strong=<strong>";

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

static void add_escaped_char(struct buffer *page, char character)
{
    if (strchr("&<>\"'", character))
        buffer_printf(page, "&#%d;", character);
    else
        buffer_add_char(page, character);
}

static void add_escaped(struct buffer *page, const char *text)
{
    for (; text && *text; text++)
        add_escaped_char(page, *text);
}

/* Copies what comes before `end`, and moves past that. */
static enum error take_until(const char **text, const char *end, char taken[static MARK_SIZE])
{
    const char *found = strstr(*text, end);
    if (!found || found - *text >= MARK_SIZE)
        return FAIL(ERR_INTERNAL, "A page lacks the %s after \"%.40s\".", end, *text);
    snprintf(taken, MARK_SIZE, "%.*s", (int)(found - *text), *text);
    *text = found + strlen(end);
    return OK;
}

/* Finds " NAME=<a href=...>" among `elements`, and returns what follows its "<", or NULL. */
static const char *find_element(const char *elements, const char *name, size_t length)
{
    char pattern[MARK_SIZE];
    snprintf(pattern, sizeof pattern, " %.*s=<", (int)length, name);
    const char *found = strstr(elements, pattern);
    if (!found)
        found = strstr(plain_elements, pattern);
    return found ? found + strlen(pattern) : NULL;
}

/* If the sentence starts with a known <NAME> or </NAME>, adds its tag and moves past it. */
static bool take_tag(const char **sentence, const char *elements, struct buffer *page)
{
    const char *name = *sentence;
    if (!take(&name, "<"))
        return false;
    bool closes = take(&name, "/");
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz_");
    const char *element = name[length] == '>' ? find_element(elements, name, length) : NULL;
    if (!element)
        return false;
    buffer_printf(page, "<%s%.*s>", closes ? "/" : "", (int)strcspn(element, closes ? " >" : ">"),
                  element);
    *sentence = name + length + 1;
    return true;
}

static enum error fill_sentence(const struct site_template *filling, const char **text,
                                struct buffer *page)
{
    char mark[MARK_SIZE];
    TRY(take_until(text, "}}", mark));
    char key[MARK_SIZE];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(mark, " \n"), mark);
    const char *sentence = catalogue_find(filling->catalogue, key);
    if (!sentence)
        return FAIL(ERR_INTERNAL, "The catalogue has no sentence %.200s.", key);
    while (*sentence) {
        if (!take_tag(&sentence, mark, page))
            add_escaped_char(page, *sentence++);
    }
    return OK;
}

static enum error fill_words(const struct site_template *filling, const char **text,
                             struct buffer *page)
{
    char sections[MARK_SIZE];
    TRY(take_until(text, "}}", sections));
    return catalogue_write(filling->catalogue, sections, page);
}

static enum error fill_json(const struct site_template *filling, const char **text,
                            struct buffer *page)
{
    char key[MARK_SIZE];
    TRY(take_until(text, "}}", key));
    const char *sentence = catalogue_find(filling->catalogue, key);
    if (!sentence || strpbrk(sentence, "\"\\"))
        return FAIL(ERR_INTERNAL, "The catalogue has no plain sentence %.200s.", key);
    buffer_add_text(page, sentence);
    return OK;
}

/* An empty line ends a paragraph, and a line that starts with "# " is a heading. */
static void fill_about(const char *text, struct buffer *page)
{
    bool in_paragraph = false;
    while (text && *text) {
        bool is_heading = take(&text, "# ");
        size_t length = strcspn(text, "\r\n");
        bool is_prose = !is_heading && strspn(text, " \t") < length;
        if (is_prose != in_paragraph)
            buffer_add_text(page, is_prose ? "<p>" : "</p>");
        else if (is_prose)
            buffer_add_char(page, '\n');
        in_paragraph = is_prose;

        buffer_add_text(page, is_heading ? "<h2>" : "");
        for (; length > 0; length--)
            add_escaped_char(page, *text++);
        buffer_add_text(page, is_heading ? "</h2>" : "");
        take(&text, "\r");
        take(&text, "\n");
    }
    buffer_add_text(page, in_paragraph ? "</p>" : "");
}

/* Moves past the whole part unless its condition is as wanted. */
static enum error fill_condition(const struct site_settings *settings, const char **text,
                                 bool wanted)
{
    char name[MARK_SIZE];
    TRY(take_until(text, "-->", name));
    bool holds = (text_equal(name, "named") && settings->name) ||
                 (text_equal(name, "has_about") && settings->about) ||
                 (text_equal(name, "logs_addresses") && !settings->hides_addresses);
    const char *end = strstr(*text, END_OF_CONDITION);
    if (!end)
        return FAIL(ERR_INTERNAL, "A page's #if or #unless has no #end.");
    if (holds != wanted)
        *text = end;
    return OK;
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
    if (depth == MAX_INCLUDE_DEPTH)
        return FAIL(ERR_INTERNAL, "A page includes itself.");
    char file[MARK_SIZE];
    TRY(take_until(text, "-->", file));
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
        } else if (take(&text, "\n")) {
            buffer_add_char(page, '\n');
            text += strspn(text, " \n");
        } else if (take(&text, "{{t:")) {
            TRY(fill_sentence(filling, &text, page));
        } else if (take(&text, "{{words:")) {
            TRY(fill_words(filling, &text, page));
        } else if (take(&text, "{{json:")) {
            TRY(fill_json(filling, &text, page));
        } else if (take(&text, "<!--#if ")) {
            TRY(fill_condition(&filling->settings, &text, true));
        } else if (take(&text, "<!--#unless ")) {
            TRY(fill_condition(&filling->settings, &text, false));
        } else if (take(&text, "{{about}}")) {
            fill_about(filling->settings.about, page);
        } else if (take(&text, "{{origin}}")) {
            add_escaped(page, filling->values.origin);
            fill_asset_path(filling, &text, page);
        } else if (take(&text, "{{title}}")) {
            add_escaped(page, filling->values.title);
        } else if (take(&text, "{{description}}")) {
            add_escaped(page, filling->values.description);
        } else if (take(&text, "{{url}}")) {
            add_escaped(page, filling->values.url);
        } else if (!take(&text, END_OF_CONDITION)) {
            size_t plain_length = 1 + strcspn(text + 1, "<\"{\n");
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
