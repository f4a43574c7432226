/* Finds a request's route, and checks what the route's row says, before its handler runs. */
#include <string.h>

#include "api/api.h"
#include "api/json/json_read.h"
#include "api/request/credentials.h"
#include "api/request/invitation.h"
#include "api/request/origin.h"
#include "api/request/reply.h"
#include "api/request/runner.h"
#include "api/resource_list.h"
#include "api/site/page_routes.h"
#include "base/text.h"

/* On a match, `segments` has where the path's {segments} start, with NULL for any that it lacks. */
static bool path_matches(const char *pattern, const char *path, const char *segments[static 2])
{
    segments[0] = segments[1] = NULL;
    while (*pattern && *pattern != '*') {
        if (*pattern == '{' && *path && *path != '/') {
            segments[segments[0] != NULL] = path;
            pattern = strchr(pattern, '}') + 1;
            path += strcspn(path, "/");
        } else if (*pattern++ != *path++) {
            return false;
        }
    }
    return *pattern == '*' || *path == '\0';
}

static const struct route *find_route(const char *method, const char *path)
{
    if (text_equal(method, "HEAD"))
        method = "GET";
    const struct route *route;
    for (size_t i = 0; (route = resource_list_route_at(i)); i++) {
        const char *segments[2];
        if (text_equal(route->method, method) && path_matches(route->path, path, segments))
            return route;
    }
    return NULL;
}

/* Returns NULL for a path that has no route. */
static const char *methods_of(struct arena *arena, const char *path)
{
    const char *methods = "";
    const struct route *route;
    for (size_t i = 0; (route = resource_list_route_at(i)); i++) {
        const char *segments[2];
        if (path_matches(route->path, path, segments) && !strstr(methods, route->method))
            methods = arena_printf(arena, "%s%s, %s", methods, route->method,
                                   text_equal(route->method, "GET") ? "HEAD, " : "");
    }
    return methods[0] ? arena_printf(arena, "%sOPTIONS", methods) : NULL;
}

static enum error answer_preflight(struct request *request)
{
    struct http_reply *reply = &request->reply;
    http_reply_add_header(reply, "Allow", request->allowed_methods);
    http_reply_add_header(reply, "Access-Control-Allow-Methods", request->allowed_methods);
    http_reply_add_header(
        reply, "Access-Control-Allow-Headers",
        "Authorization, Content-Type, If-None-Match, Noughts-Player, Noughts-Invitation");
    http_reply_add_header(reply, "Access-Control-Max-Age", "86400");
    return reply_no_content(request);
}

static enum error answer_without_route(struct request *request)
{
    const struct http_request *http = http_request(request->exchange);
    request->allowed_methods = methods_of(&request->arena, http->path);
    if (request->allowed_methods && text_equal(http->method, "OPTIONS"))
        return answer_preflight(request);
    if (request->allowed_methods)
        return FAIL(ERR_METHOD_NOT_ALLOWED, "This address takes %s, and not %.20s.",
                    request->allowed_methods, http->method);

    const char *accepted = http_header(request->exchange, "Accept");
    bool wants_page =
        !text_starts_with(http->path, "/api/") && !(accepted && strstr(accepted, "json"));
    if (wants_page && (text_equal(http->method, "GET") || text_equal(http->method, "HEAD")))
        return pages_get_not_found(request);
    return FAIL(ERR_NOT_FOUND, "There is nothing at %.100s; /api/openapi.json lists every route.",
                http->path);
}

static enum error read_origin(struct request *request)
{
    const char *host = http_header(request->exchange, "Host");
    if (host && !origin_host_is_valid(host))
        return FAIL(ERR_BAD_REQUEST, "The Host header is not a host's name or address.");

    request->origin = request->api->config.public_url;
    if (!request->origin)
        request->origin = arena_printf(&request->arena, "http://%s", host ? host : "localhost");
    return OK;
}

static enum error read_segment(struct request *request, const char *start, const char **segment)
{
    if (!start)
        return OK;
    char *text = arena_printf(&request->arena, "%.*s", (int)strcspn(start, "/"), start);
    if (!http_decode(text))
        return FAIL(ERR_NOT_FOUND, "Nothing has that name: it is not percent-encoded UTF-8 text.");
    *segment = text;
    return OK;
}

static enum error admit(struct request *request)
{
    const struct http_request *http = http_request(request->exchange);
    const struct route *row = request->route;
    struct token_hash token;
    if (row->needs_token)
        TRY(credentials_token(request, &token));
    const char *segments[2];
    path_matches(row->path, http->path, segments);
    TRY(read_segment(request, segments[0], &request->subject));
    TRY(read_segment(request, segments[1], &request->part));
    const char *repeated = http_query_repeated(request->exchange);
    if (repeated && text_starts_with(http->path, "/api/"))
        return FAIL(ERR_BAD_REQUEST, "The query gives \"%.40s\" twice.", repeated);
    if (row->fields) {
        TRY(json_parse_object(http->body, http->body_length, &request->body));
        TRY(json_check_fields(request->body, row->fields));
    }
    TRY(request_spend(request, row->limit, 1));
    return request_continue(request, row->place, row->handle);
}

static enum error check_caller(struct request *request)
{
    TRY(credentials_check(request));
    return request_continue(request, ON_LOOP, admit);
}

static enum error turn_away(struct request *request)
{
    if (!text_starts_with(request->route->path, "/api/"))
        return pages_ask_for_invitation(request);
    return FAIL_BECAUSE(ERR_NOT_ALLOWED, "invitation",
                        "This site is by invitation: send a player's token, or the code as "
                        "\"Noughts-Invitation: CODE\".");
}

/* For a caller who has no invitation to a closed site. */
static enum error check_member(struct request *request)
{
    bool is_member;
    TRY(credentials_check(request));
    TRY(invitation_find_member(request, &is_member));
    return request_continue(request, ON_LOOP, is_member ? admit : turn_away);
}

static enum error dispatch(struct request *request)
{
    const struct http_request *http = http_request(request->exchange);
    if (http->refusal != OK)
        return FAIL(http->refusal, "%s", http->refusal_detail);
    TRY(read_origin(request));

    request->route = find_route(http->method, http->path);
    if (!request->route)
        return answer_without_route(request);
    if (!invitation_admits(request) && !request->route->is_public)
        return request_continue(request, ON_DATABASE, check_member);
    if (text_starts_with(http->path, "/api/") && credentials_need_check(request))
        return request_continue(request, ON_DATABASE, check_caller);
    return admit(request);
}

void api_handle(void *context, struct http_exchange *exchange)
{
    struct request *request = runner_create_request(context, exchange);
    runner_resume(request, dispatch(request));
}
