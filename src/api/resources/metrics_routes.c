/* The server's figures, in Prometheus's text format. */
#include <inttypes.h>

#include "api/request/credentials.h"
#include "api/request/metrics.h"
#include "api/request/reply.h"
#include "api/request/route.h"

static void add_single(struct buffer *text, const char *name, const char *type, const char *help,
                       uint64_t value)
{
    metrics_describe(text, name, type, help);
    buffer_printf(text, "%s %" PRIu64 "\n", name, value);
}

static void add_connections(struct buffer *text, struct request *request)
{
    struct http_counts open = http_server_counts(request->api->server);
    add_single(text, "noughts_connections", "gauge", "Open connections, WebSockets included.",
               open.connections);
    add_single(text, "noughts_websockets", "gauge", "Open WebSockets.", open.websockets);
    add_single(text, "noughts_long_polls", "gauge", "Long polls that are waiting.",
               request->api->long_polls);
}

static void add_service(struct buffer *text, const struct service *service)
{
    struct service_counts counts = service_counts(service);
    add_single(text, "noughts_batches_total", "counter", "Transactions that the writer committed.",
               counts.writer.batches);
    add_single(text, "noughts_commands_total", "counter", "Commands in those transactions.",
               counts.writer.commands);

    const struct {
        const char *name;
        size_t length;
    } queues[] = {
        {"writer", counts.writer.backlog},
        {"bots", counts.bots.waiting},
        {"database", counts.backlogs[LANE_DATABASE]},
        {"passwords", counts.backlogs[LANE_PASSWORDS]},
        {"puzzles", counts.backlogs[LANE_PUZZLES]},
        {"analysis", counts.analysis.waiting},
    };
    metrics_describe(text, "noughts_queue_length", "gauge", "Work that is waiting for a thread.");
    for (size_t i = 0; i < COUNT_OF(queues); i++)
        buffer_printf(text, "noughts_queue_length{queue=\"%s\"} %zu\n", queues[i].name,
                      queues[i].length);

    metrics_describe(text, "noughts_searches", "gauge", "Searches that are running.");
    buffer_printf(text, "noughts_searches{pool=\"bots\"} %zu\n", counts.bots.running);
    buffer_printf(text, "noughts_searches{pool=\"analysis\"} %zu\n", counts.analysis.running);
}

static enum error check_bearer(const struct request *request)
{
    const char *wanted = request->api->config.metrics_token;
    if (!wanted || !wanted[0])
        return FAIL(ERR_NOT_FOUND, "Metrics are off: start the server with --metrics-token.");

    const char *given = credentials_bearer(request);
    struct token_hash hashes[] = {secret_hash(wanted), secret_hash(given ? given : "")};
    if (!secret_hash_equal(&hashes[0], &hashes[1]))
        return FAIL(ERR_UNAUTHORIZED, "Metrics are only for the bearer of --metrics-token.");
    return OK;
}

/* GET /metrics */
static enum error metrics_get(struct request *request)
{
    TRY(check_bearer(request));
    struct buffer text = {0};
    metrics_write(request->api->metrics, &text);
    add_connections(&text, request);
    add_service(&text, request->api->service);
    return reply_buffer(request, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", &text);
}

static const struct route routes[] = {
    {"GET", "/metrics", metrics_get, .place = ON_LOOP, .is_public = true},
};

const struct resource resource_metrics = {routes, COUNT_OF(routes)};
