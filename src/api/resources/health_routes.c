/* What the server says of itself: whether it is alive, and whether it is ready. */
#include "api/request/reply.h"
#include "api/request/route.h"
#include "store/games/heartbeat.h"

/* GET /healthz */
static enum error operations_get_health(struct request *request)
{
    static const char body[] = "ok\n";
    return reply_bytes(request, HTTP_OK, TYPE_TEXT, body, sizeof body - 1);
}

/* GET /readyz */
static enum error operations_get_ready(struct request *request)
{
    if (request->api->draining)
        return FAIL(ERR_UNAVAILABLE, "The server is shutting down.");
    struct moment now;
    TRY(heartbeat_read(request->db, &now));
    if (!service_is_ready(request->api->service))
        return FAIL(ERR_UNAVAILABLE, "Moves cannot be stored; the server's log says why.");
    return operations_get_health(request);
}

static const struct route routes[] = {
    {"GET", "/healthz", operations_get_health, .place = ON_LOOP, .is_public = true},
    {"GET", "/readyz", operations_get_ready, .place = ON_DATABASE, .is_public = true},
};

const struct resource resource_health = {routes, COUNT_OF(routes)};
