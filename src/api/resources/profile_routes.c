/* The handlers that show what a player has done. */
#include <inttypes.h>

#include "api/json/json_write.h"
#include "api/request/credentials.h"
#include "api/request/paging.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_game.h"
#include "api/views/view_leaderboard.h"
#include "api/views/view_puzzle.h"
#include "base/text.h"
#include "store/games/history.h"
#include "store/leaderboard/leaderboard.h"
#include "store/players/players.h"

enum {
    CHART_POINTS = 200
};

/* GET /api/players/{name} */
static enum error profiles_get(struct request *request)
{
    struct player player;
    struct mode_leaders rows;
    TRY(players_find_by_name(request->db, request->subject, &player));
    TRY(leaderboard_rows_of(request->db, &request->arena, player.id, &rows));

    struct solver solver;
    TRY(solvers_find(request->db, player.id, &solver));

    cJSON *view = cJSON_CreateObject();
    json_add(view, "puzzles", solver.tried > 0 ? view_solver(&solver) : cJSON_CreateNull());
    cJSON *stats = json_add(view, "stats", cJSON_CreateArray());
    for (size_t i = 0; i < rows.count; i++) {
        cJSON *row = view_leader(&rows.at[i].leader);
        json_add_text(row, "mode", rows.at[i].mode);
        cJSON_AddItemToArray(stats, row);
    }
    return reply_json(request, HTTP_OK, view_player_with(&player, view));
}

/* GET /api/players/{name}/ratings */
static enum error profiles_get_ratings(struct request *request)
{
    const char *typed = http_query(request->exchange, "mode");
    struct mode mode;
    TRY(mode_parse(typed ? typed : "ultimate", &mode));
    char name[MODE_NAME_SIZE];
    mode_name(mode, name);

    struct player player;
    struct rating_points points;
    TRY(players_find_by_name(request->db, request->subject, &player));
    TRY(leaderboard_ratings_of(request->db, &request->arena, player.id, name, CHART_POINTS,
                               &points));

    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "mode", name);
    cJSON *list = json_add(view, "points", cJSON_CreateArray());
    for (size_t i = 0; i < points.count; i++) {
        cJSON *point = cJSON_CreateObject();
        json_add_time(point, "at", points.at[i].at_ms);
        json_add_int(point, "rating", points.at[i].rating);
        cJSON_AddItemToArray(list, point);
    }
    return reply_json(request, HTTP_OK, view);
}

static enum error reply_history(struct request *request, int64_t player_id, enum history_view kind)
{
    const char *list = kind == HISTORY_OWN ? "own" : "all";
    struct paging paging;
    TRY(paging_read(request, list, &paging));
    struct history_cursor cursor = HISTORY_START;
    if (paging.fields[0] && !(text_to_integer(paging.fields[1], 0, INT64_MAX, &cursor.open_below) &&
                              text_to_integer(paging.fields[2], 0, INT64_MAX, &cursor.ended_below)))
        return paging_bad_cursor();

    struct history page;
    TRY(history_page(request->db, &request->arena, player_id, kind, cursor, paging.limit, &page));
    const char *next = arena_printf(&request->arena, "%s.%" PRId64 ".%" PRId64, list,
                                    page.next.open_below, page.next.ended_below);

    cJSON *view = cJSON_CreateObject();
    json_add(view, "games", view_games(page.games.at, page.games.count, request->origin));
    json_add_text(view, "next", page.has_more ? next : NULL);
    return reply_json(request, HTTP_OK, view);
}

/* GET /api/players/{name}/games */
static enum error profiles_get_games(struct request *request)
{
    struct player player;
    TRY(players_find_by_name(request->db, request->subject, &player));
    return reply_history(request, player.id, HISTORY_PUBLIC);
}

/* GET /api/me/games */
static enum error profiles_get_own_games(struct request *request)
{
    struct player player;
    TRY(credentials_player(request, &player));
    return reply_history(request, player.id, HISTORY_OWN);
}

static const struct route routes[] = {
    {"GET", "/api/me/games", profiles_get_own_games, .place = ON_DATABASE, .needs_token = true},
    {"GET", "/api/players/{name}", profiles_get, .place = ON_DATABASE},
    {"GET", "/api/players/{name}/games", profiles_get_games, .place = ON_DATABASE},
    {"GET", "/api/players/{name}/ratings", profiles_get_ratings, .place = ON_DATABASE},
};

const struct resource resource_profiles = {routes, COUNT_OF(routes)};
