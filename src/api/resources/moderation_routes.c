/* The routes for moderators. */
#include "api/json/json_read.h"
#include "api/json/json_write.h"
#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/site/visitor_language.h"
#include "api/views/view_game.h"
#include "base/text.h"
#include "service/commands/moderate.h"

enum {
    PLAYERS_LISTED = 50,
    ENTRIES_LISTED = 200
};

static cJSON *view_file(const struct player_file *file)
{
    cJSON *view = cJSON_CreateObject();
    json_add_bool(view, "moderator", file->moderator);
    json_add_bool(view, "banned", file->player.banned);
    json_add_bool(view, "unranked", file->unranked);
    json_add_bool(view, "name_locked", file->name_locked);
    json_add_time(view, "named_at", file->named_at_ms);
    return view_player_with(&file->player, view);
}

static cJSON *view_entry(const struct moderation_entry *entry)
{
    cJSON *view = cJSON_CreateObject();
    json_add_time(view, "at", entry->at_ms);
    json_add(view, "moderator", view_player(&entry->moderator));
    json_add(view, "player", view_player(&entry->player));
    json_add_text(view, "action", entry->action);
    json_add_text(view, "old_name", entry->old_name);
    return view;
}

static enum error check_moderator(struct request *request)
{
    struct player caller;
    TRY(credentials_player(request, &caller));
    return moderation_check_moderator(request->db, caller.id);
}

/* GET /api/moderation/players */
static enum error list_players(struct request *request)
{
    TRY(check_moderator(request));
    const char *typed = http_query(request->exchange, "name");
    struct player_files files;
    if (typed && typed[0]) {
        struct name start;
        TRY(name_parse(typed, &start));
        TRY(moderation_search(request->db, &request->arena, &start, PLAYERS_LISTED, &files));
    } else {
        TRY(moderation_list_newest(request->db, &request->arena, PLAYERS_LISTED, &files));
    }

    cJSON *view = cJSON_CreateObject();
    cJSON *list = json_add(view, "players", cJSON_CreateArray());
    for (size_t i = 0; i < files.count; i++)
        cJSON_AddItemToArray(list, view_file(&files.at[i]));
    return reply_json(request, HTTP_OK, view);
}

/* GET /api/moderation/log */
static enum error read_log(struct request *request)
{
    TRY(check_moderator(request));
    struct moderation_log log;
    TRY(moderation_read_log(request->db, &request->arena, ENTRIES_LISTED, &log));

    cJSON *view = cJSON_CreateObject();
    cJSON *list = json_add(view, "entries", cJSON_CreateArray());
    for (size_t i = 0; i < log.count; i++)
        cJSON_AddItemToArray(list, view_entry(&log.at[i]));
    return reply_json(request, HTTP_OK, view);
}

static enum error read_new_name(struct request *request, struct moderate_command *moderate)
{
    const char *typed = NULL;
    TRY(json_read_text(request->body, "name", &typed));
    if (moderate->action != MODERATION_RENAME)
        return typed ? FAIL(ERR_BAD_REQUEST, "The field \"name\" is only for a rename.") : OK;

    moderate->locks_name = true;
    if (typed)
        return name_parse(typed, &moderate->name);
    name_invent(visitor_name_words(request), 1, &moderate->name);
    return OK;
}

static enum error answer_action(struct request *request)
{
    const struct moderate_command *moderate =
        CONTAINER_OF(request->command, struct moderate_command, command);
    return reply_json(request, HTTP_OK, view_file(&moderate->file));
}

/* POST /api/moderation/players/{id} */
static enum error act(struct request *request)
{
    TRY(check_moderator(request));
    struct moderate_command *moderate = request_command(request, &command_moderate);
    TRY(credentials_caller(request, &moderate->command.caller));
    if (!text_to_integer(request->subject, 1, INT64_MAX, &moderate->player_id))
        return FAIL(ERR_NOT_FOUND, "There is no such player: an id is a number.");

    int action = 0;
    TRY(json_require(request->body, "action"));
    TRY(json_read_choice(request->body, "action", moderation_names, MODERATION_PROMOTE, &action));
    moderate->action = (enum moderation)action;
    TRY(read_new_name(request, moderate));
    return request_submit(request, answer_action);
}

static const struct route routes[] = {
    {"GET", "/api/moderation/players", list_players, .place = ON_DATABASE, .needs_token = true},
    {"POST", "/api/moderation/players/{id}", act, .place = ON_DATABASE, .fields = "action name",
     .needs_token = true},
    {"GET", "/api/moderation/log", read_log, .place = ON_DATABASE, .needs_token = true},
};

const struct resource resource_moderation = {routes, COUNT_OF(routes)};
