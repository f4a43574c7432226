#include "api/request/credentials.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "api/request/origin.h"
#include "base/text.h"
#include "store/players/players.h"

/*
 * Browsers share a host's cookies among all its ports, so each site adds its own number to this
 * name. Version 1.0 added none, and a cookie of that name may be this site's or a neighbour's.
 */
#define SHARED_COOKIE "noughts_token"

#define PLAYER_HEADER "Noughts-Player"

enum {
    COOKIE_LIFE_S = 365 * 24 * 60 * 60,
    COOKIE_NAME_SIZE = sizeof SHARED_COOKIE "_2147483647"
};

static const char *own_cookie_name(const struct request *request,
                                   char name[static COOKIE_NAME_SIZE])
{
    snprintf(name, COOKIE_NAME_SIZE, SHARED_COOKIE "_%d", request->api->config.site_number);
    return name;
}

static const char *cookie_named(const struct request *request, const char *name)
{
    const char *cookie = http_cookie(request->exchange, name);
    return cookie && cookie[0] ? cookie : NULL;
}

static const char *cookie_of(const struct request *request)
{
    char name[COOKIE_NAME_SIZE];
    return cookie_named(request, request->owns_shared_cookie ? SHARED_COOKIE
                                                             : own_cookie_name(request, name));
}

static bool is_from_another_origin(const struct request *request)
{
    const char *origin = http_header(request->exchange, "Origin");
    return origin && !origin_is_own(origin, http_header(request->exchange, "Host"),
                                    request->api->config.public_url);
}

static bool only_reads(const struct request *request)
{
    const char *method = http_request(request->exchange)->method;
    return (text_equal(method, "GET") || text_equal(method, "HEAD")) &&
           !http_header(request->exchange, "Upgrade");
}

/* A browser repeats the credentials that a proxy in front asked for, and they are not ours. */
static const char *authorization_of(const struct request *request)
{
    static const char *const proxy_schemes[] = {"Basic ", "Digest ", "Negotiate ", "NTLM "};
    const char *header = http_header(request->exchange, "Authorization");
    for (size_t i = 0; header && i < COUNT_OF(proxy_schemes); i++) {
        if (strncasecmp(header, proxy_schemes[i], strlen(proxy_schemes[i])) == 0)
            return NULL;
    }
    return header;
}

bool credentials_present(const struct request *request)
{
    return authorization_of(request) || cookie_of(request);
}

const char *credentials_bearer(const struct request *request)
{
    static const char scheme[] = "Bearer ";
    const char *header = authorization_of(request);
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return NULL;
    header += strlen(scheme);
    return header + strspn(header, " ");
}

enum error credentials_token(struct request *request, struct token_hash *token)
{
    request->relied_on_cookie = !authorization_of(request) && cookie_of(request);
    const char *text = request->relied_on_cookie ? cookie_of(request) : credentials_bearer(request);
    if (!text)
        return FAIL(ERR_UNAUTHORIZED, "This needs a token: send \"Authorization: Bearer TOKEN\".");
    if (request->relied_on_cookie && !only_reads(request) && is_from_another_origin(request))
        return FAIL(ERR_CROSS_SITE,
                    "The cookie counts only on this site's own pages; from "
                    "elsewhere, send \"Authorization: Bearer TOKEN\".");
    *token = secret_hash(text);
    return OK;
}

enum error credentials_caller(struct request *request, struct caller *caller)
{
    caller->kind = CALLER_TOKEN;
    return credentials_token(request, &caller->token);
}

static enum error find_player(struct request *request, struct player *player)
{
    struct token_hash token;
    TRY(credentials_token(request, &token));
    return players_find_by_token(request->db, &token, player);
}

enum error credentials_caller_or_newcomer(struct request *request, struct caller *caller)
{
    if (credentials_present(request))
        return credentials_caller(request, caller);
    TRY(request_spend(request, LIMIT_PLAYERS, 1));
    caller->kind = CALLER_NEWCOMER;
    request->state = credentials_new_token(request, &caller->token);
    return OK;
}

