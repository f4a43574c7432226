#include "api/site/page_routes.h"

#include <string.h>

#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/site/site.h"
#include "api/views/qr_code.h"
#include "api/views/view_text.h"
#include "store/games/games.h"

static enum error reply_page(struct request *request, const char *file, struct site_values values)
{
    values.origin = request->origin;
    return site_page(request->api->site, request->exchange, file, &values, &request->arena,
                     &request->reply);
}

static enum error pages_get(struct request *request)
{
    const char *name = request->route->path + 1;
    const char *file = arena_printf(&request->arena, "%.*s.html", (int)strcspn(name, "/"), name);
    return reply_page(request, name[0] ? file : "index.html", (struct site_values){0});
}

enum error pages_get_not_found(struct request *request)
{
    TRY(reply_page(request, "not-found.html", (struct site_values){0}));
    request->reply.status = HTTP_NOT_FOUND;
    return OK;
}

static enum error pages_get_asset(struct request *request)
{
    return site_asset(request->api->site, request->exchange, http_request(request->exchange)->path,
                      &request->arena, &request->reply);
}

static const char *url_of(struct request *request, const struct game *game)
{
    return arena_printf(&request->arena, "%s/g/%s", request->origin, game->id);
}

/* What a chat app shows for the game's link. */
static struct site_values preview_of(struct request *request, const struct game *game)
{
    struct arena *arena = &request->arena;
    const char *x = game_side_name(game, MARK_X);
    const char *o = game_side_name(game, MARK_O);
    char mode[MODE_TITLE_SIZE];
    mode_title(game->terms.mode, mode);

    struct site_values values = {.url = url_of(request, game)};
    if (game->status == STATUS_WAITING) {
        values.title = arena_printf(arena, "%s invites you to play %s", x[0] ? x : o, mode);
        values.description = mode_rules_text(game->terms.mode);
        return values;
    }

    struct buffer status = {0};
    view_game_status(game, &status);
    values.title = x[0] && o[0] ? arena_printf(arena, "%s vs %s at %s", x, o, mode)
                                : arena_printf(arena, "%s", mode);
    values.description = arena_printf(arena, "%s", buffer_text(&status));
    buffer_finish(&status);
    return values;
}

/* GET /g/{id} */
static enum error pages_get_game(struct request *request)
{
    struct game game;
    enum error error = games_find(request->db, request->subject, &game);
    if (error == OK)
        return reply_page(request, "game.html", preview_of(request, &game));

    /* The page explains a missing game, and waits out a database that is away. */
    struct site_values values = {.title = "A game of Noughts", .url = request->origin};
    TRY(reply_page(request, "game.html", values));
    if (error == ERR_NOT_FOUND)
        request->reply.status = HTTP_NOT_FOUND;
    return OK;
}

/* GET /api/games/{id}/qr.svg */
static enum error pages_get_qr_code(struct request *request)
{
    struct game game;
    TRY(games_find(request->db, request->subject, &game));

    struct buffer svg = {0};
    TRY(qr_code_draw(url_of(request, &game), &svg));
    return reply_buffer(request, HTTP_OK, "image/svg+xml", &svg);
}

static const struct route routes[] = {
    {"GET", "/api/games/{id}/qr.svg", pages_get_qr_code, .place = ON_DATABASE},
    {"GET", "/api/openapi.json", pages_get_asset, .place = ON_LOOP},
    {"GET", "/", pages_get, .place = ON_LOOP},
    {"GET", "/g/{id}", pages_get_game, .place = ON_DATABASE},
    {"GET", "/player/{name}", pages_get, .place = ON_LOOP},
    {"GET", "/leaderboard", pages_get, .place = ON_LOOP},
    {"GET", "/help", pages_get, .place = ON_LOOP},
    {"GET", "/analysis", pages_get, .place = ON_LOOP},
    {"GET", "/learn", pages_get, .place = ON_LOOP},
    {"GET", "/signin", pages_get, .place = ON_LOOP},
    {"GET", "/reference", pages_get, .place = ON_LOOP},
    {"GET", "/assets/*", pages_get_asset, .place = ON_LOOP},
    {"GET", "/favicon.ico", pages_get_asset, .place = ON_LOOP},
    {"GET", "/manifest.webmanifest", pages_get_asset, .place = ON_LOOP},
    {"GET", "/robots.txt", pages_get_asset, .place = ON_LOOP},
};

const struct resource resource_pages = {routes, COUNT_OF(routes)};
