#include "api/operations.h"

#include "api/reply.h"
#include "store/heartbeat.h"

/* GET /healthz */
enum error operations_get_health(struct request *request)
{
    static const char body[] = "ok\n";
    return reply_bytes(request, HTTP_OK, TYPE_TEXT, body, sizeof body - 1);
}

/* GET /readyz */
enum error operations_get_ready(struct request *request)
{
    if (request->api->draining)
        return FAIL(ERR_UNAVAILABLE, "The server is shutting down.");
    struct moment now;
    TRY(heartbeat_read(request->db, &now));
    return operations_get_health(request);
}
