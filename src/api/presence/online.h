/*
 * Which players follow their inbox at this server, on the loop's thread. It keeps the database's
 * list of them up to date, in batches.
 */
#pragma once

#include "net/loop.h"
#include "service/service.h"

struct online *online_create(struct loop *loop, struct service *service);

/* First stop the service, and let the loop run its tasks. */
void online_destroy(struct online *online);

void online_enter(struct online *online, int64_t player_id);

/* Undoes one online_enter. The player stays listed for `grace_ms`, in case they are coming back. */
void online_leave(struct online *online, int64_t player_id, int grace_ms);
