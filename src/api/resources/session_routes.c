#include "api/resources/session_routes.h"

#include "api/json/json_read.h"
#include "api/json/json_write.h"
#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_game.h"
#include "net/address/address.h"
#include "store/players/guesses.h"
#include "store/players/moderation.h"
#include "store/players/sessions.h"

enum {
    CODE_SIZE = 22 + 1 /* 130 bits in letters and digits */
};

/* What a database thread looks up beforehand, so that the password threads only hash. */
struct attempt {
    struct name name;
    struct login login;
    char subscriber[ADDRESS_TEXT_SIZE];
    const char *guess;
    const char *new_password;
    struct token_hash token;
};

enum error sign_in_reply(struct request *request, const struct player *player, const char *token)
{
    credentials_set_cookie(request, token);
    cJSON *view = cJSON_CreateObject();
    json_add(view, "player", view_player(player));
    json_add_text(view, "token", token);
    return reply_json(request, HTTP_CREATED, view);
}

enum error sign_in_reply_ended(struct request *request)
{
    if (request->relied_on_cookie)
        credentials_clear_cookie(request);
    return reply_no_content(request);
}

static enum error find_caller(struct request *request, struct token_hash *token,
                              struct login *login)
{
    TRY(credentials_token(request, token));
    return sessions_find_by_token(request->db, token, login);
}

/* GET /api/session */
static enum error sign_in_get_session(struct request *request)
{
    struct token_hash token;
    struct login login = {0};
    enum error error = credentials_present(request) ? find_caller(request, &token, &login) : OK;
    if (error == OK)
        credentials_renew_cookie(request);
    else if (error == ERR_UNAUTHORIZED && request->relied_on_cookie)
        credentials_clear_cookie(request);
    else
        return error;

    struct player_file file = {0};
    if (login.player.id != 0)
        TRY(moderation_find(request->db, login.player.id, &file));
    bool can_pick_name = !request->api->config.names.made_up_only && !file.name_locked;

    cJSON *view = cJSON_CreateObject();
    json_add(view, "player", view_player(&login.player));
    json_add_bool(view, "moderator", file.moderator);
    json_add_bool(view, "can_pick_name", can_pick_name);
    json_add_bool(view, "has_password", login.password.text[0] != '\0');
    return reply_json(request, HTTP_OK, view);
}

static enum error count_guess(struct request *request, struct attempt *attempt)
{
    if (request->api->config.no_rate_limit)
        return OK;

    struct address address;
    if (address_parse(http_request(request->exchange)->peer, &address)) {
        address = address_of_subscriber(address);
        address_format(&address, attempt->subscriber);
    }
    return guesses_count(request->db, &attempt->name, attempt->subscriber);
}

static enum error refund_guess(struct request *request, const struct attempt *attempt)
{
    if (request->api->config.no_rate_limit)
        return OK;
    return guesses_refund(request->db, &attempt->name, attempt->subscriber);
}

static enum error check_password(struct request *request)
{
    struct attempt *attempt = request->state;
    if (!password_matches(&attempt->login.password, attempt->guess))
        return sessions_bad_login();
    TRY(refund_guess(request, attempt));

    const char *token = credentials_new_token(request, &attempt->token);
    TRY(sessions_open(request->db, &attempt->login, &attempt->token));
    return sign_in_reply(request, &attempt->login.player, token);
}

/* A name that nobody has takes every step that a real one does. */
static enum error sign_in_by_password(struct request *request)
{
    struct attempt *attempt = request->state = arena_alloc(&request->arena, sizeof *attempt);
    const char *typed = "";
    TRY(json_require(request->body, "name"));
    TRY(json_require(request->body, "password"));
    TRY(json_read_text(request->body, "name", &typed));
    TRY(json_read_text(request->body, "password", &attempt->guess));
    if (name_parse_existing(typed, &attempt->name) != OK)
        return sessions_bad_login();

    TRY(count_guess(request, attempt));
    TRY(sessions_find_by_name(request->db, &attempt->name, &attempt->login));
    return request_continue(request, ON_PASSWORDS, check_password);
}

