/* The routes that make and change games, each by one command to the writer. */
#include "api/json/json_read.h"
#include "api/json/json_write.h"
#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/resources/game_fields.h"
#include "api/site/visitor_language.h"
#include "api/views/view_game.h"
#include "api/views/view_text.h"
#include "base/text.h"
#include "service/commands/act.h"
#include "service/commands/create_game.h"

/* What a reply adds to the game for whoever has just taken a seat. */
struct seat {
    const char *you;
    const char *token; /* NULL unless the player is new */
};

static enum error reply_game(struct request *request, int status, struct seat seat)
{
    const struct game *game = request->command->game;
    bool wants_text;
    TRY(request_wants_text(request, &wants_text));
    if (wants_text) {
        struct buffer text = {0};
        view_game_text(game, request->origin, &text);
        if (seat.you)
            buffer_printf(&text, "You play %s.\n", seat.you);
        if (seat.token)
            buffer_printf(&text, "Your token is %s\n", seat.token);
        return reply_buffer(request, status, TYPE_TEXT, &text);
    }

    cJSON *view = cJSON_CreateObject();
    if (seat.you)
        json_add_text(view, "you", seat.you);
    if (seat.token)
        json_add_text(view, "token", seat.token);
    return reply_json(request, status, view_game_with(game, request->origin, view));
}

static enum error answer_action(struct request *request)
{
    return reply_game(request, HTTP_OK, (struct seat){0});
}

static enum error answer_seating(struct request *request)
{
    const struct command *command = request->command;
    const struct game *game = command->game;
    bool local = game->terms.opponent == OPPONENT_LOCAL;
    struct seat seat = {
        .you = local ? "both" : mark_name(game_side_of(game, command->player.id)),
        .token = request->state,
    };
    if (seat.token)
        credentials_set_cookie(request, seat.token);
    else
        credentials_renew_cookie(request);

    if (command->type == &command_act)
        return reply_game(request, HTTP_OK, seat);
    http_reply_add_header(&request->reply, "Location",
                          arena_printf(&request->arena, "/api/games/%s", game->id));
    return reply_game(request, HTTP_CREATED, seat);
}

static enum error submit(struct request *request, handler *answer)
{
    /* A bad format must be refused now, before anything has changed. */
    bool wants_text;
    TRY(request_wants_text(request, &wants_text));

    /* The writer looks for the game only after the token, so an impossible id goes to it too. */
    if (request->subject)
        text_copy(request->command->subject, GAME_ID_SIZE,
                  game_id_is_valid(request->subject) ? request->subject : "");
    return request_submit(request, answer);
}

static enum error act(struct request *request, struct action action)
{
    struct act_command *act = request_command(request, &command_act);
    act->action = action;
    TRY(credentials_caller(request, &act->command.caller));
    return submit(request, answer_action);
}

static enum error take_seat(struct request *request, struct caller *caller)
{
    TRY(game_fields_read_name(request->body, &request->api->config.names, "name", &request->arena,
                              &caller->name));
    TRY(credentials_caller_or_newcomer(request, caller));
    caller->name_words = visitor_name_words(request);
    return submit(request, answer_seating);
}

/* POST /api/games */
static enum error games_create(struct request *request)
{
    struct create_game_command *create = request_command(request, &command_create_game);
    TRY(game_fields_read_terms(request->body, &create->terms));
    TRY(game_fields_read_start(request->body, &create->terms, &create->start));
    TRY(game_fields_read_mark(request->body, &create->mark));
    TRY(game_fields_read_labels(request->body, &request->api->config.names, &request->arena,
                                create->labels));

    bool has_labels = cJSON_IsObject(json_field(request->body, "labels"));
    if (has_labels && create->terms.opponent != OPPONENT_LOCAL)
        return FAIL(ERR_BAD_REQUEST, "The field \"labels\" is only for local games.");
    TRY(json_read_text(request->body, "invitee", &create->invitee));
    if (create->invitee && create->terms.opponent != OPPONENT_LINK)
        return FAIL(ERR_BAD_REQUEST, "The field \"invitee\" is only for link games.");
    return take_seat(request, &create->command.caller);
}

/* POST /api/games/{id}/join */
static enum error games_join(struct request *request)
{
    struct act_command *act = request_command(request, &command_act);
    act->action.kind = ACTION_JOIN;
    return take_seat(request, &act->command.caller);
}

/* POST /api/games/{id}/decline */
static enum error games_decline_challenge(struct request *request)
{
    return act(request, (struct action){.kind = ACTION_DECLINE_CHALLENGE});
}

