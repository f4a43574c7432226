/* The routes that make and change games, each by one command to the writer, and the lobby. */
#include <string.h>

#include "api/request/credentials.h"
#include "api/request/json_read.h"
#include "api/request/json_write.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/resources/game_fields.h"
#include "api/views/view_game.h"
#include "api/views/view_text.h"
#include "base/text.h"
#include "store/games/games.h"

enum {
    LOBBY_SIZE = 100
};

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

    cJSON *view = view_game(game, request->origin);
    if (seat.you)
        json_add_text(view, "you", seat.you);
    if (seat.token)
        json_add_text(view, "token", seat.token);
    return reply_json(request, status, view);
}

static enum error answer_action(struct request *request)
{
    return reply_game(request, HTTP_OK, (struct seat){0});
}

static enum error answer_seating(struct request *request)
{
    const struct game_command *command = request->command;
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

    if (!command->terms)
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
        text_copy(request->command->game_id, GAME_ID_SIZE,
                  game_id_is_valid(request->subject) ? request->subject : "");
    return request_submit(request, answer);
}

static enum error use_token(struct request *request, struct caller *caller)
{
    caller->kind = CALLER_TOKEN;
    return credentials_token(request, &caller->token);
}

static enum error act(struct request *request, struct action action)
{
    struct game_command *command = request_command(request);
    command->action = action;
    TRY(use_token(request, &command->caller));
    return submit(request, answer_action);
}

/* A caller with no token becomes a new player, whose token waits in `request->state`. */
static enum error take_seat(struct request *request, struct caller *caller)
{
    TRY(game_fields_read_name(request->body, "name", &request->arena, &caller->name));
    if (credentials_present(request)) {
        TRY(use_token(request, caller));
    } else {
        TRY(request_spend(request, LIMIT_PLAYERS, 1));
        caller->kind = CALLER_NEWCOMER;
        request->state = credentials_new_token(request, &caller->token);
    }
    return submit(request, answer_seating);
}

/* POST /api/games */
static enum error games_create(struct request *request)
{
    struct game_command *command = request_command(request);
    struct terms *terms = arena_alloc(&request->arena, sizeof *terms);
    command->terms = terms;
    TRY(game_fields_read_terms(request->body, terms));
    TRY(game_fields_read_mark(request->body, &command->mark));
    TRY(game_fields_read_labels(request->body, &request->arena, &command->action));

    if (terms->opponent != OPPONENT_LOCAL && cJSON_IsObject(json_field(request->body, "labels")))
        return FAIL(ERR_BAD_REQUEST, "The field \"labels\" is only for local games.");
    return take_seat(request, &command->caller);
}

/* POST /api/games/{id}/join */
static enum error games_join(struct request *request)
{
    struct game_command *command = request_command(request);
    command->action.kind = ACTION_JOIN;
    return take_seat(request, &command->caller);
}

/* POST /api/games/{id}/moves */
static enum error games_move(struct request *request)
{
    struct action action;
    TRY(game_fields_read_move(request->body, &action));
    return act(request, action);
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

/* PATCH /api/games/{id} */
static enum error games_label(struct request *request)
{
    struct action action = {0};
    TRY(json_require(request->body, "labels"));
    TRY(game_fields_read_labels(request->body, &request->arena, &action));
    return act(request, action);
}

/* POST and DELETE /api/games/{id}/OFFER */
static enum error games_offer(struct request *request)
{
    const struct route *route = request->route;
    int offer;
    TRY(text_choose("offer", strrchr(route->path, '/') + 1, offer_names, OFFER_COUNT, &offer));
    enum action_kind kind = text_equal(route->method, "POST") ? ACTION_OFFER : ACTION_DECLINE;
    return act(request, (struct action){.kind = kind, .offer = (enum offer)offer});
}

/* GET /api/lobby */
static enum error games_get_lobby(struct request *request)
{
    struct games seeking;
    TRY(games_list_seeking(request->db, &request->arena, LOBBY_SIZE, &seeking));

    cJSON *view = cJSON_CreateObject();
    json_add(view, "games", view_games(seeking.at, seeking.count, request->origin));
    return reply_json(request, HTTP_OK, view);
}

static const struct route routes[] = {
    {"POST", "/api/games", games_create, .place = ON_LOOP,
     .fields = "mode opponent mark first name clock rated level labels", .limit = LIMIT_GAMES},
    {"PATCH", "/api/games/{id}", games_label, .place = ON_LOOP, .fields = "labels",
     .needs_token = true},
    {"POST", "/api/games/{id}/join", games_join, .place = ON_LOOP, .fields = "name"},
    {"POST", "/api/games/{id}/moves", games_move, .place = ON_LOOP, .fields = "move ply",
     .needs_token = true},
    {"POST", "/api/games/{id}/resign", games_resign, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"POST", "/api/games/{id}/abort", games_abort, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"POST", "/api/games/{id}/draw", games_offer, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"DELETE", "/api/games/{id}/draw", games_offer, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"POST", "/api/games/{id}/takeback", games_offer, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"DELETE", "/api/games/{id}/takeback", games_offer, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"POST", "/api/games/{id}/rematch", games_offer, .place = ON_LOOP, .fields = "",
     .needs_token = true, .limit = LIMIT_GAMES},
    {"DELETE", "/api/games/{id}/rematch", games_offer, .place = ON_LOOP, .fields = "",
     .needs_token = true},
    {"GET", "/api/lobby", games_get_lobby, .place = ON_DATABASE},
};

const struct resource resource_games = {routes, COUNT_OF(routes)};
