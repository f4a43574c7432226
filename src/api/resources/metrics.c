#include "api/resources/metrics.h"

#include <inttypes.h>
#include <stdlib.h>

#include "api/request/credentials.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "base/memory.h"

enum {
    STATUS_LIMIT = 600
};

static const double bucket_limits_s[] = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60};

struct route_counts {
    const struct route *route;
    uint64_t by_status[STATUS_LIMIT];
    uint64_t within[COUNT_OF(bucket_limits_s)];
    uint64_t total;
    double elapsed_s;
};

struct metrics {
    struct route_counts unrouted;
    struct route_counts *routed; /* of the routes that have been asked for */
    size_t routed_count;
};

struct metrics *metrics_create(void)
{
    return memory_alloc(sizeof(struct metrics));
}

void metrics_destroy(struct metrics *metrics)
{
    free(metrics->routed);
    free(metrics);
}

static struct route_counts *counts_of(struct metrics *metrics, const struct route *route)
{
    for (size_t i = 0; i < metrics->routed_count; i++) {
        if (metrics->routed[i].route == route)
            return &metrics->routed[i];
    }
    size_t last = metrics->routed_count++;
    metrics->routed = memory_resize(metrics->routed, (last + 1) * sizeof *metrics->routed);
    metrics->routed[last] = (struct route_counts){.route = route};
    return &metrics->routed[last];
}

void metrics_count_reply(struct metrics *metrics, const struct route *route, int status,
                         int64_t elapsed_us)
{
    struct route_counts *counts = route ? counts_of(metrics, route) : &metrics->unrouted;
    double elapsed_s = (double)elapsed_us / 1e6;
    counts->by_status[status]++;
    counts->total++;
    counts->elapsed_s += elapsed_s;
    for (size_t i = 0; i < COUNT_OF(bucket_limits_s); i++)
        counts->within[i] += elapsed_s <= bucket_limits_s[i];
}

static void describe(struct buffer *text, const char *name, const char *type, const char *help)
{
    buffer_printf(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void add_single(struct buffer *text, const char *name, const char *type, const char *help,
                       uint64_t value)
{
    describe(text, name, type, help);
    buffer_printf(text, "%s %" PRIu64 "\n", name, value);
}

static void add_statuses(struct buffer *text, const char *name, const char *labels,
                         const struct route_counts *counts)
{
    for (int status = 0; status < STATUS_LIMIT; status++) {
        if (counts->by_status[status] > 0)
            buffer_printf(text, "%s{%s,status=\"%d\"} %" PRIu64 "\n", name, labels, status,
                          counts->by_status[status]);
    }
}

static void add_durations(struct buffer *text, const char *name, const char *labels,
                          const struct route_counts *counts)
{
    for (size_t i = 0; i < COUNT_OF(bucket_limits_s); i++)
        buffer_printf(text, "%s_bucket{%s,le=\"%g\"} %" PRIu64 "\n", name, labels,
                      bucket_limits_s[i], counts->within[i]);
    buffer_printf(text, "%s_bucket{%s,le=\"+Inf\"} %" PRIu64 "\n", name, labels, counts->total);
    buffer_printf(text, "%s_sum{%s} %.6f\n", name, labels, counts->elapsed_s);
    buffer_printf(text, "%s_count{%s} %" PRIu64 "\n", name, labels, counts->total);
}

static void add_by_route(struct buffer *text, struct request *request, const char *name,
                         void (*add)(struct buffer *, const char *, const char *,
                                     const struct route_counts *))
{
    const struct metrics *metrics = request->api->metrics;
    add(text, name, "method=\"other\",route=\"other\"", &metrics->unrouted);
    for (size_t i = 0; i < metrics->routed_count; i++) {
        const struct route *route = metrics->routed[i].route;
        const char *labels =
            arena_printf(&request->arena, "method=\"%s\",route=\"%s\"", route->method, route->path);
        add(text, name, labels, &metrics->routed[i]);
    }
}

static void add_requests(struct buffer *text, struct request *request)
{
    static const char total[] = "noughts_requests_total";
    static const char duration[] = "noughts_request_duration_seconds";
    describe(text, total, "counter", "Requests answered.");
    add_by_route(text, request, total, add_statuses);
    describe(text, duration, "histogram", "Time to answer, a long poll's wait included.");
    add_by_route(text, request, duration, add_durations);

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
        {"analysis", counts.analysis.waiting},
    };
    describe(text, "noughts_queue_length", "gauge", "Work that is waiting for a thread.");
    for (size_t i = 0; i < COUNT_OF(queues); i++)
        buffer_printf(text, "noughts_queue_length{queue=\"%s\"} %zu\n", queues[i].name,
                      queues[i].length);

    describe(text, "noughts_searches", "gauge", "Searches that are running.");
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
    add_requests(&text, request);
    add_service(&text, request->api->service);
    return reply_buffer(request, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", &text);
}

static const struct route routes[] = {
    {"GET", "/metrics", metrics_get, .place = ON_LOOP},
};

const struct resource resource_metrics = {routes, COUNT_OF(routes)};