/* POST /api/games/{id}/moves */
static enum error games_move(struct request *request)
{
    struct action action;
    TRY(game_fields_read_move(request->body, &action));
    return act(request, action);
}

/* POST /api/games/{id}/choice */
static enum error games_choose(struct request *request)
{
    int choice = 0;
    TRY(json_require(request->body, "choice"));
    TRY(json_read_choice(request->body, "choice", choice_names, CHOICE_COUNT, &choice));
    return act(request, (struct action){.kind = ACTION_CHOOSE,
                                        .choice = (enum opening_choice)choice,
                                        .ply = ANY_PLY});
}

/* POST /api/games/{id}/resign */
static enum error games_resign(struct request *request)
{
    return act(request, (struct action){.kind = ACTION_RESIGN});
}

/* POST /api/games/{id}/abort */
static enum error games_abort(struct request *request)
{
    return act(request, (struct action){.kind = ACTION_ABORT});
}

/* POST /api/games/{id}/claim */
static enum error games_claim(struct request *request)
{
    return act(request, (struct action){.kind = ACTION_CLAIM});
}

/* PATCH /api/games/{id} */
static enum error games_label(struct request *request)
{
    struct action action = {.kind = ACTION_LABEL};
    TRY(json_require(request->body, "labels"));
    TRY(game_fields_read_labels(request->body, &request->api->config.names, &request->arena,
                                action.labels));
    return act(request, action);
}

/* POST /api/games/{id}/draw, takeback or rematch */
static enum error games_offer(struct request *request)
{
    struct action action = {.kind = ACTION_OFFER, .offer = request->route->variant};
    TRY(json_read_bool(request->body, "accept", &action.only_accepts));
    return act(request, action);
}

/* DELETE /api/games/{id}/draw, takeback or rematch */
static enum error games_decline(struct request *request)
{
    return act(request, (struct action){.kind = ACTION_DECLINE, .offer = request->route->variant});
}

/* POST /api/games/{id}/reactions */
static enum error games_react(struct request *request)
{
    int reaction = 0;
    TRY(json_require(request->body, "reaction"));
    TRY(json_read_choice(request->body, "reaction", reaction_names, REACTION_COUNT, &reaction));
    return act(request, (struct action){.kind = ACTION_REACT, .reaction = (enum reaction)reaction});
}

static const struct route routes[] = {
    {"POST", "/api/games", games_create, .place = ON_LOOP,
     .fields = "mode opening moves opponent mark first name clock rated level labels invitee",
     .limit = LIMIT_GAMES},
    {"PATCH", "/api/games/{id}", games_label, .place = ON_LOOP, .fields = "labels",
     .needs_token = true},
    {"POST", "/api/games/{id}/join", games_join, .place = ON_LOOP, .fields = "name"},
    {"POST", "/api/games/{id}/decline", games_decline_challenge, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"POST", "/api/games/{id}/moves", games_move, .place = ON_LOOP, .fields = "move ply offer",
     .needs_token = true},
    {"POST", "/api/games/{id}/choice", games_choose, .place = ON_LOOP, .fields = "choice",
     .needs_token = true},
    {"POST", "/api/games/{id}/reactions", games_react, .place = ON_LOOP, .fields = "reaction",
     .needs_token = true},
    {"POST", "/api/games/{id}/resign", games_resign, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"POST", "/api/games/{id}/claim", games_claim, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"POST", "/api/games/{id}/abort", games_abort, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"POST", "/api/games/{id}/draw", games_offer, .variant = OFFER_DRAW, .place = ON_LOOP,
     .fields = "accept", .needs_token = true},
    {"DELETE", "/api/games/{id}/draw", games_decline, .variant = OFFER_DRAW, .place = ON_LOOP,
     .fields = "", .needs_token = true},
    {"POST", "/api/games/{id}/takeback", games_offer, .variant = OFFER_TAKEBACK, .place = ON_LOOP,
     .fields = "accept", .needs_token = true},
    {"DELETE", "/api/games/{id}/takeback", games_decline, .variant = OFFER_TAKEBACK,
     .place = ON_LOOP, .fields = "", .needs_token = true},
    {"POST", "/api/games/{id}/rematch", games_offer, .variant = OFFER_REMATCH, .place = ON_LOOP,
     .fields = "accept", .needs_token = true, .limit = LIMIT_GAMES},
    {"DELETE", "/api/games/{id}/rematch", games_decline, .variant = OFFER_REMATCH, .place = ON_LOOP,
     .fields = "", .needs_token = true},
};

const struct resource resource_games = {routes, COUNT_OF(routes)};
