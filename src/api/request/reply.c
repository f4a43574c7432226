#include "api/request/reply.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/json/json_write.h"
#include "api/request/credentials.h"
#include "base/text.h"
#include "net/websocket/handshake.h"

enum error reply_bytes(struct request *request, int status, const char *type, const char *bytes,
                       size_t length)
{
    request->reply.status = status;
    request->reply.body = memcpy(arena_alloc(&request->arena, length), bytes, length);
    request->reply.body_length = length;
    http_reply_add_header(&request->reply, "Content-Type", type);
    return OK;
}

enum error reply_buffer(struct request *request, int status, const char *type, struct buffer *body)
{
    enum error error = reply_bytes(request, status, type, buffer_text(body), body->length);
    buffer_finish(body);
    return error;
}

/* It ends in a newline, for the sake of terminals. */
static enum error reply_json_as(struct request *request, int status, const char *type, cJSON *json)
{
    char *text = cJSON_PrintUnformatted(json);
    size_t length = strlen(text);
    text[length] = '\n';
    enum error error = reply_bytes(request, status, type, text, length + 1);
    free(text);
    cJSON_Delete(json);
    return error;
}

enum error reply_json(struct request *request, int status, cJSON *json)
{
    return reply_json_as(request, status, TYPE_JSON, json);
}

enum error reply_no_content(struct request *request)
{
    request->reply.status = HTTP_NO_CONTENT;
    return OK;
}

void reply_name_download(struct request *request, const char *file_name)
{
    http_reply_add_header(&request->reply, "Content-Disposition",
                          arena_printf(&request->arena, "attachment; filename=\"%s\"", file_name));
}

void reply_tag(struct request *request, bool conditional)
{
    struct http_reply *reply = &request->reply;
    const char *tag = arena_printf(&request->arena, "\"%016" PRIx64 "\"",
                                   text_hash(reply->body, reply->body_length));
    http_reply_add_header(reply, "ETag", tag);
    http_reply_add_header(reply, "Cache-Control", "no-cache");

    /* The tag may stand in a list, or have been weakened by a proxy. */
    const char *known = http_header(request->exchange, "If-None-Match");
    if (conditional && known && (strstr(known, tag) || text_equal(known, "*")))
        reply->status = HTTP_NOT_MODIFIED;
}

static int retry_after_s(const struct failure *failure)
{
    for (const struct error_param *param = failure->params; param->name; param++) {
        if (text_equal(param->name, "wait_s"))
            return param->number;
    }
    return 1;
}

static void add_problem_headers(struct request *request, const struct failure *failure)
{
    enum error error = failure->error;
    struct http_reply *reply = &request->reply;
    handshake_explain_refusal(request->exchange, reply);
    if (error == ERR_METHOD_NOT_ALLOWED)
        http_reply_add_header(reply, "Allow", request->allowed_methods);
    if (error == ERR_RATE_LIMITED || error == ERR_UNAVAILABLE)
        http_reply_add_header(reply, "Retry-After",
                              arena_printf(&request->arena, "%d", retry_after_s(failure)));
    if (error == ERR_UNAUTHORIZED || error == ERR_BAD_LOGIN)
        http_reply_add_header(reply, "WWW-Authenticate", "Bearer");
    if (error == ERR_UNAUTHORIZED && request->relied_on_cookie)
        credentials_clear_cookie(request);
}

void reply_problem(struct request *request, const struct failure *failure)
{
    cJSON *problem = cJSON_CreateObject();
    json_add_int(problem, "status", error_status(failure->error));
    json_add_text(problem, "code", error_code(failure->error));
    json_add_text(problem, "title", error_title(failure->error));
    json_add_text(problem, "detail", failure->detail);
    json_add_params(problem, failure);

    request->reply = (struct http_reply){0};
    add_problem_headers(request, failure);
    (void)reply_json_as(request, error_status(failure->error), "application/problem+json", problem);
}

static bool has_header(const struct http_reply *reply, const char *name)
{
    for (int i = 0; i < reply->header_count; i++) {
        if (text_equal(reply->headers[i].name, name))
            return true;
    }
    return false;
}

void reply_send(struct request *request)
{
    struct http_reply *reply = &request->reply;
    http_reply_add_header(reply, "X-Content-Type-Options", "nosniff");
    if (!has_header(reply, "Cache-Control"))
        http_reply_add_header(reply, "Cache-Control", "no-store");
    if (text_starts_with(http_request(request->exchange)->path, "/api/")) {
        http_reply_add_header(reply, "Access-Control-Allow-Origin", "*");
        http_reply_add_header(reply, "Access-Control-Expose-Headers",
                              "ETag, Link, Location, Retry-After");
    }
    http_send(request->exchange, reply);
}
