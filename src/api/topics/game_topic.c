/* A game as a topic, and the route that reads it or waits for it. */
#include "api/live/polls.h"
#include "api/request/reply.h"
#include "api/request/route.h"
#include "api/views/view_game.h"
#include "api/views/view_text.h"
#include "game/timing.h"

struct game_query {
    int turn; /* the mark to wait for, or MARK_NONE */
    bool wants_text;
};

static enum error read_game(struct db *db, struct arena *arena, const char *id,
                            struct topic_state *state)
{
    struct game *game = arena_alloc(arena, sizeof *game);
    TRY(games_find(db, id, game));
    *state = topic_state_of_game(game);
    return OK;
}

static cJSON *render_game(const struct topic_state *state, const char *origin)
{
    return view_game(state->value, origin);
}

const struct topic_type topic_type_game = {
    .name = "game",
    .naming = TOPIC_NAMED_BY_ID,
    .read = read_game,
    .render = render_game,
};

static bool has_turn(const struct request *request, const struct topic_state *state)
{
    const struct game_query *query = request->state;
    return (int)game_turn(state->value) == query->turn || !game_is_open(state->value);
}

static enum error reply_game(struct request *request, struct snapshot *snapshot, bool is_long)
{
    const struct game_query *query = request->state;
    const struct game *game = snapshot->state->value;
    if (query->wants_text) {
        struct buffer body = {0};
        view_game_text(game, request->origin, &body);
        TRY(reply_buffer(request, HTTP_OK, TYPE_TEXT, &body));
    } else {
        TRY(polls_reply_json(request, snapshot));
    }

    /* A running clock or countdown makes every reply differ. */
    if (timing_running(game) == MARK_NONE && timing_first_move_ms(game) == NO_DEADLINE)
        reply_tag(request, !is_long);
    return OK;
}

/* GET /api/games/{id} */
static enum error get_game(struct request *request)
{
    static const char *const marks[] = {[MARK_X] = "x", [MARK_O] = "o"};
    struct game_query *query = request->state = arena_alloc(&request->arena, sizeof *query);
    query->turn = MARK_NONE;
    TRY(request_query_choice(request, "turn", marks, COUNT_OF(marks), &query->turn));
    TRY(request_wants_text(request, &query->wants_text));
    if (!game_id_is_valid(request->subject))
        return games_not_found(request->subject);

    struct poll_options options = {query->turn == MARK_NONE ? NULL : has_turn, reply_game};
    return polls_start(request, topic_of(TOPIC_GAME, request->subject), options);
}

static const struct route routes[] = {
    {"GET", "/api/games/{id}", get_game, .place = ON_LOOP},
};

const struct resource resource_game_topic = {routes, COUNT_OF(routes)};
