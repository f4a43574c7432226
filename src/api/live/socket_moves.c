#include "api/live/socket_moves.h"

#include "api/json/json_read.h"
#include "api/live/snapshot.h"
#include "api/live/socket_topics.h"
#include "api/live/topic_list.h"
#include "api/resources/game_fields.h"
#include "base/text.h"
#include "service/commands/act.h"

enum {
    MAX_MOVES_IN_FLIGHT = 4 /* from one socket, before it is paused */
};

struct socket_move {
    struct act_command act;
    struct task task;
    struct client *client;
    cJSON *message;      /* holds the move's text */
    struct game *answer; /* room for the game, if the client does not follow it */
};

static void refuse(struct client *client, enum error error, const cJSON *message)
{
    const char *game_id = cJSON_GetStringValue(json_field(message, "game"));
    char name[TOPIC_NAME_SIZE];
    if (game_id && game_id_is_valid(game_id)) {
        struct topic topic = topic_of(TOPIC_GAME, game_id);
        topic_list_format(&topic, name);
        client_send_error(client, error, name, "move");
    } else {
        client_send_error(client, error, NULL, "move");
    }
}

static void answer(const struct socket_move *move)
{
    const struct command *command = &move->act.command;
    struct client *client = move->client;
    struct topic topic = topic_of(TOPIC_GAME, command->subject);
    if (command->failure.error != OK) {
        refuse(client, failure_raise(&command->failure), move->message);
    } else if (move->answer) {
        struct topic_state state = topic_state_of_game(move->answer);
        struct snapshot snapshot = {.topic = &topic, .state = &state};
        websocket_send(client->websocket, snapshot_message(&snapshot, client->origin, true));
        snapshot_finish(&snapshot);
    } else if (!command->changed) {
        socket_topics_resend(client, &topic); /* a repeat changes nothing, but needs an answer */
    }
}

static void finish(struct task *task)
{
    struct socket_move *move = CONTAINER_OF(task, struct socket_move, task);
    struct client *client = move->client;
    bool was_paused = client->moves_in_flight-- == MAX_MOVES_IN_FLIGHT;
    if (client->websocket) {
        answer(move);
        if (was_paused)
            websocket_pause(client->websocket, false);
    }
    cJSON_Delete(move->message);
    free(move->answer);
    free(move);
    client_release_if_unused(client);
}

static void on_done(struct command *command)
{
    struct socket_move *move = CONTAINER_OF(command, struct socket_move, act.command);
    if (move->answer && command->failure.error == OK)
        *move->answer = *command->game;
    loop_post(move->client->api->loop, &move->task);
}

static enum error read_game_id(const struct client *client, const cJSON *message,
                               struct command *command)
{
    const char *id = client->game_id;
    if (client_names_topics(client)) {
        TRY(json_require(message, "game"));
        TRY(json_read_text(message, "game", &id));
    } else if (json_field(message, "game")) {
        return FAIL(ERR_BAD_REQUEST, "The field \"game\" is only for /api/ws.");
    }
    if (!game_id_is_valid(id))
        return games_not_found(id);
    text_copy(command->subject, sizeof command->subject, id);
    return OK;
}

/* "player" does for a message what the header Noughts-Player does for a request. */
static enum error read_caller(const struct client *client, const cJSON *message,
                              struct caller *caller)
{
    const char *expected = NULL;
    TRY(json_read_text(message, "player", &expected));
    *caller = (struct caller){
        .kind = CALLER_TOKEN, .token = client->check.token, .has_expected = expected != NULL};
    if (expected && !text_equal(expected, "none") &&
        !text_to_integer(expected, 1, INT64_MAX, &caller->expected_id))
        return FAIL(ERR_BAD_REQUEST, "The field \"player\" must be a player's id, or \"none\".");
    return OK;
}

static enum error submit(struct socket_move *move)
{
    struct client *client = move->client;
    struct command *command = &move->act.command;
    if (!client->has_token)
        return FAIL(ERR_UNAUTHORIZED, "To move, first send {\"type\":\"auth\",\"token\":TOKEN}.");
    TRY(json_check_fields(move->message, "type game player move ply offer"));
    TRY(game_fields_read_move(move->message, &move->act.action));
    TRY(read_game_id(client, move->message, command));
    TRY(read_caller(client, move->message, &command->caller));

    struct topic topic = topic_of(TOPIC_GAME, command->subject);
    if (!socket_topics_has(client, &topic))
        move->answer = memory_alloc(sizeof *move->answer);
    move->act.action.lag_ms = websocket_round_trip_ms(client->websocket);
    command->type = &command_act;
    command->done = on_done;
    return writer_submit(service_writer(client->api->service), command);
}

void socket_moves_receive(struct client *client, cJSON *message)
{
    struct socket_move *move = memory_alloc(sizeof *move);
    move->task.run = finish;
    move->client = client;
    move->message = message;
    if (++client->moves_in_flight == MAX_MOVES_IN_FLIGHT)
        websocket_pause(client->websocket, true);

    enum error error = submit(move);
    if (error != OK) {
        failure_keep(&move->act.command.failure, error);
        finish(&move->task);
    }
}
