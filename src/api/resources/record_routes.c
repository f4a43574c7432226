/* The handlers that write a game as a text file, and read one back. */
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/resources/position_routes.h"
#include "game/record/record.h"
#include "store/games/games.h"

/* GET /api/games/{id}/record */
static enum error records_get(struct request *request)
{
    struct game game;
    TRY(games_find(request->db, request->subject, &game));

    struct buffer text = {0};
    record_write(&game, &text);
    reply_name_download(request, arena_printf(&request->arena, "noughts-%s.txt", game.id));
    return reply_buffer(request, HTTP_OK, TYPE_TEXT, &text);
}

/* POST /api/records */
static enum error records_read(struct request *request)
{
    const char *typed_mode = http_query(request->exchange, "mode");
    const char *typed_first = http_query(request->exchange, "first");
    struct mode mode;
    struct record_hints hints = {typed_mode ? &mode : NULL, MARK_NONE};
    if (typed_mode)
        TRY(mode_parse(typed_mode, &mode));
    if (typed_first)
        TRY(mark_parse("first", typed_first, &hints.first));

    const struct http_request *http = http_request(request->exchange);
    struct position position;
    TRY(record_read(http->body, http->body_length, hints, &position));
    return positions_reply(request, &position);
}

static const struct route routes[] = {
    {"GET", "/api/games/{id}/record", records_get, .place = ON_DATABASE},
    {"POST", "/api/records", records_read, .place = ON_DATABASE},
};

const struct resource resource_records = {routes, COUNT_OF(routes)};
