/* Counts of what the server does, in Prometheus's text format. On the loop's thread. */
#pragma once

#include "api/request/route.h"

struct metrics *metrics_create(void);
void metrics_destroy(struct metrics *metrics);

/* `route` is NULL for a request that had none. */
void metrics_count_reply(struct metrics *metrics, const struct route *route, int status,
                         int64_t elapsed_us);
