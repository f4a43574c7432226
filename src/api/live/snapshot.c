#include "api/live/snapshot.h"

#include "api/live/topic_list.h"
#include "base/text.h"

enum {
    USUAL_JSON_SIZE = 2048
};

const char *snapshot_json(struct snapshot *snapshot, const char *origin)
{
    if (!snapshot->json || !text_equal(snapshot->origin, origin)) {
        snapshot_finish(snapshot);
        text_copy(snapshot->origin, sizeof snapshot->origin, origin);
        cJSON *tree = topic_list_type(snapshot->topic->kind)->render(snapshot->state, origin);
        snapshot->json = cJSON_PrintBuffered(tree, USUAL_JSON_SIZE, false);
        cJSON_Delete(tree);
    }
    return snapshot->json;
}

static struct shared_text *create_message(const struct topic *topic, const char *json, bool named)
{
    const char *kind = topic_list_type(topic->kind)->name;
    char name[TOPIC_NAME_SIZE] = "";
    if (named)
        topic_list_format(topic, name);
    const char *parts[] = {
        "{\"type\":\"", kind, named ? "\",\"topic\":\"" : "", name, "\",\"", kind, "\":", json, "}",
    };
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        length += strlen(parts[i]);

    struct shared_text *message = shared_text_allocate(length);
    char *next = message->bytes;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        next = stpcpy(next, parts[i]);
    return message;
}

struct shared_text *snapshot_message(struct snapshot *snapshot, const char *origin, bool named)
{
    const char *json = snapshot_json(snapshot, origin);
    if (!snapshot->messages[named])
        snapshot->messages[named] = create_message(snapshot->topic, json, named);
    return snapshot->messages[named];
}

void snapshot_finish(struct snapshot *snapshot)
{
    free(snapshot->json);
    snapshot->json = NULL;
    for (size_t i = 0; i < COUNT_OF(snapshot->messages); i++) {
        shared_text_release(snapshot->messages[i]);
        snapshot->messages[i] = NULL;
    }
}
