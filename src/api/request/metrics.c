#include "api/request/metrics.h"

#include <inttypes.h>
#include <stdlib.h>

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

void metrics_describe(struct buffer *text, const char *name, const char *type, const char *help)
{
    buffer_printf(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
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

static void add_by_route(struct buffer *text, const struct metrics *metrics, const char *name,
                         void (*add)(struct buffer *, const char *, const char *,
                                     const struct route_counts *))
{
    add(text, name, "method=\"other\",route=\"other\"", &metrics->unrouted);
    for (size_t i = 0; i < metrics->routed_count; i++) {
        const struct route *route = metrics->routed[i].route;
        struct buffer labels = {0};
        buffer_printf(&labels, "method=\"%s\",route=\"%s\"", route->method, route->path);
        add(text, name, buffer_text(&labels), &metrics->routed[i]);
        buffer_finish(&labels);
    }
}

void metrics_write(const struct metrics *metrics, struct buffer *text)
{
    static const char total[] = "noughts_requests_total";
    static const char duration[] = "noughts_request_duration_seconds";
    metrics_describe(text, total, "counter", "Requests answered.");
    add_by_route(text, metrics, total, add_statuses);
    metrics_describe(text, duration, "histogram", "Time to answer, a long poll's wait included.");
    add_by_route(text, metrics, duration, add_durations);
}
