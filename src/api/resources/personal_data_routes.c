/* The download of everything that is stored about the caller. */
#include "api/json/json_write.h"
#include "api/request/credentials.h"
#include "api/request/exports.h"
#include "api/request/origin.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_game.h"
#include "base/text.h"
#include "store/games/history.h"
#include "store/players/personal_data.h"

enum {
    GAMES_IN_A_PART = 200
};

struct download {
    struct player player;
    char origin[ORIGIN_SIZE];
    bool has_begun;
    struct personal_data_cursor facts;
    bool has_all_facts;
    struct history_cursor games;
    size_t games_written;
};

static enum error write_facts(struct db *db, struct download *download, struct buffer *text)
{
    if (!download->has_begun) {
        buffer_add_text(text, "{\"player\":");
        json_append(text, view_player(&download->player));
        buffer_add_text(text, ",\n");
        download->has_begun = true;
    }
    TRY(personal_data_read(db, download->player.id, &download->facts, text,
                           &download->has_all_facts));
    if (download->has_all_facts)
        buffer_add_text(text, "\"games\":[");
    return OK;
}

static enum error write_games(struct db *db, struct arena *arena, struct download *download,
                              struct buffer *text, bool *last)
{
    struct history page;
    TRY(history_page(db, arena, download->player.id, HISTORY_OWN, download->games, GAMES_IN_A_PART,
                     &page));
    for (size_t i = 0; i < page.games.count; i++) {
        buffer_add_text(text, download->games_written++ > 0 ? ",\n" : "\n");
        json_append(text, view_game(&page.games.at[i], download->origin));
    }
    download->games = page.next;
    *last = !page.has_more;
    if (*last)
        buffer_add_text(text, "]}\n");
    return OK;
}

static enum error write_part(struct db *db, void *state, struct buffer *text, bool *last)
{
    struct download *download = state;
    if (!download->has_all_facts)
        return write_facts(db, download, text);

    struct arena arena = {0};
    enum error error = write_games(db, &arena, download, text, last);
    arena_finish(&arena);
    return error;
}

static enum error start_download(struct request *request)
{
    reply_name_download(request, "noughts-data.json");
    return exports_reply(request, TYPE_JSON, write_part, request->state, sizeof(struct download));
}

/* GET /api/me/export */
static enum error get_export(struct request *request)
{
    struct download *download = request->state = arena_alloc(&request->arena, sizeof *download);
    TRY(credentials_player(request, &download->player));
    text_copy(download->origin, sizeof download->origin, request->origin);
    download->games = HISTORY_START;
    return request_continue(request, ON_LOOP, start_download);
}

static const struct route routes[] = {
    {"GET", "/api/me/export", get_export, .place = ON_DATABASE, .needs_token = true},
};

const struct resource resource_personal_data = {routes, COUNT_OF(routes)};
