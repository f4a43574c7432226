#include "api/request/credentials.h"

#include <string.h>
#include <strings.h>

#include "api/request/origin.h"
#include "base/text.h"
#include "store/players/players.h"

#define COOKIE_NAME "noughts_token"

enum {
    COOKIE_LIFE_S = 365 * 24 * 60 * 60
};

static const char *cookie_of(const struct request *request)
{
    const char *cookie = http_cookie(request->exchange, COOKIE_NAME);
    return cookie && cookie[0] ? cookie : NULL;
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

/* A browser repeats Basic credentials that a proxy in front asked for, and they are not ours. */
static const char *authorization_of(const struct request *request)
{
    const char *header = http_header(request->exchange, "Authorization");
    bool from_browser = http_header(request->exchange, "Origin") || cookie_of(request);
    return header && from_browser && text_starts_with(header, "Basic ") ? NULL : header;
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

enum error credentials_player(struct request *request, struct player *player)
{
    struct token_hash token;
    TRY(credentials_token(request, &token));
    return players_find_by_token(request->db, &token, player);
}

char *credentials_new_token(struct request *request, struct token_hash *hash)
{
    char *token = arena_alloc(&request->arena, TOKEN_SIZE);
    secret_text(token, TOKEN_SIZE);
    *hash = secret_hash(token);
    return token;
}

static void write_cookie(struct request *request, const char *token, int life_s)
{
    if (is_from_another_origin(request))
        return;
    bool secure = text_starts_with(request->origin, "https:");
    http_reply_add_header(&request->reply, "Set-Cookie",
                          arena_printf(&request->arena,
                                       COOKIE_NAME
                                       "=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s",
                                       token, life_s, secure ? "; Secure" : ""));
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
