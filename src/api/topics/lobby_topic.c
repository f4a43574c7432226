/* The lobby as a topic, and the routes that read it or wait for it. */
#include <string.h>

#include "api/json/json_write.h"
#include "api/live/polls.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/topics/content_tag.h"
#include "api/views/view_game.h"
#include "base/text.h"
#include "store/games/lobby.h"
#include "store/games/public_games.h"
#include "store/players/online_players.h"

enum {
    GAMES_IN_PLAY = 24
};

struct lobby {
    struct games seeks;
    struct online_bots bots;
    struct ids playing; /* only the ids, so that a move does not change the lobby */
};

static enum error read_lobby(struct db *db, struct arena *arena, const char *id,
                             struct topic_state *state)
{
    (void)id;
    struct lobby *lobby = arena_alloc(arena, sizeof *lobby);
    TRY(lobby_read(db, arena, &lobby->seeks));
    TRY(online_players_list_bots(db, arena, &lobby->bots));
    TRY(public_games_in_play(db, arena, GAMES_IN_PLAY, &lobby->playing));

    struct content_tag tag = {0};
    content_tag_add_games(&tag, &lobby->seeks);
    for (size_t i = 0; i < lobby->playing.count; i++) {
        const char *game_id = lobby->playing.at[i];
        content_tag_add_number(&tag, (int64_t)text_hash(game_id, strlen(game_id)));
    }
    for (size_t i = 0; i < lobby->bots.count; i++)
        content_tag_add_player(&tag, &lobby->bots.at[i]);
    content_tag_format(&tag, state->tag);
    state->value = lobby;
    return OK;
}

static void add_bots(cJSON *view, const struct online_bots *bots)
{
    cJSON *list = json_add(view, "bots", cJSON_CreateArray());
    for (size_t i = 0; i < bots->count; i++)
        cJSON_AddItemToArray(list, view_player(&bots->at[i]));
}

static cJSON *render_lobby(const struct topic_state *state, const char *origin)
{
    const struct lobby *lobby = state->value;
    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "tag", state->tag);
    json_add(view, "games", view_games(lobby->seeks.at, lobby->seeks.count, origin));
    cJSON *playing = json_add(view, "playing", cJSON_CreateArray());
    for (size_t i = 0; i < lobby->playing.count; i++)
        cJSON_AddItemToArray(playing, cJSON_CreateString(lobby->playing.at[i]));
    add_bots(view, &lobby->bots);
    return view;
}

const struct topic_type topic_type_lobby = {
    .name = "lobby",
    .naming = TOPIC_ONLY_ONE,
    .tagged = true,
    .rest_ms = 100,
    .read = read_lobby,
    .render = render_lobby,
};

/* GET /api/lobby */
static enum error get_lobby(struct request *request)
{
    return polls_start(request, (struct topic){.kind = TOPIC_LOBBY}, (struct poll_options){0});
}

/* GET /api/bots */
static enum error get_bots(struct request *request)
{
    struct online_bots bots;
    TRY(online_players_list_bots(request->db, &request->arena, &bots));
    cJSON *view = cJSON_CreateObject();
    add_bots(view, &bots);
    return reply_json(request, HTTP_OK, view);
}

static const struct route routes[] = {
    {"GET", "/api/bots", get_bots, .place = ON_DATABASE},
    {"GET", "/api/lobby", get_lobby, .place = ON_LOOP},
};

const struct resource resource_lobby_topic = {routes, COUNT_OF(routes)};