static enum error sign_in_by_code(struct request *request)
{
    if (json_field(request->body, "name") || json_field(request->body, "password"))
        return FAIL(ERR_BAD_REQUEST, "Send either \"code\", or \"name\" and \"password\".");
    const char *typed = "";
    TRY(json_read_text(request->body, "code", &typed));

    struct token_hash code = secret_hash(typed);
    struct token_hash hash;
    const char *token = credentials_new_token(request, &hash);
    struct player player;
    TRY(sessions_redeem_transfer(request->db, &code, &hash, &player));
    return sign_in_reply(request, &player, token);
}

/* POST /api/sessions */
static enum error sign_in_create_session(struct request *request)
{
    return json_field(request->body, "code") ? sign_in_by_code(request)
                                             : sign_in_by_password(request);
}

/* DELETE /api/sessions/current */
static enum error sign_in_delete_session(struct request *request)
{
    struct token_hash token;
    TRY(credentials_token(request, &token));
    TRY(sessions_close(request->db, &token));
    return sign_in_reply_ended(request);
}

static enum error store_password(struct request *request)
{
    struct attempt *attempt = request->state;
    if (attempt->login.password.text[0]) {
        if (!password_matches(&attempt->login.password, attempt->guess))
            return FAIL_BECAUSE(ERR_BAD_LOGIN, "current", "The current password is wrong.");
        TRY(refund_guess(request, attempt));
    }

    struct password_hash hash;
    TRY(password_hash(attempt->new_password, &hash));
    TRY(sessions_change_password(request->db, &attempt->login, &attempt->token, &hash));
    return reply_no_content(request);
}

/* PUT /api/me/password */
static enum error sign_in_set_password(struct request *request)
{
    struct attempt *attempt = request->state = arena_alloc(&request->arena, sizeof *attempt);
    TRY(find_caller(request, &attempt->token, &attempt->login));
    TRY(json_require(request->body, "password"));
    TRY(json_read_text(request->body, "password", &attempt->new_password));
    TRY(json_read_text(request->body, "current", &attempt->guess));
    TRY(password_check_new(attempt->new_password));

    if (attempt->login.password.text[0]) {
        if (!attempt->guess)
            return FAIL_BECAUSE(ERR_BAD_LOGIN, "current",
                                "To change a password, send the old one as \"current\".");
        TRY(name_parse_existing(attempt->login.player.name, &attempt->name));
        TRY(count_guess(request, attempt));
    }
    return request_continue(request, ON_PASSWORDS, store_password);
}

/* POST /api/me/transfers */
static enum error sign_in_transfer(struct request *request)
{
    struct token_hash token;
    TRY(credentials_token(request, &token));
    char code[CODE_SIZE];
    secret_text(code, sizeof code);
    struct token_hash hash = secret_hash(code);
    TRY(sessions_create_transfer(request->db, &token, &hash));

    /* In the fragment, the code reaches no log and no link preview. */
    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "code", code);
    json_add_text(view, "url",
                  arena_printf(&request->arena, "%s/signin#%s", request->origin, code));
    return reply_json(request, HTTP_CREATED, view);
}

static const struct route routes[] = {
    {"PUT", "/api/me/password", sign_in_set_password, .place = ON_DATABASE,
     .fields = "password current", .needs_token = true, .limit = LIMIT_SIGN_IN},
    {"POST", "/api/me/transfers", sign_in_transfer, .place = ON_DATABASE, .fields = "",
     .needs_token = true, .limit = LIMIT_GAMES},
    {"GET", "/api/session", sign_in_get_session, .place = ON_DATABASE, .is_public = true},
    {"POST", "/api/sessions", sign_in_create_session, .place = ON_DATABASE,
     .fields = "name password code", .limit = LIMIT_SIGN_IN, .is_public = true},
    {"DELETE", "/api/sessions/current", sign_in_delete_session, .place = ON_DATABASE, .fields = "",
     .needs_token = true},
};

const struct resource resource_sessions = {routes, COUNT_OF(routes)};
