#include "api/site/site_template.h"

#include <stdio.h>
#include <string.h>

#include "api/site/source_text.h"
#include "base/text.h"

#define END_OF_CONDITION "<!--#end-->"

enum {
    MAX_INCLUDE_DEPTH = 8,
    MARK_SIZE = 400
};

static const char plain_elements[] = " code=<code> em=<em> kbd=<kbd> strong=<strong>";

static const struct {
    const char *mark;
    size_t member;
} gap_marks[] = {
    {"{{origin}}", offsetof(struct site_values, origin)},
    {"{{title}}", offsetof(struct site_values, title)},
    {"{{description}}", offsetof(struct site_values, description)},
    {"{{url}}", offsetof(struct site_values, url)},
};

static enum error fill(const struct site_template *template, const char *file, int depth,
                       struct site_filling *filling);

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

static enum error fill_sentence(const struct site_template *template, const char **text,
                                struct buffer *page)
{
    char mark[MARK_SIZE];
    TRY(take_until(text, "}}", mark));
    char key[MARK_SIZE];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(mark, " \n"), mark);
    const char *sentence = catalogue_find(&template->language->catalogue, key);
    if (!sentence)
        return FAIL(ERR_INTERNAL, "The catalogue has no sentence %.200s.", key);
    while (*sentence) {
        if (!take_tag(&sentence, mark, page))
            add_escaped_char(page, *sentence++);
    }
    return OK;
}

static enum error fill_words(const struct site_template *template, const char **text,
                             struct buffer *page)
{
    char sections[MARK_SIZE];
    TRY(take_until(text, "}}", sections));
    return catalogue_write(&template->language->catalogue, sections, page);
}

static enum error fill_json(const struct site_template *template, const char **text,
                            struct buffer *page)
{
    char key[MARK_SIZE];
    TRY(take_until(text, "}}", key));
    const char *sentence = catalogue_find(&template->language->catalogue, key);
    if (!sentence)
        return FAIL(ERR_INTERNAL, "The catalogue has no sentence %.200s.", key);
    catalogue_write_string(sentence, page);
    return OK;
}

static void fill_languages(const struct site_template *template, struct buffer *page)
{
    for (size_t i = 0; i < template->languages->count; i++) {
        const struct language *language = &template->languages->at[i];
        buffer_printf(page, "<option value=\"%s\" lang=\"%s\"%s>", language->tag, language->tag,
                      language == template->language ? " selected" : "");
        add_escaped(page, language->name);
        buffer_add_text(page, "</option>");
    }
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

static void fill_asset_path(const struct site_template *template, const char **text,
                            struct buffer *page)
{
    if (take(text, "/assets/"))
        buffer_printf(page, "/assets/%s/", template->asset_hash);
}

static enum error fill_include(const struct site_template *template, const char **text, int depth,
                               struct site_filling *filling)
{
    if (depth == MAX_INCLUDE_DEPTH)
        return FAIL(ERR_INTERNAL, "A page includes itself.");
    char file[MARK_SIZE];
    TRY(take_until(text, "-->", file));
    return fill(template, file, depth + 1, filling) == OK ? OK : ERR_INTERNAL;
}

/* If the text starts with the mark of a gap, moves past it, and says which value it is for. */
static bool take_gap(const char **text, size_t *member)
{
    for (size_t i = 0; i < COUNT_OF(gap_marks); i++) {
        *member = gap_marks[i].member;
        if (take(text, gap_marks[i].mark))
            return true;
    }
    return false;
}

static enum error leave_gap(struct site_filling *filling, size_t member)
{
    if (filling->gaps.count == SITE_MAX_GAPS)
        return FAIL(ERR_INTERNAL, "A page has more than %d gaps.", SITE_MAX_GAPS);
    filling->gaps.at[filling->gaps.count++] = (struct site_gap){filling->text.length, member};
    return OK;
}

static enum error read_source(const struct site_template *template, const char *name,
                              const char **text)
{
    struct embedded_file file = {0};
    TRY(site_files_read(template->files, name, template->arena, &file));
    *text = (const char *)file.bytes;
    if (!strstr(*text, "<pre")) /* elsewhere in a page, indentation means nothing */
        *text = source_text_shorten(template->arena, *text);
    return OK;
}

/* One pass, so that nothing in a sentence is ever taken for a mark. */
static enum error fill(const struct site_template *template, const char *file, int depth,
                       struct site_filling *filling)
{
    struct buffer *page = &filling->text;
    const char *text;
    TRY(read_source(template, file, &text));
    while (*text) {
        size_t member;
        if (take(&text, "<!--#include ")) {
            TRY(fill_include(template, &text, depth, filling));
        } else if (take(&text, "\"")) {
            buffer_add_char(page, '"');
            fill_asset_path(template, &text, page);
        } else if (take(&text, "\n")) {
            buffer_add_char(page, '\n');
            text += strspn(text, " \n");
        } else if (take(&text, "{{t:")) {
            TRY(fill_sentence(template, &text, page));
        } else if (take(&text, "{{words:")) {
            TRY(fill_words(template, &text, page));
        } else if (take(&text, "{{json:")) {
            TRY(fill_json(template, &text, page));
        } else if (take(&text, "<!--#if ")) {
            TRY(fill_condition(&template->settings, &text, true));
        } else if (take(&text, "<!--#unless ")) {
            TRY(fill_condition(&template->settings, &text, false));
        } else if (take(&text, "{{about}}")) {
            fill_about(template->settings.about, page);
        } else if (take(&text, "{{lang}}")) {
            buffer_add_text(page, template->language->tag);
        } else if (take(&text, "{{dir}}")) {
            buffer_add_text(page, template->language->direction);
        } else if (take(&text, "{{languages}}")) {
            fill_languages(template, page);
        } else if (take_gap(&text, &member)) {
            TRY(leave_gap(filling, member));
            fill_asset_path(template, &text, page);
        } else if (!take(&text, END_OF_CONDITION)) {
            size_t plain_length = 1 + strcspn(text + 1, "<\"{\n");
            buffer_add(page, text, plain_length);
            text += plain_length;
        }
    }
    return OK;
}

enum error site_template_fill(const struct site_template *template, const char *file,
                              struct site_filling *filling)
{
    return fill(template, file, 0, filling);
}

const char *site_template_value(const struct site_gap *gap, const struct site_values *values,
                                struct arena *arena)
{
    struct buffer markup = {0};
    add_escaped(&markup, *(const char *const *)((const char *)values + gap->member));
    const char *kept = arena_printf(arena, "%s", buffer_text(&markup));
    buffer_finish(&markup);
    return kept;
}
