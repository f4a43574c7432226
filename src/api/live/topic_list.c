#include "api/live/topic_list.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

#define X(kind, name) extern const struct topic_type topic_type_##name;
TOPIC_TYPES(X)
#undef X

static const struct topic_type *const types[TOPIC_KIND_COUNT] = {
#define X(kind, name) [kind] = &topic_type_##name,
    TOPIC_TYPES(X)
#undef X
};

const struct topic_type *topic_list_type(enum topic_kind kind)
{
    return types[kind];
}

static enum error read_id(const char *id, struct topic *topic)
{
    size_t length = 0;
    while (isalnum((unsigned char)id[length]))
        length++;
    if (length == 0 || id[length] != '\0' || !text_copy(topic->id, sizeof topic->id, id))
        return FAIL(ERR_NOT_FOUND, "There is no %s with the id \"%.40s\".",
                    types[topic->kind]->name, id);
    return OK;
}

enum error topic_list_parse(const char *name, struct topic *topic)
{
    for (size_t kind = 0; kind < COUNT_OF(types); kind++) {
        if (!types[kind] || !text_starts_with(name, types[kind]->name))
            continue;
        const char *rest = name + strlen(types[kind]->name);
        bool has_id = types[kind]->naming == TOPIC_NAMED_BY_ID;
        *topic = (struct topic){.kind = (enum topic_kind)kind};
        if (rest[0] == (has_id ? ':' : '\0'))
            return has_id ? read_id(rest + 1, topic) : OK;
    }
    return FAIL(ERR_BAD_REQUEST,
                "\"%.40s\" is not a topic, such as \"game:ID\", \"lobby\" or \"inbox\".", name);
}

void topic_list_format(const struct topic *topic, char name[static TOPIC_NAME_SIZE])
{
    const struct topic_type *type = types[topic->kind];
    if (type->naming == TOPIC_NAMED_BY_ID)
        snprintf(name, TOPIC_NAME_SIZE, "%s:%s", type->name, topic->id);
    else
        text_copy(name, TOPIC_NAME_SIZE, type->name);
}
