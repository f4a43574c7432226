#include "api/live/news.h"

#include "api/views/view_game.h"
#include "base/buffer.h"
#include "base/text.h"

#define OPENING "{\"type\":\"game\",\"game\":"
#define CLOSING "}"

enum {
    USUAL_JSON_SIZE = 2048
};

static struct shared_text *render(const struct game *game, const char *origin)
{
    cJSON *view = view_game(game, origin);
    char *json = cJSON_PrintBuffered(view, USUAL_JSON_SIZE, false);
    struct buffer text = {0};
    buffer_add_text(&text, OPENING);
    buffer_add_text(&text, json);
    buffer_add_text(&text, CLOSING);

    struct shared_text *message = shared_text_create(text.data, text.length);
    buffer_finish(&text);
    free(json);
    cJSON_Delete(view);
    return message;
}

struct shared_text *news_message(struct news *news, const char *origin)
{
    if (!news->message || !text_equal(news->origin, origin)) {
        shared_text_release(news->message);
        news->message = render(news->game, origin);
        text_copy(news->origin, sizeof news->origin, origin);
    }
    return news->message;
}

const char *news_json(struct news *news, const char *origin, size_t *length)
{
    const struct shared_text *message = news_message(news, origin);
    *length = message->length - strlen(OPENING CLOSING);
    return message->bytes + strlen(OPENING);
}

void news_finish(struct news *news)
{
    shared_text_release(news->message);
    news->message = NULL;
}
