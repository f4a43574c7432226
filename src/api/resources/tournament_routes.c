/* The routes that make and change tournaments. Each answers with the tournament as it then is. */
#include "api/json/json_read.h"
#include "api/json/json_write.h"
#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/resources/game_fields.h"
#include "api/site/visitor_language.h"
#include "api/views/view_tournament.h"
#include "base/text.h"
#include "game/timing.h"
#include "service/commands/enter.h"
#include "service/commands/follow_plan.h"
#include "service/commands/organise.h"
#include "store/tournaments/tournaments.h"

enum {
    DEFAULT_MINUTES = 30
};
static const struct time_control default_clock = {.initial_s = 180, .increment_s = 2};

static enum error reply_tournament(struct request *request, const struct tournament *tournament)
{
    const struct command *command = request->command;
    cJSON *view = view_tournament(tournament, request->origin);

    bool created = command->type == &command_create_tournament;
    if (created || command->type == &command_join_tournament) {
        const char *new_token = request->state;
        json_add_id(view, "you", command->player.id);
        if (new_token) {
            json_add_text(view, "token", new_token);
            credentials_set_cookie(request, new_token);
        } else {
            credentials_renew_cookie(request);
        }
    }
    if (created)
        http_reply_add_header(&request->reply, "Location",
                              arena_printf(&request->arena, "/api/tournaments/%s", tournament->id));
    return reply_json(request, created ? HTTP_CREATED : HTTP_OK, view);
}

static enum error read_outcome(struct request *request)
{
    const char *id = request->command->subject;
    struct tournament tournament;
    TRY(tournaments_find_whole(request->db, &request->arena, id, &tournament));
    return reply_tournament(request, &tournament);
}

/*
 * A read after the commit could fail, and a new id or token would then be lost. So these two answer
 * with what the command saw.
 */

static enum error answer_creation(struct request *request)
{
    return reply_tournament(
        request, &CONTAINER_OF(request->command, struct create_tournament_command, command)->made);
}

static enum error answer_newcomer(struct request *request)
{
    return reply_tournament(
        request, &CONTAINER_OF(request->command, struct entrant_command, command)->joined);
}

static enum error answer(struct request *request)
{
    return request_continue(request, ON_DATABASE, read_outcome);
}

static enum error submit(struct request *request, handler *next)
{
    if (!game_id_is_valid(request->subject))
        return tournaments_not_found(request->subject);
    text_copy(request->command->subject, TOURNAMENT_ID_SIZE, request->subject);
    return request_submit(request, next);
}

static enum error submit_as_caller(struct request *request, handler *next)
{
    TRY(credentials_caller(request, &request->command->caller));
    return submit(request, next);
}

static enum error read_terms(const cJSON *body, struct terms *terms)
{
    TRY(game_fields_read_terms(body, terms));
    terms->rated = terms->rated && json_field(body, "rated");
    if (!json_field(body, "clock"))
        terms->clock = default_clock;
    if (!timing_has_clock(&terms->clock))
        return FAIL(ERR_BAD_REQUEST, "A tournament needs a \"clock\", so that its rounds end.");
    return OK;
}

/* A length that the system has no use for is checked, and then ignored. */
static enum error read_system(const cJSON *body, struct tournament_settings *settings)
{
    int system = SYSTEM_ARENA;
    int minutes = DEFAULT_MINUTES;
    int rounds = 0;
    bool both_sides = false;
    TRY(json_read_choice(body, "system", system_names, SYSTEM_COUNT, &system));
    TRY(json_read_int(body, "minutes", 1, MAX_ARENA_MINUTES, &minutes));
    TRY(json_read_int(body, "rounds", 1, MAX_SWISS_ROUNDS, &rounds));
    TRY(json_read_bool(body, "both_sides", &both_sides));

    settings->system = (enum system)system;
    settings->minutes = system == SYSTEM_ARENA ? minutes : 0;
    settings->rounds = system == SYSTEM_SWISS ? rounds : 0;
    settings->both_sides = system != SYSTEM_ARENA && both_sides;
    return OK;
}

/* POST /api/tournaments */
static enum error create(struct request *request)
{
    struct create_tournament_command *create = request_command(request, &command_create_tournament);
    struct tournament_settings *settings = &create->settings;
    const struct name_policy *policy = &request->api->config.names;
    const char *name = "Tournament";
    TRY(json_read_text(request->body, "name", &name));
    TRY(name_parse_title(name, settings->name));
    TRY(name_policy_check_words(policy, settings->name));
    TRY(read_system(request->body, settings));
    TRY(read_terms(request->body, &settings->terms));
    TRY(json_read_bool(request->body, "listed", &settings->listed));
    TRY(json_read_bool(request->body, "bots", &settings->bots));
    TRY(json_read_bool(request->body, "made_up_names", &settings->made_up_names));
    settings->made_up_names |= policy->made_up_only;
    TRY(credentials_caller_or_newcomer(request, &create->command.caller));
    create->command.caller.name_words = visitor_name_words(request);
    return request_submit(request, answer_creation);
}

