/* The handlers that write a game as a text file, and read one back. */
#include <string.h>

#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/resources/position_routes.h"
#include "api/views/view_record.h"
#include "game/record/record.h"
#include "game/record/record_parts.h"
#include "store/games/games.h"

/* GET /api/games/{id}/record */
static enum error records_get(struct request *request)
{
    enum notation notation = NOTATION_NOUGHTS;
    const char *asked = http_query(request->exchange, "notation");
    if (asked)
        TRY(notation_parse(asked, &notation));
    struct game game;
    TRY(games_find(request->db, request->subject, &game));

    struct buffer text = {0};
    TRY(record_write(&game, notation, &text));
    reply_name_download(request, arena_printf(&request->arena, "noughts-%s.%s", game.id,
                                              notation_extension(notation)));
    return reply_buffer(request, HTTP_OK, TYPE_TEXT, &text);
}

/* POST /api/records */
static enum error records_read(struct request *request)
{
    struct record_hints hints;
    TRY(positions_read_hints(request, &hints));
    struct mode preferred;
    const char *prefer = http_query(request->exchange, "prefer");
    if (prefer) {
        TRY(mode_parse(prefer, &preferred));
        hints.preferred = &preferred;
    }
    bool wants_text;
    TRY(request_wants_text(request, &wants_text));

    const struct http_request *http = http_request(request->exchange);
    struct record record;
    TRY(record_read(http->body, http->body_length, hints, &record));
    if (!wants_text)
        return reply_json(request, HTTP_OK, view_record(&record));

    struct buffer text = {0};
    view_record_text(&record, &text);
    return reply_buffer(request, HTTP_OK, TYPE_TEXT, &text);
}

static void read_label(const struct request *request, enum mark mark, struct game *game)
{
    const char *name = http_query(request->exchange, mark_name(mark));
    if (name)
        record_copy_tag(game->labels[mark], name, strlen(name));
}

/* GET /api/notations */
static enum error records_write_all(struct request *request)
{
    struct game game = {0};
    TRY(positions_read(request, &game.position));
    game.terms = (struct terms){.mode = game.position.mode, .first = game.position.first};
    game.result = game.position.outcome;
    game.status = game.result.ending == ENDING_NONE ? STATUS_PLAYING : STATUS_FINISHED;
    read_label(request, MARK_X, &game);
    read_label(request, MARK_O, &game);
    return reply_json(request, HTTP_OK, view_notations(&game));
}

static const struct route routes[] = {
    {"GET", "/api/games/{id}/record", records_get, .place = ON_DATABASE},
    {"GET", "/api/notations", records_write_all, .place = ON_LOOP},
    {"POST", "/api/records", records_read, .place = ON_DATABASE},
};

const struct resource resource_records = {routes, COUNT_OF(routes)};
