/* The routes by which a player blocks others and turns challenges off. */
#include "api/json/json_read.h"
#include "api/json/json_write.h"
#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_game.h"
#include "service/commands/set_privacy.h"
#include "store/players/privacy.h"

/* GET /api/me/privacy */
static enum error get_privacy(struct request *request)
{
    struct player player;
    struct privacy privacy;
    TRY(credentials_player(request, &player));
    TRY(privacy_read(request->db, &request->arena, player.id, &privacy));

    cJSON *view = cJSON_CreateObject();
    json_add_bool(view, "challenges", privacy.takes_challenges);
    cJSON *blocked = json_add(view, "blocked", cJSON_CreateArray());
    for (size_t i = 0; i < privacy.blocked_count; i++)
        cJSON_AddItemToArray(blocked, view_player(&privacy.blocked[i]));
    return reply_json(request, HTTP_OK, view);
}

static enum error submit(struct request *request, bool welcome)
{
    struct privacy_command *wish = request_command(request, &command_set_privacy);
    wish->other = request->subject;
    wish->welcome = welcome;
    TRY(credentials_caller(request, &wish->command.caller));
    return request_submit(request, reply_no_content);
}

/* PATCH /api/me/privacy */
static enum error change_privacy(struct request *request)
{
    bool challenges = true;
    TRY(json_require(request->body, "challenges"));
    TRY(json_read_bool(request->body, "challenges", &challenges));
    return submit(request, challenges);
}

/* PUT /api/me/blocks/{name} */
static enum error block(struct request *request)
{
    return submit(request, false);
}

/* DELETE /api/me/blocks/{name} */
static enum error unblock(struct request *request)
{
    return submit(request, true);
}

static const struct route routes[] = {
    {"GET", "/api/me/privacy", get_privacy, .place = ON_DATABASE, .needs_token = true},
    {"PATCH", "/api/me/privacy", change_privacy, .place = ON_LOOP, .fields = "challenges",
     .needs_token = true, .limit = LIMIT_GAMES},
    {"PUT", "/api/me/blocks/{name}", block, .place = ON_LOOP, .fields = "", .needs_token = true,
     .limit = LIMIT_GAMES},
    {"DELETE", "/api/me/blocks/{name}", unblock, .place = ON_LOOP, .fields = "",
     .needs_token = true},
};

const struct resource resource_privacy = {routes, COUNT_OF(routes)};