static enum error read_name(struct request *request, const struct name **name)
{
    return game_fields_read_name(request->body, &request->api->config.names, "name",
                                 &request->arena, name);
}

/* POST /api/tournaments/{id}/join */
static enum error join(struct request *request)
{
    struct entrant_command *join = request_command(request, &command_join_tournament);
    TRY(read_name(request, &join->name));
    TRY(credentials_caller_or_newcomer(request, &join->command.caller));
    join->command.caller.name_words = visitor_name_words(request);
    if (join->command.caller.kind != CALLER_NEWCOMER)
        return submit(request, answer);
    join->arena = &request->arena;
    return submit(request, answer_newcomer);
}

/* POST /api/tournaments/{id}/leave */
static enum error leave(struct request *request)
{
    request_command(request, &command_leave_tournament);
    return submit_as_caller(request, answer);
}

static enum error pair_now(struct request *request)
{
    struct follow_plan_command *follow = request_command(request, &command_follow_plan);
    TRY(follow_plan_prepare(follow, request->db, &request->arena, request->subject));
    return request_submit(request, answer);
}

/* The pairer would make the first games a moment later. This puts them in the reply. */
static enum error answer_start(struct request *request)
{
    return request_continue(request, ON_DATABASE,
                            request->command->changed ? pair_now : read_outcome);
}

/* POST /api/tournaments/{id}/start, pause or finish */
static enum error set_stage(struct request *request)
{
    struct set_stage_command *set = request_command(request, &command_set_stage);
    set->stage = (enum stage)request->route->variant;
    return submit_as_caller(request, set->stage == STAGE_RUNNING ? answer_start : answer);
}

static enum error read_player_id(const struct request *request, int64_t *id)
{
    if (!text_to_integer(request->part, 1, INT64_MAX, id))
        return FAIL(ERR_NOT_FOUND, "\"%.40s\" is not a player's id.", request->part);
    return OK;
}

/* PATCH /api/tournaments/{id}/players/{player_id} */
static enum error rename_entrant(struct request *request)
{
    struct entrant_command *rename = request_command(request, &command_rename_entrant);
    TRY(read_player_id(request, &rename->player_id));
    TRY(json_require(request->body, "name"));
    TRY(read_name(request, &rename->name));
    return submit_as_caller(request, answer);
}

/* DELETE /api/tournaments/{id}/players/{player_id} */
static enum error remove_entrant(struct request *request)
{
    struct entrant_command *removal = request_command(request, &command_remove_entrant);
    TRY(read_player_id(request, &removal->player_id));
    return submit_as_caller(request, answer);
}

/* PATCH /api/tournaments/{id}/games/{game_id} */
static enum error correct_result(struct request *request)
{
    static const char *const choices[RESULT_COUNT] = {
        [RESULT_OPEN] = "played", [RESULT_X_WINS] = "x",  [RESULT_O_WINS] = "o",
        [RESULT_DRAW] = "draw",   [RESULT_VOID] = "void",
    };
    int result = RESULT_OPEN;
    TRY(json_require(request->body, "result"));
    TRY(json_read_choice(request->body, "result", choices, RESULT_COUNT, &result));

    struct correct_result_command *correct = request_command(request, &command_correct_result);
    correct->game_id = request->part;
    correct->result = (enum result)result;
    return submit_as_caller(request, answer);
}

static const struct route routes[] = {
    {"POST", "/api/tournaments", create, .place = ON_LOOP, .limit = LIMIT_GAMES,
     .fields = "name system mode clock opening minutes rounds both_sides rated listed bots "
               "made_up_names"},
    {"POST", "/api/tournaments/{id}/join", join, .place = ON_LOOP, .fields = "name"},
    {"POST", "/api/tournaments/{id}/leave", leave, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"POST", "/api/tournaments/{id}/start", set_stage, .variant = STAGE_RUNNING, .place = ON_LOOP,
     .fields = "", .needs_token = true},
    {"POST", "/api/tournaments/{id}/pause", set_stage, .variant = STAGE_PAUSED, .place = ON_LOOP,
     .fields = "", .needs_token = true},
    {"POST", "/api/tournaments/{id}/finish", set_stage, .variant = STAGE_FINISHED, .place = ON_LOOP,
     .fields = "", .needs_token = true},
    {"PATCH", "/api/tournaments/{id}/players/{player_id}", rename_entrant, .place = ON_LOOP,
     .fields = "name", .needs_token = true},
    {"DELETE", "/api/tournaments/{id}/players/{player_id}", remove_entrant, .place = ON_LOOP,
     .fields = "", .needs_token = true},
    {"PATCH", "/api/tournaments/{id}/games/{game_id}", correct_result, .place = ON_LOOP,
     .fields = "result", .needs_token = true},
};

const struct resource resource_tournaments = {routes, COUNT_OF(routes)};
