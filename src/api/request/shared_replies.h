/*
 * Lets requests for the same thing share one reply. Those that arrive while it is being made wait
 * for the next one, so no reply is older than the request that gets it. Nothing is cached.
 */
#pragma once

#include "api/request/request.h"

/*
 * Return it from a handler that runs on the loop. `step` runs ON_DATABASE for one of the requests,
 * and must set a whole reply that depends on nothing but `key`. The key is borrowed.
 */
enum error shared_replies_join(struct request *request, const char *key, handler *step);
