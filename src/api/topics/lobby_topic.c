/* The lobby as a topic, and the route that reads it or waits for it. */
#include "api/live/polls.h"
#include "api/request/json_write.h"
#include "api/request/route.h"
#include "api/topics/content_tag.h"
#include "api/views/view_game.h"
#include "store/games/lobby.h"

static enum error read_lobby(struct db *db, struct arena *arena, const char *id,
                             struct topic_state *state)
{
    (void)id;
    struct games *seeks = arena_alloc(arena, sizeof *seeks);
    TRY(lobby_read(db, arena, seeks));

    struct content_tag tag = {0};
    content_tag_add_games(&tag, seeks);
    content_tag_format(&tag, state->tag);
    state->value = seeks;
    return OK;
}

static cJSON *render_lobby(const struct topic_state *state, const char *origin)
{
    const struct games *seeks = state->value;
    cJSON *view = cJSON_CreateObject();
    json_add_text(view, "tag", state->tag);
    json_add(view, "games", view_games(seeks->at, seeks->count, origin));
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

static const struct route routes[] = {
    {"GET", "/api/lobby", get_lobby, .place = ON_LOOP},
};

const struct resource resource_lobby_topic = {routes, COUNT_OF(routes)};
