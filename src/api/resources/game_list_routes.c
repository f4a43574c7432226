/* The list of public games, by the page or all at once. */
#include <inttypes.h>

#include "api/json/json_write.h"
#include "api/request/exports.h"
#include "api/request/origin.h"
#include "api/request/paging.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_game.h"
#include "base/clock.h"
#include "base/text.h"
#include "store/games/public_games.h"
#include "store/players/players.h"
#include "store/tournaments/tournaments.h"

#define LIST_NAME "games"

enum {
    EXPORT_PART_SIZE = 200
};

struct listing {
    struct game_filter filter;
    int64_t cursor;
    int limit;
    char origin[ORIGIN_SIZE];
};

static enum error read_filter(struct request *request, struct game_filter *filter)
{
    *filter = (struct game_filter){.status = ANY_STATUS};
    TRY(request_query_choice(request, "status", status_names, STATUS_COUNT, &filter->status));

    const char *since = http_query(request->exchange, "since");
    if (since && !clock_parse(since, &filter->since_ms))
        return FAIL(ERR_BAD_REQUEST,
                    "\"since\" must be like 2026-01-31 or 2026-01-31T09:30:00Z, not \"%.40s\".",
                    since);

    const char *typed_mode = http_query(request->exchange, "mode");
    if (typed_mode) {
        struct mode mode;
        TRY(mode_parse(typed_mode, &mode));
        mode_name(mode, filter->mode);
    }

    const char *tournament_id = http_query(request->exchange, "tournament");
    if (tournament_id) {
        struct tournament tournament;
        TRY(tournaments_find(request->db, tournament_id, &tournament));
        text_copy(filter->tournament, sizeof filter->tournament, tournament.id);
    }

    const char *name = http_query(request->exchange, "player");
    if (name) {
        struct player player;
        TRY(players_find_by_name(request->db, name, &player));
        filter->player_id = player.id;
    }
    return OK;
}

static enum error read_listing(struct request *request, struct listing *listing)
{
    struct paging paging;
    TRY(paging_read(request, LIST_NAME, &paging));
    listing->limit = paging.limit;
    listing->cursor = PUBLIC_GAMES_START;
    if (paging.fields[0] && !text_to_integer(paging.fields[1], 1, INT64_MAX, &listing->cursor))
        return paging_bad_cursor();
    text_copy(listing->origin, sizeof listing->origin, request->origin);
    return read_filter(request, &listing->filter);
}

static enum error reply_page(struct request *request, const struct listing *listing)
{
    struct public_games page;
    TRY(public_games_page(request->db, &request->arena, &listing->filter, listing->cursor,
                          listing->limit, &page));
    const char *next = arena_printf(&request->arena, LIST_NAME ".%" PRId64 ".0", page.next);

    cJSON *view = cJSON_CreateObject();
    json_add(view, "games", view_games(page.games.at, page.games.count, request->origin));
    json_add_text(view, "next", page.next != 0 ? next : NULL);
    return reply_json(request, HTTP_OK, view);
}

static enum error export_part(struct db *db, void *state, struct buffer *text, bool *last)
{
    struct listing *listing = state;
    struct arena arena = {0};
    struct public_games page;
    enum error error =
        public_games_page(db, &arena, &listing->filter, listing->cursor, EXPORT_PART_SIZE, &page);
    for (size_t i = 0; i < page.games.count; i++) {
        json_append(text, view_game(&page.games.at[i], listing->origin));
        buffer_add_char(text, '\n');
    }
    listing->cursor = page.next;
    *last = page.next == 0;
    arena_finish(&arena);
    return error;
}

static enum error start_export(struct request *request)
{
    return exports_reply(request, "application/x-ndjson", export_part, request->state,
                         sizeof(struct listing));
}

/* GET /api/games */
static enum error game_list_get(struct request *request)
{
    static const char *const formats[] = {"json", "ndjson"};
    int format = 0;
    struct listing *listing = request->state = arena_alloc(&request->arena, sizeof *listing);
    TRY(request_query_choice(request, "format", formats, COUNT_OF(formats), &format));
    TRY(read_listing(request, listing));
    if (format == 0)
        return reply_page(request, listing);

    TRY(db_connect(request->db)); /* once an export has begun, it can no longer answer 503 */
    return request_continue(request, ON_LOOP, start_export);
}

static const struct route routes[] = {
    {"GET", "/api/games", game_list_get, .place = ON_DATABASE},
};

const struct resource resource_game_list = {routes, COUNT_OF(routes)};
