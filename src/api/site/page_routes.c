#include "api/site/page_routes.h"

#include <string.h>

#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/site/previews.h"
#include "api/site/site.h"
#include "api/site/visitor_language.h"
#include "api/views/qr_code.h"
#include "puzzle/stock.h"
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

enum error pages_ask_for_invitation(struct request *request)
{
    const struct language *language;
    TRY(visitor_language(request, &language));
    struct site_values values = {0};
    if (http_query(request->exchange, "invitation"))
        values.description = catalogue_find(&language->catalogue, "site.html.wrong_code");
    TRY(reply_page(request, "invitation.html", values));
    request->reply.status = error_status(ERR_NOT_ALLOWED);
    return OK;
}

/* GET /about */
static enum error pages_get_about(struct request *request)
{
    return request->api->config.site.about ? pages_get(request) : pages_get_not_found(request);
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

/* GET /g/{id} */
static enum error pages_get_game(struct request *request)
{
    const struct language *language;
    TRY(visitor_language(request, &language));

    struct game game;
    enum error error = games_find(request->db, request->subject, &game);
    if (error == OK) {
        struct site_values values = preview_game(&language->catalogue, &request->arena, &game);
        values.url = url_of(request, &game);
        return reply_page(request, "game.html", values);
    }

    /* The page explains a missing game, and waits out a database that is away. */
    struct site_values values = {.title =
                                     catalogue_find(&language->catalogue, "preview.unknown_game"),
                                 .url = request->origin};
    TRY(reply_page(request, "game.html", values));
    if (error == ERR_NOT_FOUND)
        request->reply.status = HTTP_NOT_FOUND;
    return OK;
}

/* GET /puzzles and /puzzles/{id}. The page itself explains a missing puzzle. */
static enum error pages_get_puzzle(struct request *request)
{
    const struct language *language;
    TRY(visitor_language(request, &language));

    const char *id = request->subject;
    const struct puzzle *puzzle = id ? stock_find(request->api->stock, id) : NULL;
    struct site_values values = preview_puzzle(&language->catalogue, &request->arena, puzzle);
    values.url = puzzle
                     ? arena_printf(&request->arena, "%s/puzzles/%s", request->origin, puzzle->id)
                     : arena_printf(&request->arena, "%s/puzzles", request->origin);
    TRY(reply_page(request, "puzzles.html", values));
    if (id && !puzzle)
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
    {"GET", "/api/openapi.json", pages_get_asset, .place = ON_LOOP, .is_public = true},
    {"GET", "/", pages_get, .place = ON_LOOP},
    {"GET", "/g/{id}", pages_get_game, .place = ON_DATABASE},
    {"GET", "/player/{name}", pages_get, .place = ON_LOOP},
    {"GET", "/leaderboard", pages_get, .place = ON_LOOP},
    {"GET", "/watch", pages_get, .place = ON_LOOP},
    {"GET", "/help", pages_get, .place = ON_LOOP},
    {"GET", "/analysis", pages_get, .place = ON_LOOP},
    {"GET", "/learn", pages_get, .place = ON_LOOP},
    {"GET", "/puzzles", pages_get_puzzle, .place = ON_LOOP},
    {"GET", "/puzzles/{id}", pages_get_puzzle, .place = ON_LOOP},
    {"GET", "/moderation", pages_get, .place = ON_LOOP},
    {"GET", "/about", pages_get_about, .place = ON_LOOP, .is_public = true},
    {"GET", "/signin", pages_get, .place = ON_LOOP, .is_public = true},
    {"GET", "/reference", pages_get, .place = ON_LOOP},
    {"PUT", "/language/{name}", visitor_language_put, .place = ON_LOOP, .is_public = true},
    {"GET", "/assets/*", pages_get_asset, .place = ON_LOOP, .is_public = true},
    {"GET", "/favicon.ico", pages_get_asset, .place = ON_LOOP, .is_public = true},
    {"GET", "/manifest.webmanifest", pages_get_asset, .place = ON_LOOP, .is_public = true},
    {"GET", "/service-worker.js", pages_get_asset, .place = ON_LOOP, .is_public = true},
    {"GET", "/robots.txt", pages_get_asset, .place = ON_LOOP, .is_public = true},
};

const struct resource resource_pages = {routes, COUNT_OF(routes)};
