#include "api/records.h"

#include "api/positions.h"
#include "api/reply.h"
#include "game/record.h"
#include "store/games.h"

/* GET /api/games/{id}/record */
enum error records_get(struct request *request)
{
    struct game game;
    TRY(games_find(request->db, request->subject, &game));

    struct buffer text = {0};
    record_write(&game, &text);
    reply_name_download(request, arena_printf(&request->arena, "noughts-%s.txt", game.id));
    return reply_buffer(request, HTTP_OK, TYPE_TEXT, &text);
}

/* POST /api/records */
enum error records_read(struct request *request)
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
