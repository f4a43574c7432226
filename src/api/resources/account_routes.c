/* The handlers by which a player is made, renamed and deleted. */
#include "api/request/credentials.h"
#include "api/request/json_read.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/resources/session_routes.h"
#include "api/views/view_game.h"
#include "base/text.h"
#include "store/games/history.h"
#include "store/players/accounts.h"
#include "store/players/players.h"

/* Of a deleted player's open games, this many end before the reply, and the rest just after. */
enum {
    GAMES_TO_WAIT_FOR = 20
};

/* POST /api/players */
static enum error account_create(struct request *request)
{
    const char *typed = NULL;
    bool bot = false;
    TRY(json_read_text(request->body, "name", &typed));
    TRY(json_read_bool(request->body, "bot", &bot));
    struct name name;
    if (typed)
        TRY(name_parse(typed, &name));

    /* No token is needed, but a wrong one never turns into a new guest. */
    struct player caller;
    if (credentials_present(request) && credentials_player(request, &caller) == ERR_UNAUTHORIZED)
        return ERR_UNAUTHORIZED;

    struct token_hash hash;
    const char *token = credentials_new_token(request, &hash);
    struct player player;
    TRY(players_create(request->db, typed ? &name : NULL, bot, &hash, &player));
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

/* PATCH /api/me */
static enum error account_rename(struct request *request)
{
    struct player player;
    TRY(credentials_player(request, &player));

    const char *typed = "";
    struct name name;
    TRY(json_require(request->body, "name"));
    TRY(json_read_text(request->body, "name", &typed));
    TRY(name_parse(typed, &name));
    TRY(accounts_rename(request->db, &player, &name));
    return reply_json(request, HTTP_OK, view_player(&player));
}

/* Has the writer look at each open game in turn, which ends it. */
static enum error end_next_game(struct request *request)
{
    struct games *left = request->state;
    if (left->count == 0 || !game_is_open(left->at))
        return sign_in_reply_ended(request);

    struct game_command *command = request_command(request);
    command->action.kind = ACTION_REFRESH;
    text_copy(command->game_id, sizeof command->game_id, left->at->id);
    *left = (struct games){left->count - 1, left->at + 1};
    return request_submit(request, end_next_game);
}

/* DELETE /api/me */
static enum error account_delete(struct request *request)
{
    struct player player;
    TRY(credentials_player(request, &player));
    TRY(accounts_delete(request->db, player.id));

    struct history *history = arena_alloc(&request->arena, sizeof *history);
    TRY(history_page(request->db, &request->arena, player.id, HISTORY_OWN, HISTORY_START,
                     GAMES_TO_WAIT_FOR, history));
    request->state = &history->games;
    return end_next_game(request);
}

static const struct route routes[] = {
    {"POST", "/api/players", account_create, .place = ON_DATABASE, .fields = "name bot",
     .limit = LIMIT_PLAYERS},
    {"GET", "/api/me", account_get, .place = ON_DATABASE, .needs_token = true},
    {"PATCH", "/api/me", account_rename, .place = ON_DATABASE, .fields = "name",
     .needs_token = true, .limit = LIMIT_GAMES},
    {"DELETE", "/api/me", account_delete, .place = ON_DATABASE, .fields = "", .needs_token = true},
};

const struct resource resource_accounts = {routes, COUNT_OF(routes)};
