#include "api/live/client.h"

#include "api/json/json_write.h"

bool client_names_topics(const struct client *client)
{
    return client->game_id[0] == '\0';
}

cJSON *client_create_message(const char *type)
{
    cJSON *message = cJSON_CreateObject();
    json_add_text(message, "type", type);
    return message;
}

void client_send(struct client *client, cJSON *message)
{
    char *json = cJSON_PrintUnformatted(message);
    struct shared_text *text = shared_text_create(json, strlen(json));
    websocket_send(client->websocket, text);
    shared_text_release(text);
    free(json);
    cJSON_Delete(message);
}

void client_send_error(struct client *client, enum error error, const char *topic,
                       const char *request)
{
    struct failure failure;
    failure_keep(&failure, error);
    cJSON *message = client_create_message("error");
    json_add_text(message, "code", error_code(error));
    json_add_text(message, "detail", failure.detail);
    json_add_params(message, &failure);
    if (topic && client_names_topics(client))
        json_add(message, "topic", cJSON_CreateString(topic));
    if (request && client_names_topics(client))
        json_add_text(message, "request", request);
    client_send(client, message);
}

void client_release_if_unused(struct client *client)
{
    if (!client->websocket && client->moves_in_flight == 0)
        free(client);
}
