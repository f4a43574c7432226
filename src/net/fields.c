#include "net/fields.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct field {
    const char *name;
    const char *value;
    struct field *next;
};

bool http_decode(char *text)
{
    char *end = text;
    for (const char *from = text; *from; from++, end++) {
        if (*from != '%') {
            *end = *from;
            continue;
        }
        if (!isxdigit((unsigned char)from[1]) || !isxdigit((unsigned char)from[2]))
            return false;
        char digits[] = {from[1], from[2], '\0'};
        *end = (char)strtol(digits, NULL, 16);
        if (*end == '\0')
            return false;
        from += 2;
    }
    *end = '\0';
    return text_is_utf8(text, (size_t)(end - text));
}

static char *copy(struct arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(arena_alloc(arena, size), text, size);
}

static void add(struct fields *fields, struct arena *arena, const char *name, const char *value)
{
    struct field *field = arena_alloc(arena, sizeof *field);
    *field = (struct field){.name = name, .value = value};
    *(fields->last ? &fields->last->next : &fields->first) = field;
    fields->last = field;
}

bool fields_add_encoded(struct fields *fields, struct arena *arena, const char *name,
                        const char *value)
{
    char *plain_name = copy(arena, name);
    char *plain_value = copy(arena, value ? value : "");
    if (!http_decode(plain_name) || !http_decode(plain_value))
        return false;
    add(fields, arena, plain_name, plain_value);
    return true;
}

static char *trim(char *text, const char *unwanted)
{
    text += strspn(text, unwanted);
    size_t length = strlen(text);
    while (length > 0 && strchr(unwanted, text[length - 1]))
        text[--length] = '\0';
    return text;
}

void fields_add_cookies(struct fields *fields, struct arena *arena, const char *header)
{
    for (char *rest = copy(arena, header); rest;) {
        char *value = strsep(&rest, ";");
        char *name = strsep(&value, "=");
        if (value)
            add(fields, arena, trim(name, " \t"), trim(value, " \t\""));
    }
}

const char *fields_repeated(const struct fields *fields)
{
    for (const struct field *field = fields->first; field; field = field->next) {
        if (field->name[0] && fields_find(&(struct fields){.first = field->next}, field->name))
            return field->name;
    }
    return NULL;
}

const char *fields_find(const struct fields *fields, const char *name)
{
    for (const struct field *field = fields->first; field; field = field->next) {
        if (text_equal(field->name, name))
            return field->value;
    }
    return NULL;
}
