#include "api/json/json_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

/* Adds `json` after a comma and a name, where those are needed. */
static void put(struct buffer *out, const char *name, const char *json)
{
    bool is_first =
        out->length == 0 || out->data[out->length - 1] == '{' || out->data[out->length - 1] == '[';
    size_t name_length = name ? strlen(name) : 0;
    size_t length = strlen(json);
    char *next =
        buffer_extend(out, !is_first + (name ? name_length + strlen("\"\":") : 0) + length);
    if (!is_first)
        *next++ = ',';
    if (name) {
        *next++ = '"';
        next = mempcpy(next, name, name_length);
        *next++ = '"';
        *next++ = ':';
    }
    memcpy(next, json, length + 1);
}

void json_open_object(struct buffer *out, const char *name)
{
    put(out, name, "{");
}

void json_close_object(struct buffer *out)
{
    buffer_add_char(out, '}');
}

void json_open_array(struct buffer *out, const char *name)
{
    put(out, name, "[");
}

void json_close_array(struct buffer *out)
{
    buffer_add_char(out, ']');
}

static bool needs_escape(char byte)
{
    return (unsigned char)byte < ' ' || byte == '"' || byte == '\\';
}

void json_put_text(struct buffer *out, const char *name, const char *text)
{
    if (!text || !text[0]) {
        json_put_null(out, name);
        return;
    }
    put(out, name, "\"");
    while (*text) {
        size_t plain = 0;
        while (!needs_escape(text[plain]))
            plain++;
        buffer_add(out, text, plain);
        text += plain;
        if (*text == '"' || *text == '\\')
            buffer_printf(out, "\\%c", *text++);
        else if (*text)
            buffer_printf(out, "\\u%04x", *text++);
    }
    buffer_add_char(out, '"');
}

void json_put_int(struct buffer *out, const char *name, int64_t value)
{
    char digits[TEXT_INTEGER_SIZE];
    put(out, name, text_of_integer(digits, value));
}

void json_put_bool(struct buffer *out, const char *name, bool value)
{
    put(out, name, value ? "true" : "false");
}

void json_put_null(struct buffer *out, const char *name)
{
    put(out, name, "null");
}

void json_put_members(struct buffer *out, cJSON *object)
{
    for (const cJSON *member = object ? object->child : NULL; member; member = member->next) {
        char *json = cJSON_PrintUnformatted(member);
        put(out, member->string, json);
        free(json);
    }
    cJSON_Delete(object);
}

cJSON *json_finish(struct buffer *out)
{
    cJSON *leaf = memory_alloc(sizeof *leaf); /* as cJSON_CreateRaw would, but with no copy */
    leaf->type = cJSON_Raw;
    leaf->valuestring = out->data;
    *out = (struct buffer){0};
    return leaf;
}
