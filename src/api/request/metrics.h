/* Counts of replies and their times, by route. It belongs to the loop's thread. */
#pragma once

#include "api/request/route.h"
#include "base/buffer.h"

struct metrics *metrics_create(void);
void metrics_destroy(struct metrics *metrics);

/* `route` is NULL for a request that had none. */
void metrics_count_reply(struct metrics *metrics, const struct route *route, int status,
                         int64_t elapsed_us);

/* Both write in Prometheus's text format: the counts, and the two lines that introduce a metric. */
void metrics_write(const struct metrics *metrics, struct buffer *text);
void metrics_describe(struct buffer *text, const char *name, const char *type, const char *help);
