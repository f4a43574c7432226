#include "api/site/catalogue.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const struct sentence *)a)->key, ((const struct sentence *)b)->key);
}

static size_t count_sentences(const cJSON *node)
{
    size_t count = cJSON_IsString(node) ? 1 : 0;
    for (const cJSON *child = node->child; child; child = child->next)
        count += count_sentences(child);
    return count;
}

static enum error add_node(struct catalogue *catalogue, struct arena *arena, const char *key,
                           const cJSON *node)
{
    if (cJSON_IsString(node)) {
        const char *text = arena_printf(arena, "%s", node->valuestring);
        if (text[0])
            catalogue->sentences[catalogue->count++] = (struct sentence){key, text};
        return OK;
    }
    if (!cJSON_IsObject(node))
        return FAIL(ERR_INTERNAL, "In the catalogue, %s is neither text nor an object.", key);
    for (const cJSON *child = node->child; child; child = child->next)
        TRY(add_node(catalogue, arena, arena_printf(arena, "%s.%s", key, child->string), child));
    return OK;
}

enum error catalogue_read(struct catalogue *catalogue, struct arena *arena, const char *file_name,
                          const char *json)
{
    cJSON *root = cJSON_Parse(json);
    if (!cJSON_IsObject(root)) {
        cJSON_Delete(root);
        return FAIL(ERR_INTERNAL, "The catalogue %s is not a JSON object.", file_name);
    }

    *catalogue = (struct catalogue){
        .sentences = arena_alloc(arena, count_sentences(root) * sizeof *catalogue->sentences)};
    enum error error = OK;
    for (const cJSON *section = root->child; section && error == OK; section = section->next)
        error = add_node(catalogue, arena, arena_printf(arena, "%s", section->string), section);
    qsort(catalogue->sentences, catalogue->count, sizeof *catalogue->sentences, compare_keys);
    cJSON_Delete(root);
    return error;
}

/* A language that has its own KEY_other may well have no use for English's KEY_one. */
static bool has_sentence_for(const struct catalogue *catalogue, struct arena *arena,
                             const char *key)
{
    if (catalogue_find(catalogue, key))
        return true;
    const char *form = strrchr(key, '_');
    return form && text_equal(form, "_one") &&
           catalogue_find(catalogue, arena_printf(arena, "%.*s_other", (int)(form - key), key));
}

void catalogue_complete(struct catalogue *catalogue, struct arena *arena,
                        const struct catalogue *fallback)
{
    size_t count = catalogue->count;
    struct sentence *all = arena_alloc(arena, (count + fallback->count) * sizeof *all);
    memcpy(all, catalogue->sentences, count * sizeof *all);
    for (size_t i = 0; i < fallback->count; i++) {
        if (!has_sentence_for(catalogue, arena, fallback->sentences[i].key))
            all[count++] = fallback->sentences[i];
    }
    qsort(all, count, sizeof *all, compare_keys);
    *catalogue = (struct catalogue){all, count};
}

void catalogue_name_site(struct catalogue *catalogue, struct arena *arena, const char *name)
{
    static const char usual_name[] = "Noughts";
    for (size_t i = 0; i < catalogue->count; i++) {
        const char *done = "";
        const char *rest = catalogue->sentences[i].text;
        for (const char *at; (at = strstr(rest, usual_name)); rest = at + strlen(usual_name))
            done = arena_printf(arena, "%s%.*s%s", done, (int)(at - rest), rest, name);
        if (done[0])
            catalogue->sentences[i].text = arena_printf(arena, "%s%s", done, rest);
    }
}

const char *catalogue_find(const struct catalogue *catalogue, const char *key)
{
    if (catalogue->count == 0)
        return NULL;
    const struct sentence wanted = {.key = key};
    const struct sentence *found =
        bsearch(&wanted, catalogue->sentences, catalogue->count, sizeof wanted, compare_keys);
    return found ? found->text : NULL;
}

/* The argument whose {{name}} the text starts with, or NULL. */
static const struct sentence_argument *argument_at(const char *text,
                                                   const struct sentence_argument *arguments)
{
    if (!arguments || !text_starts_with(text, "{{"))
        return NULL;
    const char *name = text + strlen("{{");
    for (; arguments->name; arguments++) {
        if (text_starts_with(name, arguments->name) &&
            text_starts_with(name + strlen(arguments->name), "}}"))
            return arguments;
    }
    return NULL;
}

const char *catalogue_say(const struct catalogue *catalogue, struct arena *arena, const char *key,
                          const struct sentence_argument *arguments_or_null)
{
    const char *text = catalogue_find(catalogue, key);
    if (!text)
        return key;

    struct buffer said = {0};
    while (*text) {
        const struct sentence_argument *argument = argument_at(text, arguments_or_null);
        if (argument) {
            buffer_add_text(&said, argument->value);
            text += strlen(argument->name) + strlen("{{}}");
        } else {
            buffer_add_char(&said, *text++);
        }
    }
    const char *kept = arena_printf(arena, "%s", buffer_text(&said));
    buffer_finish(&said);
    return kept;
}

/* No sentence can end the <script> or the template literal that holds it. */
void catalogue_write_string(const char *text, struct buffer *json)
{
    buffer_add_char(json, '"');
    for (; *text; text++) {
        if (strchr("\"\\<`$", *text) || (unsigned char)*text < ' ')
            buffer_printf(json, "\\u%04x", *text);
        else
            buffer_add_char(json, *text);
    }
    buffer_add_char(json, '"');
}

static bool is_left_out(const char *key, const char *list)
{
    while ((list = strstr(list, " -"))) {
        list += strlen(" -");
        if (strncmp(key, list, strcspn(list, " ")) == 0)
            return true;
    }
    return false;
}

/* `name` runs on into the rest of its list. Each member is followed by a comma. */
static enum error write_section(const struct catalogue *catalogue, const char *name, size_t length,
                                struct buffer *json)
{
    size_t before = json->length;
    for (size_t i = 0; i < catalogue->count; i++) {
        const struct sentence *sentence = &catalogue->sentences[i];
        if (strncmp(sentence->key, name, length) != 0 || sentence->key[length] != '.' ||
            text_starts_with(sentence->key + length, ".html.") || is_left_out(sentence->key, name))
            continue;
        catalogue_write_string(sentence->key, json);
        buffer_add_char(json, ':');
        catalogue_write_string(sentence->text, json);
        buffer_add_char(json, ',');
    }
    if (json->length == before)
        return FAIL(ERR_INTERNAL, "The catalogue has nothing for scripts in %.*s.", (int)length,
                    name);
    return OK;
}

enum error catalogue_write(const struct catalogue *catalogue, const char *sections,
                           struct buffer *json)
{
    buffer_add_char(json, '{');
    do {
        size_t length = strcspn(sections, " ");
        TRY(write_section(catalogue, sections, length, json));
        sections += length + strspn(sections + length, " ");
    } while (*sections && *sections != '-');
    json->data[json->length - 1] = '}'; /* in place of the last comma */
    return OK;
}
