#include "api/live/snapshot.h"

#include "api/live/topic_list.h"
#include "base/buffer.h"
#include "base/text.h"

enum {
    USUAL_JSON_SIZE = 2048
};

const char *snapshot_json(struct snapshot *snapshot, const char *origin)
{
    if (!snapshot->json || !text_equal(snapshot->origin, origin)) {
        snapshot_finish(snapshot);
        cJSON *view = topic_list_type(snapshot->topic->kind)->render(snapshot->state, origin);
        snapshot->json = cJSON_PrintBuffered(view, USUAL_JSON_SIZE, false);
        cJSON_Delete(view);
        text_copy(snapshot->origin, sizeof snapshot->origin, origin);
    }
    return snapshot->json;
}

static struct shared_text *create_message(const struct topic *topic, const char *json, bool named)
{
    const char *kind = topic_list_type(topic->kind)->name;
    struct buffer text = {0};
    buffer_printf(&text, "{\"type\":\"%s\",", kind);
    if (named) {
        char name[TOPIC_NAME_SIZE];
        topic_list_format(topic, name);
        buffer_printf(&text, "\"topic\":\"%s\",", name);
    }
    buffer_printf(&text, "\"%s\":", kind);
    buffer_add_text(&text, json);
    buffer_add_char(&text, '}');

    struct shared_text *message = shared_text_create(text.data, text.length);
    buffer_finish(&text);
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
