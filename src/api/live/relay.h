/* Carries the service's events from its threads to the feed and the sockets, on the loop. */
#pragma once

#include "api/request/state.h"

struct service_events relay_events(struct api *api);
