#include "net/request_reader.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

enum {
    /* A chunked body can be refused properly only once it has ended. */
    MAX_DISCARDED_BODY = 1024 * 1024
};

static const char body_too_large[] = "A request's body may have at most 64 KiB.";

struct header_scan {
    struct http_exchange *exchange;
    struct buffer forwarded_for;
    int framings; /* headers that say where the body ends */
};

static void refuse(struct http_exchange *exchange, enum error error, const char *detail)
{
    if (exchange->request.refusal == OK) {
        exchange->request.refusal = error;
        exchange->request.refusal_detail = detail;
    }
}

/* The connection cannot be used again, and the client may still be sending. */
static void refuse_unread(struct http_exchange *exchange, enum error error, const char *detail)
{
    refuse(exchange, error, detail);
    CONNECTION_OF(exchange)->left_unread = true;
}

static enum MHD_Result read_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value)
{
    (void)kind;
    struct header_scan *scan = context;
    struct http_exchange *exchange = scan->exchange;
    exchange->headers[exchange->header_count++] = (struct http_field){name, value};

    int64_t length;
    if (strcasecmp(name, "Cookie") == 0) {
        fields_add_cookies(&exchange->cookies, &exchange->arena, value);
    } else if (strcasecmp(name, "X-Forwarded-For") == 0) {
        buffer_printf(&scan->forwarded_for, ",%s", value);
    } else if (strcasecmp(name, "Content-Length") == 0) {
        scan->framings++;
        if (!text_to_integer(value, 0, HTTP_MAX_BODY, &length))
            refuse_unread(exchange, ERR_TOO_LARGE, body_too_large);
    } else if (strcasecmp(name, "Transfer-Encoding") == 0) {
        scan->framings++;
        if (strcasecmp(value, "chunked") != 0)
            refuse_unread(exchange, ERR_BAD_REQUEST, "The only Transfer-Encoding is chunked.");
    }
    return MHD_YES;
}

static void read_headers(struct connection *connection)
{
    struct http_exchange *exchange = &connection->exchange;
    struct header_scan scan = {.exchange = exchange};
    int count = MHD_get_connection_values(connection->handle, MHD_HEADER_KIND, NULL, NULL);
    exchange->headers = arena_alloc(&exchange->arena, (size_t)count * sizeof *exchange->headers);
    MHD_get_connection_values(connection->handle, MHD_HEADER_KIND, read_header, &scan);

    /* A proxy might choose the other, and see a second request where we see a body. */
    if (scan.framings > 1)
        refuse_unread(exchange, ERR_BAD_REQUEST,
                      "A request may have only one Content-Length or Transfer-Encoding.");

    struct address client = proxies_find_client(&connection->server->proxies, connection->address,
                                                buffer_text(&scan.forwarded_for));
    address_format(&client, exchange->peer);
    buffer_finish(&scan.forwarded_for);
}

static enum MHD_Result read_argument(void *context, enum MHD_ValueKind kind, const char *name,
                                     const char *value)
{
    (void)kind;
    struct http_exchange *exchange = context;
    if (!fields_add_encoded(&exchange->query, &exchange->arena, name, value))
        refuse(exchange, ERR_BAD_REQUEST,
               "The query must be UTF-8 without a NUL, and a percent sign is written %25.");
    return MHD_YES;
}

void request_reader_head(struct http_exchange *exchange, const char *method, const char *path)
{
    struct connection *connection = CONNECTION_OF(exchange);
    exchange->request =
        (struct http_request){.method = method, .path = path, .body = "", .peer = exchange->peer};

    if (connection->surplus)
        refuse_unread(exchange, ERR_UNAVAILABLE, "The server has too many connections.");
    if (MHD_get_connection_info(connection->handle, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
            ->header_size > HTTP_MAX_HEAD)
        refuse_unread(exchange, ERR_TOO_LARGE,
                      "A request's address and headers, cookies too, may have at most 16 KiB.");
    read_headers(connection);
    MHD_get_connection_values(connection->handle, MHD_GET_ARGUMENT_KIND, read_argument, exchange);
}

bool request_reader_body(struct http_exchange *exchange, const char *bytes, size_t length)
{
    exchange->body_received += length;
    if (exchange->body_received <= HTTP_MAX_BODY) {
        buffer_add(&exchange->body, bytes, length);
        exchange->request.body = exchange->body.data;
        exchange->request.body_length = exchange->body.length;
        return true;
    }
    refuse(exchange, ERR_TOO_LARGE, body_too_large);
    if (exchange->body_received <= MAX_DISCARDED_BODY)
        return true;
    connection_refuse_bare(CONNECTION_OF(exchange)->fd, ERR_TOO_LARGE, body_too_large);
    return false;
}

const struct http_request *http_request(const struct http_exchange *exchange)
{
    return &exchange->request;
}

const char *http_header(const struct http_exchange *exchange, const char *name)
{
    for (size_t i = 0; i < exchange->header_count; i++) {
        if (strcasecmp(exchange->headers[i].name, name) == 0)
            return exchange->headers[i].value;
    }
    return NULL;
}

bool http_header_lists(const struct http_exchange *exchange, const char *name, const char *token)
{
    static const char separators[] = ", \t";
    const char *list = http_header(exchange, name);
    while (list && *(list += strspn(list, separators))) {
        size_t length = strcspn(list, separators);
        if (length == strlen(token) && strncasecmp(list, token, length) == 0)
            return true;
        list += length;
    }
    return false;
}

const char *http_query(const struct http_exchange *exchange, const char *name)
{
    return fields_find(&exchange->query, name);
}

const char *http_query_repeated(const struct http_exchange *exchange)
{
    return fields_repeated(&exchange->query);
}

const char *http_cookie(const struct http_exchange *exchange, const char *name)
{
    return fields_find(&exchange->cookies, name);
}