enum error credentials_player(struct request *request, struct player *player)
{
    TRY(find_player(request, player));
    const char *method = http_request(request->exchange)->method;
    bool changes = !text_equal(method, "GET") && !text_equal(method, "HEAD");
    return changes ? players_check_not_banned(player) : OK;
}

static bool has_only_shared_cookie(const struct request *request)
{
    return !credentials_present(request) && cookie_named(request, SHARED_COOKIE);
}

bool credentials_need_check(const struct request *request)
{
    return has_only_shared_cookie(request) || http_header(request->exchange, PLAYER_HEADER);
}

/* The shared cookie counts as this site's only if it holds one of this site's tokens. */
static enum error check_shared_cookie(struct request *request)
{
    struct token_hash token = secret_hash(cookie_named(request, SHARED_COOKIE));
    struct player player;
    enum error error = players_find_by_token(request->db, &token, &player);
    request->owns_shared_cookie = error == OK;
    return error == ERR_UNAUTHORIZED ? OK : error;
}

/* A token never passes to another player, so what is checked here holds for the whole request. */
static enum error check_expected_player(struct request *request, const char *expected)
{
    int64_t expected_id = 0;
    if (!text_equal(expected, "none") && !text_to_integer(expected, 1, INT64_MAX, &expected_id))
        return FAIL(ERR_BAD_REQUEST,
                    "The header " PLAYER_HEADER " must be a player's id or none, not \"%.40s\".",
                    expected);

    struct player player = {0};
    enum error error = find_player(request, &player);
    if (error != OK && error != ERR_UNAUTHORIZED)
        return error;
    if (player.id == expected_id)
        return OK;
    if (player.id == 0)
        return FAIL_BECAUSE(ERR_WRONG_PLAYER, "signed_out",
                            PLAYER_HEADER " says %s, but nobody is signed in.", expected);
    return FAIL(ERR_WRONG_PLAYER, PLAYER_HEADER " says %s, but another player is signed in.",
                expected);
}

enum error credentials_check(struct request *request)
{
    if (has_only_shared_cookie(request))
        TRY(check_shared_cookie(request));
    const char *expected = http_header(request->exchange, PLAYER_HEADER);
    return expected ? check_expected_player(request, expected) : OK;
}

char *credentials_new_token(struct request *request, struct token_hash *hash)
{
    char *token = arena_alloc(&request->arena, TOKEN_SIZE);
    secret_text(token, TOKEN_SIZE);
    *hash = secret_hash(token);
    return token;
}

static void add_cookie(struct request *request, const char *name, const char *token, int life_s)
{
    bool secure = text_starts_with(request->origin, "https:");
    http_reply_add_header(&request->reply, "Set-Cookie",
                          arena_printf(&request->arena,
                                       "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s", name,
                                       token, life_s, secure ? "; Secure" : ""));
}

static void write_cookie(struct request *request, const char *token, int life_s)
{
    if (is_from_another_origin(request))
        return;
    char name[COOKIE_NAME_SIZE];
    add_cookie(request, own_cookie_name(request, name), token, life_s);

    /* If it stayed, its player would come back when the next one signed out. */
    if (request->owns_shared_cookie)
        add_cookie(request, SHARED_COOKIE, "", 0);
}

void credentials_set_cookie(struct request *request, const char *token)
{
    write_cookie(request, token, COOKIE_LIFE_S);
}

void credentials_renew_cookie(struct request *request)
{
    if (request->relied_on_cookie)
        write_cookie(request, cookie_of(request), COOKIE_LIFE_S);
}

void credentials_clear_cookie(struct request *request)
{
    write_cookie(request, "", 0);
}

void credentials_keep_cookie(struct request *request, const char *name, const char *value)
{
    add_cookie(request, name, value, COOKIE_LIFE_S);
}
