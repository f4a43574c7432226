/* The handlers by which a player is made, renamed and deleted. */
#include "api/json/json_read.h"
#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/resources/session_routes.h"
#include "api/site/visitor_language.h"
#include "api/views/view_game.h"
#include "service/commands/delete_player.h"
#include "service/commands/rename_player.h"
#include "store/players/players.h"

/* POST /api/players */
static enum error account_create(struct request *request)
{
    const char *typed = NULL;
    bool bot = false;
    TRY(json_read_text(request->body, "name", &typed));
    TRY(json_read_bool(request->body, "bot", &bot));
    struct name name;
    if (typed)
        TRY(name_policy_parse(&request->api->config.names, typed, &name));

    /* No token is needed, but a wrong one never turns into a new guest. */
    struct player caller;
    enum error error = credentials_present(request) ? credentials_player(request, &caller) : OK;
    if (error == ERR_UNAUTHORIZED || error == ERR_BANNED)
        return error;

    struct token_hash hash;
    const char *token = credentials_new_token(request, &hash);
    struct player player;
    TRY(players_create(request->db, typed ? &name : NULL, visitor_name_words(request), bot, &hash,
                       &player));
    return sign_in_reply(request, &player, token);
}

/* GET /api/me */
static enum error account_get(struct request *request)
{
    struct player player;
    TRY(credentials_player(request, &player));
    credentials_renew_cookie(request);
    return reply_json(request, HTTP_OK, view_player(&player));
}

static enum error answer_rename(struct request *request)
{
    return reply_json(request, HTTP_OK, view_player(&request->command->player));
}

/* PATCH /api/me */
static enum error account_rename(struct request *request)
{
    struct player player;
    TRY(credentials_player(request, &player)); /* a wrong token is refused before a bad name */

    struct rename_player_command *rename = request_command(request, &command_rename_player);
    const char *typed = "";
    TRY(credentials_caller(request, &rename->command.caller));
    TRY(json_require(request->body, "name"));
    TRY(json_read_text(request->body, "name", &typed));
    TRY(name_policy_parse(&request->api->config.names, typed, &rename->name));
    return request_submit(request, answer_rename);
}

/* DELETE /api/me */
static enum error account_delete(struct request *request)
{
    struct command *command = request_command(request, &command_delete_player);
    TRY(credentials_caller(request, &command->caller));
    return request_submit(request, sign_in_reply_ended);
}

static const struct route routes[] = {
    {"POST", "/api/players", account_create, .place = ON_DATABASE, .fields = "name bot",
     .limit = LIMIT_PLAYERS},
    {"GET", "/api/me", account_get, .place = ON_DATABASE, .needs_token = true},
    {"PATCH", "/api/me", account_rename, .place = ON_DATABASE, .fields = "name",
     .needs_token = true, .limit = LIMIT_GAMES},
    {"DELETE", "/api/me", account_delete, .place = ON_LOOP, .fields = "", .needs_token = true},
};

const struct resource resource_accounts = {routes, COUNT_OF(routes)};
